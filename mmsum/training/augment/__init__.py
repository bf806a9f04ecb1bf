"""More training rows from the rows that there are. Those with new text reuse their photos."""
