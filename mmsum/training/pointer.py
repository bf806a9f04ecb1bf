"""Trains the pointer-generator: from nothing, from BERT, from a teacher, or on from a bundle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

import torch
from torch import Tensor

from mmsum.device import choose_device
from mmsum.errors import InputError
from mmsum.model.bundle import load_bundle, save_bundle
from mmsum.model.inputs import moved
from mmsum.model.network import Network
from mmsum.model.phrasebook import Phrasebook
from mmsum.model.shape import Shape
from mmsum.model.vocabulary import Vocabulary
from mmsum.text.clean import clean
from mmsum.training.lessons import lesson, references, settled_lines
from mmsum.training.loop import Schedule, console, fit
from mmsum.training.objective import PointerTask
from mmsum.training.photo_nouns import fit_photo_nouns, photo_nouns
from mmsum.training.pretrained import Checkpoint
from mmsum.training.pruning import prune
from mmsum.training.rows import Row, require_rows

FEWEST_READ, FEWEST_WRITTEN, FEWEST_IN_CATEGORY = 2, 4, 10
SMALL_SET = 1000  # below this many rows, every character counts
PRUNING_SAMPLE = 128


@dataclass(frozen=True)
class Start:
    """Where the first weights come from."""

    pretrained: str | None = None  # a BERT checkpoint
    bundle: Path | None = None  # a model to train further
    teacher: Path | None = None  # a model to imitate, and to start from unless `bundle` is given
    backbone_weights: Path | None = None
    photo_cache: Path | None = None


def train_pointer(
    rows: Sequence[Row],
    dev: Sequence[Row],
    folder: Path,
    shape: Shape = Shape(),
    schedule: Schedule = Schedule(),
    start: Start = Start(),
    device: str | None = None,
    categorise: bool = False,
) -> list[tuple[float, float]]:
    """Leaves the best epoch's bundle in `folder`, and returns each epoch's losses."""
    lessons, dev = ([row for row in own if row.description and row.labelled] for own in (rows, dev))
    require_rows(lessons, dev)
    torch.manual_seed(schedule.seed)
    where = choose_device(device)
    bundle, teacher = (
        load_bundle(path) if path else None for path in (start.bundle, start.teacher)
    )
    parent = bundle or teacher
    shape = _inherited(parent.network.shape, shape) if parent else _fitted(shape, rows, categorise)
    # Only BERT layers let a line be read after its source.
    judged = shape.bert_layers > 0 and any(row.verdicts for row in lessons)
    shape = replace(shape, judge=shape.judge or judged)
    cache = start.photo_cache or folder / "pool5.safetensors"
    pool5, fingerprint = photo_features(
        [*rows, *dev], shape.backbone, cache, start.backbone_weights, str(where)
    )
    if parent and pool5 and fingerprint != parent.backbone_fingerprint:
        raise InputError("bad_model", f"These {shape.backbone} weights are not the model's own.")

    if bundle and shape == bundle.network.shape:
        network = bundle.network.to(where)
    elif parent:
        spread = lessons[:: len(lessons) // PRUNING_SAMPLE + 1]
        sample = lesson(spread, shape, parent.network.vocabulary, pool5, None)
        network = prune(parent.network.to(where), shape, moved(sample.texts, where))
    else:
        network = _fresh(shape, lessons, start.pretrained).to(where)
    if shape.photo_nouns and shape.photo_nouns == photo_nouns(rows):  # else they would be unlearnt
        fit_photo_nouns(network, rows, pool5)
    _report(lessons, dev, network.vocabulary)

    warm = bool(parent or start.pretrained)
    task = PointerTask(network, pool5, warm, teacher.network.to(where) if teacher else None)
    fingerprint = parent.backbone_fingerprint if parent else fingerprint
    phrasebook = (parent and parent.phrasebook) or (Phrasebook() if shape.judge else None)
    if phrasebook:
        phrasebook.learn(line for row in lessons for line in settled_lines(row))
    keep = partial(save_bundle, folder, network, fingerprint, phrasebook)
    return fit(task, lessons, dev, schedule, folder, keep)


def _inherited(parent: Shape, asked: Shape) -> Shape:
    """The parent's shape, with a smaller BERT where layers are asked for."""
    if not asked.bert_layers:
        return parent
    sizes = ("bert_layers", "bert_heads", "bert_inner")
    return replace(
        parent, **{size: min(getattr(asked, size), getattr(parent, size)) for size in sizes}
    )


def _fitted(shape: Shape, rows: Sequence[Row], categorise: bool) -> Shape:
    """The shape, with what the data decides."""
    sees = shape.backbone and any(row.photos for row in rows)
    counts = Counter(row.category or row.kind for row in rows if categorise)
    return replace(
        shape,
        backbone=shape.backbone if sees else "",
        photo_nouns=photo_nouns(rows) if sees else (),
        categories=tuple(sorted(c for c, n in counts.items() if c and n >= FEWEST_IN_CATEGORY)),
    )


def photo_features(
    rows: Sequence[Row], backbone: str, cache: Path, weights: Path | None, device: str
) -> tuple[dict[str, Tensor], str]:
    """Each photo's pool5 by its path, and the fingerprint of the weights that made them."""
    paths = sorted({photo for row in rows for photo in row.photos})
    if not (backbone and paths):
        return {}, ""
    from mmsum.vision.cache import cached_fingerprint, cached_pool5

    features = cached_pool5(paths, backbone, cache, weights, device)
    return dict(zip(paths, features, strict=True)), cached_fingerprint(cache)


def _fresh(shape: Shape, rows: Sequence[Row], pretrained: str | None) -> Network:
    read: Counter[str] = Counter()
    written: Counter[str] = Counter()
    for row in rows:
        source, copy = clean(row.text), "".join(text for _, text in references(row))
        read.update(set((source + copy).lower()))
        written.update(set(copy) - set(source if shape.copy else ""))
    small = len(rows) < SMALL_SET
    generated = _common(written, 1 if small else FEWEST_WRITTEN)
    generated = "".join(sorted({*generated, *"".join(shape.photo_nouns)}))
    if not pretrained:
        return Network(shape, Vocabulary(_common(read, 1 if small else FEWEST_READ), generated))
    checkpoint = Checkpoint.load(pretrained)
    network = Network(checkpoint.fit(shape), Vocabulary(checkpoint.characters, generated))
    checkpoint.copy_into(network.encoder.bert)
    return network


def _common(counts: Counter[str], fewest: int) -> str:
    return "".join(sorted(char for char, count in counts.items() if count >= fewest))


def _report(rows: Sequence[Row], dev: Sequence[Row], vocabulary: Vocabulary) -> None:
    texts = [len(row.text) for row in rows]
    copies = [len(row.title) + len(row.subtitle) for row in rows if row.title] or [0]
    read = "".join(clean(row.text) for row in dev).lower()
    written = [
        i >= 0
        for row in dev
        for _, line in references(row)
        for i in vocabulary.extended_ids(line, clean(row.text))
    ] or [True]
    known = set(vocabulary.read)
    console.print(
        f"{len(rows):,} training rows."
        f" Characters in: median {median(texts):.0f}, most {max(texts)};"
        f" out: median {median(copies):.0f}, most {max(copies)}. Of the {len(dev):,} dev rows,"
        f" the vocabulary covers {sum(c in known for c in read) / len(read):.1%} of the text,"
        f" and {sum(written) / len(written):.1%} of the copy can be generated or copied."
    )
