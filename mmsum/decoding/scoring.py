"""From the generator's and the judge's probabilities to a line's confidence and merit.

The weights are logistic regressions on verdicts for the shipped model's held-out lines. Rewording
is set lower than they put it: its faults are more often false than merely weak.
"""

from itertools import pairwise
from math import exp, log
from operator import mul
from typing import NamedTuple

from mmsum.decoding.reading import Proposal
from mmsum.engines.protocol import Line
from mmsum.model.inputs import Role
from mmsum.model.phrasebook import Phrasebook


class Signs(NamedTuple):
    """What speaks for or against a line before the judge reads it."""

    always: float
    generator: float  # the log of its probability
    reworded: float  # it has a character that the source lacks
    curt: float  # the characters by which it is short of four
    unknown: float  # the share of its trigrams that the phrasebook lacks
    spliced: float  # the share that the source lacks too
    repeats: float  # it has a pair of characters twice
    standing: float  # of the whole line in the phrasebook


WEIGHTS = {
    Role.TITLE: Signs(1.33, 0.18, 0.0, -0.62, -0.97, -1.08, -1.43, 0.4),
    Role.PHRASE: Signs(1.45, 0.23, -0.8, -0.88, -1.43, -1.03, -1.53, 0.62),
}
JUDGE = 0.5  # the weight of its log-odds
SURE_PHRASE = 0.12  # the probability of a phrase that is as likely as not to be in the reference
# Merit is likely ** APPEAL * usable ** CAUTION: doubt counts for much more than being unlikely.
APPEAL, CAUTION = 0.2, {Role.TITLE: 3, Role.PHRASE: 4}
PHOTO_DOUBT = 2  # the classifier is too sure of photos from elsewhere than its own
EDGE = 0.002
GOOD_VERDICT = 0.98


def signs(line: Proposal, source: str, phrasebook: Phrasebook) -> Signs:
    text, unknown = line.text, phrasebook.unknown(line.role, line.text)
    return Signs(
        always=1,
        generator=log(line.probability + 1e-5),
        reworded=not set(text).issubset(source),
        curt=max(0, 4 - len(text)),
        unknown=len(unknown) / len(text),
        spliced=sum(trigram.strip() not in source for trigram in unknown) / len(text),
        repeats=len(set(pairwise(text))) < len(text) - 1,
        standing=phrasebook.standing(line.role, text),
    )


def prior_odds(line: Proposal, source: str, phrasebook: Phrasebook) -> float:
    return sum(map(mul, WEIGHTS[line.role], signs(line, source, phrasebook)))


def scored(line: Proposal) -> Line:
    """Until a judge has read it, a line gets what it can hope for."""
    likely, seen = line.probability, line.photo_probability**PHOTO_DOUBT
    if line.role == Role.PHRASE:
        likely /= likely + SURE_PHRASE
    if line.prior_odds is None:
        return Line(line.text, likely, likely**APPEAL * seen, line.photo_noun)
    judged = min(max(line.verdicts[0], EDGE), 1 - EDGE) if line.verdicts else GOOD_VERDICT
    usable = 1 / (1 + exp(-line.prior_odds - JUDGE * log(judged / (1 - judged))))
    merit = likely**APPEAL * usable ** CAUTION[line.role] * seen
    return Line(line.text, merit, usable * seen, line.photo_noun)
