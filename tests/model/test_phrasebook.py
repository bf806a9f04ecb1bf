from hypothesis import given, settings
from hypothesis import strategies as st

from mmsum.decoding.reading import Proposal
from mmsum.decoding.scoring import prior_odds
from mmsum.model.inputs import Role
from mmsum.model.phrasebook import Phrasebook


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.text("清甜多汁软糯a5", min_size=1, max_size=8), max_size=20))
def test_nothing_that_was_learnt_is_unknown(lines):
    book = Phrasebook()

    book.learn((Role.PHRASE, line, True) for line in lines)

    assert all(book.standing(Role.PHRASE, line) == 1 for line in lines)
    assert not any(book.unknown(Role.PHRASE, line) for line in lines)


def test_it_knows_how_a_line_of_each_role_may_end():
    book = Phrasebook()
    book.learn([(Role.PHRASE, "清甜多汁", True), (Role.PHRASE, "清甜多", False)])

    assert book.unknown(Role.PHRASE, "清甜多") == ["甜多 "]
    assert len(book.unknown(Role.TITLE, "清甜多汁")) == 4


def test_a_new_splice_is_trusted_less_than_a_known_one():
    book, source = Phrasebook(), "肉很厚，核很小，软软的"
    book.learn([(Role.PHRASE, "肉厚核小", True)])

    known, new = (Proposal(Role.PHRASE, text, 0.1) for text in ("肉厚核小", "核软肉小"))

    assert prior_odds(known, source, book) > prior_odds(new, source, book) + 1
