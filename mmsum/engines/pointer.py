"""The default engine: the multimodal pointer-generator, with its judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from mmsum.decoding.beam import Search
from mmsum.decoding.reading import Reading
from mmsum.decoding.shortlist import Shortlist, judged_shortlists
from mmsum.device import choose_device
from mmsum.engines.protocol import Brief, Draft
from mmsum.model import SHIPPED
from mmsum.model.bundle import load_bundle
from mmsum.model.int8 import speed_up
from mmsum.model.shape import POOL5
from mmsum.results import Notice

if TYPE_CHECKING:
    from mmsum.vision.features import Backbone

BATCH = {"cpu": 16, "cuda": 256}


class PointerEngine:
    def __init__(
        self, model: Path | str = SHIPPED, device: str | None = None, beams: int = Search.beams
    ) -> None:
        self.bundle = load_bundle(Path(model))
        self.network = self.bundle.network.to(choose_device(device))
        self.search = Search(beams)
        self.model_id = (
            f"{'pointer' if self.network.shape.copy else 'seq2seq'}-{self.bundle.digest}"
        )
        if self.network.device.type == "cpu":
            speed_up(self.network.encoder)

    def draft(self, briefs: Sequence[Brief]) -> list[Draft]:
        try:
            photos, notes = self.see(briefs)
            shortlists = self.shortlists(briefs, photos)
        except torch.OutOfMemoryError as error:
            raise MemoryError(str(error)) from error
        return [replace(own.draft(), notes=notes if own.brief.photos else ()) for own in shortlists]

    def shortlists(self, briefs: Sequence[Brief], photos: Sequence[Tensor]) -> list[Shortlist]:
        """Each brief's judged lines, worked out in batches of like length."""
        order = sorted(range(len(briefs)), key=lambda i: len(briefs[i].source.text))
        size = BATCH.get(self.network.device.type, BATCH["cpu"])
        found: dict[int, Shortlist] = {}
        for batch in (order[i : i + size] for i in range(0, len(order), size)):
            reading = Reading(self.network, [briefs[i] for i in batch], [photos[i] for i in batch])
            lists = judged_shortlists(reading, self.search, self.bundle.phrasebook)
            found.update(zip(batch, lists, strict=True))
        return [found[i] for i in range(len(briefs))]

    def see(self, briefs: Sequence[Brief]) -> tuple[Sequence[Tensor], tuple[Notice, ...]]:
        """Each brief's pool5 features, or none and the reason why."""
        photos = [photo for brief in briefs for photo in brief.photos]
        blind = [torch.zeros(0, POOL5)] * len(briefs)
        if not photos:
            return blind, ()
        if isinstance(self.backbone, str):
            return blind, (
                Notice("photos_unused", f"Written from the text alone. {self.backbone}"),
            )
        return self.backbone.pool5(photos).split([len(brief.photos) for brief in briefs]), ()

    @cached_property
    def backbone(self) -> "Backbone | str":
        """The ResNet that the bundle was trained on, or why it cannot be had."""
        from mmsum.vision.features import Backbone, WeightsUnavailable

        if not (name := self.network.shape.backbone):
            return "This model was trained without photos."
        try:
            backbone = Backbone(name, device=str(self.network.device))
        except WeightsUnavailable as error:
            return str(error)
        if backbone.fingerprint != self.bundle.backbone_fingerprint:
            return f"These {name} weights are not those that the model was trained on."
        return backbone
