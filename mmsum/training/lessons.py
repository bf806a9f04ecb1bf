"""Rows as a batch of tensors: what to write, what to judge, and what to mark in the source."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from mmsum.model import inputs
from mmsum.model.inputs import POSITIONS, Claims, Role, Texts, padded
from mmsum.model.network import VERDICTS
from mmsum.model.shape import POOL5, Shape
from mmsum.model.vocabulary import END, MARKS, MASK, Vocabulary
from mmsum.rules.source import read_source
from mmsum.text.clean import clean
from mmsum.text.width import width
from mmsum.training.rows import Row

IGNORED = -100
LONGEST_LINE = POSITIONS - inputs.LINE_POSITION - 1
MASKED = 0.05  # of the source's characters, so that context decides what is copied
TOLD_ROOM = 0.1  # of the titles, so that the model can write for a narrow poster
MOST_CLAIMS = 16
UNJUDGED_WEIGHT = 0.3  # a reference, or a corruption of one, against a real verdict

Claim = tuple[Role, str, list[float]]  # the verdicts' weights need not sum to 1


class Lesson(NamedTuple):
    texts: Texts
    owners: Tensor  # [N] each line's product
    openings: Tensor  # [N]
    lines: Tensor  # [N, T] extended ids, ending in END
    weights: Tensor  # [N]
    tags: Tensor  # [B, S, SOURCE_TAGS]
    categories: Tensor  # [B]
    claims: Claims
    verdicts: Tensor  # [claims, VERDICTS]


def source_text(row: Row) -> str:
    return read_source(row.name, row.description).text


def references(row: Row) -> list[tuple[Role, str]]:
    if row.title is None:
        return []
    phrases = [(Role.PHRASE, clean(phrase)) for phrase in row.subtitle.split()]
    return [(Role.TITLE, clean(row.title)), *phrases]


def settled_lines(row: Row) -> Iterator[tuple[Role, str, bool]]:
    """Lines, and whether they are usable. What a teacher made of a line is only a guess."""
    if not row.augmented:  # such wording has been read by nobody
        yield from ((role, text, True) for role, text in references(row))
    for name, verdicts in row.verdicts.items():
        for text, verdict in verdicts.items():
            if verdict in ("usable", "broken", "weak"):  # "false" holds for one product only
                yield Role[name.upper()], text, verdict == "usable"


def photos_of(row: Row, shape: Shape, pool5: Mapping[str, Tensor]) -> Tensor:
    """[photos, POOL5]; none for a model that reads no photos."""
    own = [pool5[photo] for photo in row.photos if shape.backbone]
    return torch.stack(own) if own else torch.zeros(0, POOL5)


def lesson(
    rows: Sequence[Row],
    shape: Shape,
    vocabulary: Vocabulary,
    pool5: Mapping[str, Tensor],
    noise: random.Random | None,
) -> Lesson:
    sources = [source_text(row) for row in rows]
    texts = inputs.texts(vocabulary, sources, [photos_of(row, shape, pool5) for row in rows])
    if noise:
        chance = torch.from_numpy(
            np.random.default_rng(noise.getrandbits(32)).random(texts.chars.shape)
        )
        texts.chars.masked_fill_((chance < MASKED) & (texts.chars >= len(MARKS)), MASK)

    owners, openings, lines, weights = [], [], [], []
    for owner, (row, source) in enumerate(zip(rows, sources, strict=True)):
        for role, text, weight in _targets(row):
            ids = vocabulary.extended_ids(text[:LONGEST_LINE], source if shape.copy else "")
            told = noise and role == Role.TITLE and text and noise.random() < TOLD_ROOM
            room = math.ceil(width(text)) + noise.randrange(2) if noise and told else inputs.ROOMS
            owners.append(owner)
            openings.append(inputs.opening(role, room))
            lines.append([*(i if i >= 0 else IGNORED for i in ids), END])
            weights.append(weight)

    tags = [
        padded(marks, IGNORED, np.float32) for marks in zip(*map(_tags, rows, sources), strict=True)
    ]
    known = {name: i for i, name in enumerate(shape.categories)}
    claimed = [_claims(row, rows, noise) if shape.judge else [] for row in rows]
    return Lesson(
        texts,
        torch.tensor(owners, dtype=torch.long),
        torch.tensor(openings, dtype=torch.long),
        padded(lines, IGNORED),
        torch.tensor(weights, dtype=torch.float),
        torch.stack(tags, -1),
        torch.tensor([known.get(row.category or row.kind, IGNORED) for row in rows]),
        inputs.claims(vocabulary, sources, [[claim[:2] for claim in own] for own in claimed]),
        torch.tensor([claim[2] for own in claimed for claim in own]).view(-1, len(VERDICTS)),
    )


def _targets(row: Row) -> Iterator[tuple[Role, str, float]]:
    """A row that has both references and a teacher's lines learns half from each."""
    share = 0.5 if row.weights and row.title is not None else 1.0
    for role, text in references(row):
        yield role, text, share
    for name, weights in row.weights.items():
        for text, weight in weights.items():
            yield Role[name.upper()], text, share * weight


def _tags(row: Row, source: str) -> list[list[float]]:
    """Which positions stand in the noun, the title and the subtitle."""
    marks = []
    for line in (row.kind, row.title, row.subtitle):
        line = clean(line or "")
        pairs = [source[i : i + 2] in line for i in range(len(source) - 1)]
        inside = [
            a or b or c == line
            for a, b, c in zip([False, *pairs], [*pairs, False], source, strict=True)
        ]
        marks.append([IGNORED, *(inside if line else [IGNORED] * len(source)), IGNORED])
    return marks


def _claims(row: Row, batch: Sequence[Row], noise: random.Random | None) -> list[Claim]:
    found = {
        (Role[name.upper()], text): _certain(verdict, 1.0) if isinstance(verdict, str) else verdict
        for name, verdicts in row.verdicts.items()
        for text, verdict in verdicts.items()
    }
    if noise:
        own = references(row)
        for line in own:
            found.setdefault(line, _certain("usable", UNJUDGED_WEIGHT))
        # Too few of the model's own lines are false to learn from, so make some.
        denials = [(role, text[1:]) for role, text in own if role and text[0] in "不无免非未"]
        foreign = [
            (role, text)
            for role, text in references(noise.choice(batch))
            if 3 * sum(char in row.text for char in text) < len(text)
        ]
        for line in denials + foreign[-1:]:
            found.setdefault(line, _certain("false", UNJUDGED_WEIGHT))
    claims = [
        (role, text[:LONGEST_LINE], verdict) for (role, text), verdict in found.items() if text
    ]
    return noise.sample(claims, min(len(claims), MOST_CLAIMS)) if noise else claims


def _certain(verdict: str, weight: float) -> list[float]:
    return [weight * (name == verdict) for name in VERDICTS]
