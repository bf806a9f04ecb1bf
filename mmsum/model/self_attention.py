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
    """Products that attend in one padded tensor. `attend` is called once a layer, in order."""

    def __init__(self, groups: Tensor, rows: slice, lengths: list[int], past: Past | None) -> None:
        self.rows, self.past, self.size = rows, past, sum(lengths[rows])
        groups = groups[rows, : max(lengths[rows])]
        self.read = Past([], groups > 0)
        padded = self.size < groups.numel()
        self.places = groups.flatten().nonzero()[:, 0] if padded else None
        visible = groups[:, :, None] == groups[:, None]  # [B, S, S]
        if past:
            visible = torch.cat([past.present[:, None].expand(-1, groups.shape[1], -1), visible], 2)
        self.mask = torch.where(visible, 0.0, ABSENT)[:, None]

    def attend(self, qkv: Tensor) -> Tensor:
        """[characters, heads * HEAD_SIZE] from each character's query, key and value."""
        shape, depth = self.read.present.shape, len(self.read.pairs)
        if self.places is not None:
            qkv = qkv.new_zeros(shape.numel(), qkv.shape[1]).index_copy_(0, self.places, qkv)
        query, pair = qkv.view(*shape, 3, -1, HEAD_SIZE).permute(2, 0, 3, 1, 4).split([1, 2])
        self.read.pairs.append(pair)
        keys, values = torch.cat([self.past.pairs[depth], pair], 3) if self.past else pair
        # Written out, because torch's fused attention is slower on a CPU, most of all in training.
        energies = torch.add(self.mask.to(keys), query[0] @ keys.mT, alpha=HEAD_SIZE**-0.5)
        heard = (energies.softmax(-1) @ values).transpose(1, 2).reshape(shape.numel(), -1)
        return heard if self.places is None else heard.index_select(0, self.places)
