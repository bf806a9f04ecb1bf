"""BERT's attention, over characters that are stored end to end."""

from typing import NamedTuple

import torch
from torch import Tensor

from mmsum.model.attention import ABSENT
from mmsum.model.shape import HEAD_SIZE


class Past(NamedTuple):
    """A text that has been read, which later text can attend to without reading it again."""

    pairs: list[Tensor]  # a layer's keys and values: [2, B, heads, S, HEAD_SIZE]
    present: Tensor  # [B, S]


class Block:
    """Products that attend in one padded tensor."""

    def __init__(self, groups: Tensor, rows: slice, lengths: list[int], past: Past | None) -> None:
        self.rows, self.past, self.size = rows, past, sum(lengths[rows])
        groups = groups[rows, : max(lengths[rows])]
        self.read = Past([], groups > 0)
        padded = self.size < groups.numel()
        self.places = groups.flatten().nonzero()[:, 0] if padded else None
        self.mask = None  # a source without padding sees all of itself
        if past or padded:
            visible = groups[:, :, None] == groups[:, None]  # [B, S, S]
            before = [past.present[:, None].expand(-1, groups.shape[1], -1)] if past else []
            self.mask = torch.where(torch.cat([*before, visible], 2), 0.0, ABSENT)[:, None]

    def attend(self, qkv: Tensor, depth: int) -> Tensor:
        """[characters, heads * HEAD_SIZE] from each character's query, key and value."""
        shape = self.read.present.shape
        if self.places is not None:
            qkv = qkv.new_zeros(shape.numel(), qkv.shape[1]).index_copy_(0, self.places, qkv)
        query, pair = qkv.view(*shape, 3, -1, HEAD_SIZE).permute(2, 0, 3, 1, 4).split([1, 2])
        if self.past:
            pair = torch.cat([self.past.pairs[depth], pair], 3)
        else:
            self.read.pairs.append(pair)
        keys, values = pair
        # Written out, because torch's fused attention is slower on a CPU, most of all in training.
        energies = (query[0] @ keys.mT).mul_(HEAD_SIZE**-0.5)
        if self.mask is not None:
            energies += self.mask
        heard = (energies.softmax(-1) @ values).transpose(1, 2).reshape(shape.numel(), -1)
        return heard if self.places is None else heard.index_select(0, self.places)
