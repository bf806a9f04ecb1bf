"""Rows that never name their product, so that the photo must, or nothing can."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mmsum.training.rows import Row

OTHER_NOUN = 0.5  # of the rows get another product's photo and noun, so the text cannot tell
NO_ANSWER = 0.3  # get no photo, or one of something unknown, and so have no title


def unname(rows: Sequence[Row], noise: random.Random) -> Iterator[Row]:
    photos: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row.named_by_photo:
            photos[row.kind] += row.photos
    known = {photo for own in photos.values() for photo in own}
    hints = {_stem(noun)[-1] for noun in photos}
    unknown = [
        row.photos
        for row in rows
        if row.photos and row.title and known.isdisjoint(row.photos) and hints.isdisjoint(row.title)
    ]
    for row in rows:
        if row.kind not in photos or not (row.title or "").endswith(row.kind):
            continue
        if not row.named_by_photo:
            row = without_noun(row)
        if noise.random() < NO_ANSWER:
            yield replace(
                row,
                title="",
                kind="",
                photos=noise.choice([(), *noise.sample(unknown, min(1, len(unknown)))]),
            )
            continue
        noun = noise.choice(list(photos)) if noise.random() < OTHER_NOUN else row.kind
        title = (row.title or "").removesuffix(row.kind) + noun
        yield replace(row, title=title, kind=noun, photos=(noise.choice(photos[noun]),))


def _stem(noun: str) -> str:
    return noun.removesuffix("子")


def without_noun(row: Row) -> Row:
    mention = re.compile("|".join(map(re.escape, (row.kind, _stem(row.kind)))))
    return replace(row, name="", description=mention.sub("", row.description))
