"""Bahdanau attention within a modality, and the fusion of text and photos."""

import torch
from torch import Tensor, nn

from mmsum.model.shape import Shape

ABSENT = -1e4  # an energy that gets no weight, yet gives no NaN where all are absent
CACHED = 2**19  # numbers that a processor's cache holds, which all beams of a batch far exceed


class Bahdanau(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.key = nn.Linear(shape.hidden, shape.attention_size)
        self.query = nn.Linear(shape.hidden, shape.attention_size, bias=False)
        self.energy = nn.Linear(shape.attention_size, 1, bias=False)

    def forward(self, query: Tensor, keys: Tensor, present: Tensor) -> Tensor:
        """Energies [N, Q, S] for queries [N, Q, H]. `keys` come from `key`, once a product."""
        return self.score(query, keys[:, None]).masked_fill(~present[:, None], ABSENT)

    def score(self, query: Tensor, keys: Tensor) -> Tensor:
        """v · tanh(key + query), as v · (2σ(2x) - 1): on a CPU, σ is up to ten times quicker."""
        asked = 2 * self.query(query)[:, :, None]  # [N, Q, 1, A]
        rows = len(keys) if keys.is_cuda else 1 + CACHED // (asked[0].numel() * keys.shape[2])
        parts = zip(asked.split(rows), keys.split(rows), strict=True)
        energies = torch.cat([self.energy(torch.add(*part, alpha=2).sigmoid_()) for part in parts])
        return 2 * energies.squeeze(-1).float() - self.energy.weight.sum()


class Fusion(nn.Module):
    """Joins the modalities' contexts in one of the ways of Libovický and Helcl (2017)."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.mode = shape.fusion
        if self.mode == "hierarchical":
            self.across = Bahdanau(shape)
        elif self.mode == "concat":
            self.join = nn.Linear(2 * shape.hidden, shape.hidden)

    def forward(self, query: Tensor, contexts: Tensor, masses: Tensor, present: Tensor) -> Tensor:
        """Fuses contexts [N, Q, 2, H], given each modality's log-sum of energies [N, Q, 2]."""
        if self.mode == "concat":
            return self.join((contexts * present[:, None, :, None]).flatten(2))
        return (self.weights(query, contexts, masses, present)[..., None] * contexts).sum(2)

    def weights(self, query: Tensor, contexts: Tensor, masses: Tensor, present: Tensor) -> Tensor:
        if self.mode == "flat":  # one softmax over all states gives each modality this share
            return masses.softmax(-1)
        energies = self.across.score(query, self.across.key(contexts))
        return energies.masked_fill(~present[:, None], ABSENT).softmax(-1)
