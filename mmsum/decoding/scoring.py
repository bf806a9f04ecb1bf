"""From the generator's and the judge's probabilities to a line's confidence and merit.

The weights are a logistic regression on verdicts for the shipped model's dev lines.
"""

from dataclasses import replace
from math import exp, log

from mmsum.decoding.reading import Proposal
from mmsum.engines.protocol import Line
from mmsum.model.inputs import Role

BIAS, JUDGE, GENERATOR = 0.3, 0.75, 0.3
REWORDED = -1.1  # a phrase with a character that the source lacks
CURT = -2.6  # a phrase of two characters
SURE_PHRASE = 0.12  # the probability of a phrase that is as likely as not to be in the reference
CAUTION = {Role.TITLE: 6, Role.PHRASE: 10}  # how much more doubt counts than being unlikely
EDGE = 0.002
GOOD_VERDICT = 0.97


def scored(line: Proposal, source: str) -> Line:
    likely = line.probability
    if line.role == Role.PHRASE:
        likely /= likely + SURE_PHRASE
    if not line.verdicts:
        return Line(line.text, likely, likely**0.3 * line.photo_probability, line.photo_noun)
    usable = _usable(line, source)
    merit = likely * usable ** CAUTION[line.role] * line.photo_probability
    return Line(line.text, merit, usable * line.photo_probability, line.photo_noun)


def most_merit(line: Proposal, source: str) -> float:
    """What an unjudged line can hope for."""
    return scored(replace(line, verdicts=(GOOD_VERDICT,)), source).merit


def _usable(line: Proposal, source: str) -> float:
    judged = min(max(line.verdicts[0], EDGE), 1 - EDGE)
    odds = BIAS + JUDGE * log(judged / (1 - judged)) + GENERATOR * log(line.probability + 1e-5)
    if line.role == Role.PHRASE:
        odds += REWORDED * any(char not in source for char in line.text)
        odds += CURT * (len(line.text) <= 2)
    return 1 / (1 + exp(-odds))
