"""Teaches the model which nouns a photo alone can supply, and that most photos show none."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.attention import ABSENT
from mmsum.model.inputs import padded
from mmsum.model.network import Network
from mmsum.model.sight import direction
from mmsum.text.clean import clean
from mmsum.training.augment.unnamed import without_noun
from mmsum.training.rows import Row

FEWEST_PHOTOS = 3
RIDGE = 2e-5  # keeps the classifier unsure of photos unlike any that it has seen


def photo_nouns(rows: Sequence[Row]) -> tuple[str, ...]:
    photos: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.named_by_photo:
            photos[row.kind].update(row.photos)
    return tuple(sorted(noun for noun, own in photos.items() if len(own) >= FEWEST_PHOTOS))


def fit_photo_nouns(network: Network, rows: Sequence[Row], pool5: Mapping[str, Tensor]) -> None:
    """One classifier of photos, and one of texts that do not give the noun."""
    sight, nouns = network.encoder.sight, network.shape.photo_nouns
    assert sight
    labels = _labels(nouns, rows)
    _regress(sight.classify, direction(torch.stack([pool5[p] for p in labels])), labels.values())
    hints = _hints(nouns, rows)
    chars = padded([network.vocabulary.read_ids(text) for text in hints]).to(network.device)
    _regress(sight.hint, sight.bag(chars), hints.values())


def _regress(layer: nn.Linear, features: Tensor, labels: Iterable[int]) -> None:
    """A logistic regression, in which each class weighs the same."""
    features, targets = features.to(layer.weight), torch.tensor([*labels]).long()
    targets = targets.to(features.device)
    counts = targets.bincount(minlength=layer.out_features)
    for parameter in layer.requires_grad_().parameters():
        nn.init.zeros_(parameter)
    optimiser = torch.optim.LBFGS(layer.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        # A class with no example takes no part, and so is not learnt to be impossible.
        logits = layer(features).masked_fill(counts == 0, ABSENT)
        value = F.cross_entropy(logits, targets, 1 / counts.clamp(min=1))
        value = value + RIDGE * layer.weight.square().sum()
        value.backward()
        return value

    if len(targets):
        optimiser.step(loss)
    layer.requires_grad_(False).zero_grad()


def _labels(nouns: Sequence[str], rows: Sequence[Row]) -> dict[str, int]:
    """Photos of other rows count too: as a noun that ends the title, or as something else."""
    labels: dict[str, int] = {}
    for row in (row for row in rows if row.photos and row.title):
        title = row.title or ""
        if ending := [i for i, noun in enumerate(nouns) if len(noun) > 1 and title.endswith(noun)]:
            labels |= dict.fromkeys(row.photos, ending[0])
        elif not any(noun.removesuffix("子")[-1] in title[-2:] for noun in nouns):
            labels |= dict.fromkeys(row.photos, len(nouns))
    for row in rows:
        if row.named_by_photo and row.kind in nouns:
            labels |= dict.fromkeys(row.photos, nouns.index(row.kind))
    return labels


def _hints(nouns: Sequence[str], rows: Sequence[Row]) -> dict[str, int]:
    """Descriptions of each noun, less the noun. Augmented rows may have been given another."""
    return {
        clean(without_noun(replace(row, kind=noun)).description): i
        for row in rows
        if row.description and not row.augmented
        for i, noun in enumerate(nouns)
        if row.kind == noun or (len(noun) > 1 and row.kind.endswith(noun))
    }
