"""Rows labelled by a model: the lines that it would write, as far as its judge accepts them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mmsum.copywriter import brief_for
from mmsum.decoding.reading import Proposal
from mmsum.engines.pointer import PointerEngine
from mmsum.errors import InputError
from mmsum.model.inputs import Role
from mmsum.options import Options
from mmsum.training.lessons import photos_of
from mmsum.training.pointer import photo_features
from mmsum.training.rows import Row

CHUNK = 4096
OPTIONS = Options(candidates=5)  # a longer shortlist, so that a student's judge also sees bad lines
LINES = {Role.TITLE: 1.0, Role.PHRASE: 2.3}  # how many a poster has, on average
LEAST_WEIGHT = 0.03
ACCEPTED = 0.5


def self_train(rows: Sequence[Row], engine: PointerEngine, photo_cache: Path) -> Iterator[Row]:
    network = engine.network
    pool5, _ = photo_features(rows, network.shape.backbone, photo_cache, None, str(network.device))
    for start in range(0, len(rows), CHUNK):
        readable, briefs, photos = [], [], []
        for row in rows[start : start + CHUNK]:
            try:
                briefs.append(brief_for(row.product, OPTIONS))
            except InputError:
                continue
            readable.append(row)
            photos.append(photos_of(row, network.shape, pool5))
        for row, shortlist in zip(readable, engine.shortlists(briefs, photos), strict=True):
            yield _labelled(row, shortlist.lines)


def _labelled(row: Row, proposals: list[Proposal]) -> Row:
    weights, verdicts = {}, {}
    for role in Role:
        name, own = role.name.lower(), [line for line in proposals if line.role == role]
        judged = {line.text: [round(p, 3) for p in line.verdicts] for line in own if line.verdicts}
        verdicts[name] = judged | row.verdicts.get(name, {})
        merits = {}
        for line in own:
            usable = _usable(verdicts[name].get(line.text, "usable")) if line.text else 1.0
            if usable >= ACCEPTED:
                merits[line.text] = line.probability * usable**3
        # Lines that all seemed unlikely say little, so they are not scaled up to a full answer.
        total = max(sum(merits.values()), 0.2)
        shares = {text: round(LINES[role] * merit / total, 3) for text, merit in merits.items()}
        weights[name] = {
            text: min(share, 1.0) for text, share in shares.items() if share >= LEAST_WEIGHT
        }
    return replace(row, weights=weights, verdicts={k: v for k, v in verdicts.items() if v})


def _usable(verdict: str | list[float]) -> float:
    return float(verdict == "usable") if isinstance(verdict, str) else verdict[0]
