"""The character embeddings, and the BERT layers that bring knowledge of Chinese.

The layers take all products' characters end to end, so that no time goes on padding. Only
attention needs to know where a product starts.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.inputs import POSITIONS, TAGS
from mmsum.model.self_attention import Block, Past
from mmsum.model.shape import HEAD_SIZE, Shape

EPSILON = 1e-12
AT_ONCE = 1024  # characters whose states stay in a processor's cache


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        size, heads = shape.embedding, shape.bert_heads * HEAD_SIZE
        self.qkv = nn.Linear(size, 3 * heads)
        self.merge = nn.Linear(heads, size)
        self.merge_norm = nn.LayerNorm(size, EPSILON)
        self.up = nn.Linear(size, shape.bert_inner)
        self.down = nn.Linear(shape.bert_inner, size)
        self.down_norm = nn.LayerNorm(size, EPSILON)

    def forward(self, x: Tensor, blocks: list[Block], depth: int, wanted: Tensor | None) -> Tensor:
        """States [characters, embedding], of all characters or of those `wanted`."""
        parts = self.qkv(x).split([block.size for block in blocks])
        heard = torch.cat(
            [block.attend(qkv, depth) for block, qkv in zip(blocks, parts, strict=True)]
        )
        if wanted is not None:
            x, heard = x[wanted], heard[wanted]
        x = self.merge_norm(self.merge(heard).float().add_(x))
        return self.down_norm(self.down(F.gelu(self.up(x))).float().add_(x))


class Bert(nn.Module):
    def __init__(self, shape: Shape, characters: int) -> None:
        super().__init__()
        self.chars = nn.Embedding(characters, shape.embedding)
        self.positions = nn.Embedding(POSITIONS, shape.embedding)
        self.tags = nn.Embedding(TAGS, shape.embedding)
        for embedding in (self.chars, self.positions, self.tags):
            nn.init.normal_(embedding.weight, std=0.02)
        self.norm = nn.LayerNorm(shape.embedding, EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.bert_layers))
        # Integer layers magnify the rounding that padding causes, so each product attends alone:
        # its result is then the same in any batch, and on a CPU it is no slower.
        self.one_at_a_time = False

    def forward(
        self,
        chars: Tensor,
        tags: Tensor,
        positions: Tensor,
        groups: Tensor,
        pasts: list[Past] | None = None,
        wanted: Tensor | None = None,
    ) -> tuple[Tensor, list[Past]]:
        """States [characters, embedding] for inputs [B, S], or for those `wanted` [B, S].

        A position sees its own group and the past. Group 0 is padding, and has no state.
        """
        blocks, states = self._blocks(groups, pasts), []
        for run in _runs(blocks):
            rows = slice(run[0].rows.start, run[-1].rows.stop)
            present = groups[rows] > 0
            x = self.chars(chars[rows][present]).add_(self.tags(tags[rows][present]))
            x = self.norm(x.add_(self.positions(positions[rows][present])))
            kept = None if wanted is None else wanted[rows][present]
            for depth, layer in enumerate(self.layers):
                x = layer(x, run, depth, kept if depth == len(self.layers) - 1 else None)
            states.append(x)
        return torch.cat(states), [block.read for block in blocks]

    def _blocks(self, groups: Tensor, pasts: list[Past] | None) -> list[Block]:
        lengths = (groups > 0).sum(1).tolist()
        cuts = range(len(groups) + 1) if self.one_at_a_time else (0, len(groups))
        return [
            Block(groups, slice(*ends), lengths, pasts[i] if pasts else None)
            for i, ends in enumerate(pairwise(cuts))
        ]


def _runs(blocks: list[Block]) -> list[list[Block]]:
    """Neighbouring blocks of about `AT_ONCE` characters together."""
    runs: dict[int, list[Block]] = {}
    before = 0
    for block in (block for block in blocks if block.size):
        runs.setdefault(before // AT_ONCE, []).append(block)
        before += block.size
    return list(runs.values())
