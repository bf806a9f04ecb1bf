"""A batch of briefs that a network has read once, to search for lines and to judge them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import torch
from torch import Tensor

from mmsum.decoding.beam import Search, beam_search
from mmsum.decoding.masks import Masks
from mmsum.engines.protocol import Brief
from mmsum.model import inputs
from mmsum.model.inputs import Role, Texts, moved
from mmsum.model.network import Network

CUDA_PRECISION = torch.float16


@dataclass(eq=False)
class Proposal:
    role: Role
    text: str
    probability: float  # the generator's
    prior_odds: float | None = None  # logarithmic, of being usable; None if no judge will read it
    verdicts: Sequence[float] = ()  # the judge's, in the order of VERDICTS
    photo_noun: str = ""
    photo_probability: float = 1.0


class Reading:
    @torch.inference_mode()
    def __init__(self, network: Network, briefs: Sequence[Brief], photos: Sequence[Tensor]) -> None:
        self.network, self.briefs = network, briefs
        self.sources = [brief.source.text for brief in briefs]
        device = network.device
        texts = moved(inputs.texts(network.vocabulary, self.sources, photos), device)
        with self._precision():
            self.encoding = network.encoder(texts)
        self.memory = network.decoder.memory(
            texts, self.encoding._replace(photos=self.encoding.photos.float())
        )
        self.masks = moved(Masks.of([brief.source for brief in briefs], network.vocabulary), device)
        self.photo_nouns = _photo_nouns(network, texts)

    @torch.inference_mode()
    def search(self, search: Search, which: Sequence[int] = ()) -> list[list[Proposal]]:
        """The titles and phrases of each brief, or of those at `which`, likeliest first.

        A subtitle's phrases are searched for one by one: a phrase's probability then says how
        surely it belongs on the poster.
        """
        network, device = self.network, self.network.device
        which = which or range(len(self.briefs))
        options = [self.briefs[i].options for i in which]
        rooms = [(own.title_width, own.subtitle_width) for own in options]
        openings = [
            (inputs.opening(Role.TITLE, room), inputs.opening(Role.PHRASE)) for room, _ in rooms
        ]
        owners = torch.tensor(which, device=device).repeat_interleave(len(Role))
        found = beam_search(
            network.decoder,
            self.memory.select(owners),
            self.masks.select(owners),
            torch.tensor(openings, device=device).flatten(),
            torch.tensor(rooms, dtype=torch.float, device=device).flatten(),
            search,
        )
        spell = network.vocabulary.spell
        return [
            [
                Proposal(role, spell(line.ids, self.sources[i]), exp(line.log_probability))
                for role in Role
                for line in found[place * len(Role) + role]
            ]
            for place, i in enumerate(which)
        ]

    @torch.inference_mode()
    def judge(self, proposals: Sequence[Sequence[Proposal]]) -> None:
        """Fills in the verdicts of each brief's `proposals`, if the network has a judge."""
        network = self.network
        if not (network.shape.judge and any(proposals)):
            return
        lines = [[(proposal.role, proposal.text) for proposal in own] for own in proposals]
        claims = moved(inputs.claims(network.vocabulary, self.sources, lines), network.device)
        with self._precision():
            logits = network.judge(self.encoding, claims)
        everything = (proposal for own in proposals for proposal in own)
        for proposal, verdicts in zip(everything, logits.softmax(-1).tolist(), strict=True):
            proposal.verdicts = verdicts

    def _precision(self) -> torch.autocast:
        kind = self.network.device.type
        return torch.autocast(kind, CUDA_PRECISION, enabled=kind == "cuda")


def _photo_nouns(network: Network, texts: Texts) -> list[dict[str, float]]:
    """For each product, the probability of each noun: the mean over its photos."""
    present = texts.photos.any(-1, keepdim=True)
    if not network.encoder.sight or not present.any():
        return [{}] * len(present)
    nouns = network.encoder.sight.nouns(texts.photos, texts.chars)
    means = (nouns * present).sum(1) / present.sum(1).clamp(min=1)
    return [dict(zip(network.shape.photo_nouns, own, strict=False)) for own in means.tolist()]
