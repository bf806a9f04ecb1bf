"""The pointer-generator with coverage (See, Liu and Manning 2017), over text and photos.

Training calls each stage once for all steps of a line; search calls it once a step for all beams.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.attention import ABSENT, Bahdanau, Fusion
from mmsum.model.encoder import CELLS, Encoding, masked_mean
from mmsum.model.inputs import ROOMS, Role, Texts
from mmsum.model.shape import Shape
from mmsum.model.trail import RELATIONS, Trail
from mmsum.model.vocabulary import COPIED

INPUT_SIZE = 64
State = tuple[Tensor, ...]  # [1, lines, H] each: two for an LSTM, one for the other cells


class Memory(NamedTuple):
    """What the decoder looks at, with keys projected once for all steps and beams."""

    text: Tensor  # [N, S, H]
    text_keys: Tensor  # [N, S, A]
    clause_keys: Tensor  # [N, S, A] each position has its clause's
    present: Tensor  # [N, S]
    extended: Tensor  # [N, S]
    photos: Tensor  # [N, P, H]
    photo_keys: Tensor  # [N, P, A]
    photos_present: Tensor  # [N, P]
    summary: Tensor  # [N, H]

    def select(self, rows: Tensor) -> "Memory":
        return Memory(*(part.index_select(0, rows) for part in self))


class Prediction(NamedTuple):
    generated: Tensor  # [N, Q, written] probabilities, already scaled by p_gen
    copied: Tensor  # [N, Q, S] probabilities, already scaled by 1 - p_gen

    def over_extended(self, extended: Tensor) -> Tensor:
        """One distribution [N, Q, written + S] over the product's extended vocabulary."""
        ids = extended.clamp(min=0)[:, None].expand_as(self.copied)
        return F.pad(self.generated, (0, extended.shape[1])).scatter_add(-1, ids, self.copied)


class Decoder(nn.Module):
    def __init__(self, shape: Shape, written: int) -> None:
        super().__init__()
        self.shape, self.written, hidden = shape, written, shape.hidden
        self.embed = nn.Embedding(written, INPUT_SIZE)
        self.embed_opening = nn.Embedding(len(Role) * (ROOMS + 1), INPUT_SIZE)
        self.recurrent = CELLS[shape.cell](INPUT_SIZE + hidden, hidden, batch_first=True)
        self.text_attention = Bahdanau(shape)
        self.clause_attention = Bahdanau(shape) if shape.clause_attention else None
        self.photo_attention = Bahdanau(shape)
        self.fusion = Fusion(shape)
        self.relation_bias = nn.Linear(hidden, RELATIONS)
        self.coverage_weight = nn.Linear(hidden, 1)
        self.mix = nn.Linear(2 * hidden, hidden // 2)
        self.generate = nn.Linear(hidden // 2, written)
        self.p_gen = nn.Linear(hidden // 2, 1)
        self.dropout = nn.Dropout(shape.dropout)

    def memory(self, texts: Texts, encoding: Encoding) -> Memory:
        text, present = encoding.text, encoding.present
        clause_keys = text[..., :0]
        if self.clause_attention:
            together = (texts.clauses[:, :, None] == texts.clauses[:, None]) & present[:, None]
            means = together.float() @ text / together.sum(-1, keepdim=True).clamp(min=1)
            clause_keys = self.clause_attention.key(means)
        return Memory(
            text,
            self.text_attention.key(text),
            clause_keys,
            texts.extended >= 0,
            texts.extended,
            encoding.photos,
            self.photo_attention.key(encoding.photos),
            encoding.photos_present,
            encoding.summary.float(),
        )

    def first_state(self, summary: Tensor) -> State:
        return (summary[None],) * (2 if self.shape.cell == "lstm" else 1)

    def inputs(self, memory: Memory, opening: Tensor, token: Tensor, trail: Trail) -> Tensor:
        """[N, Q, input]: the last character, the line's role, and the state it was copied from."""
        embedded = self.embed(token.masked_fill(token >= self.written, COPIED))
        here = trail.here.float() * (self.shape.copy and self.shape.attention)
        read = here / here.sum(-1, keepdim=True).clamp(min=1) @ memory.text
        return torch.cat([embedded + self.embed_opening(opening)[:, None], read], -1)

    def recur(self, inputs: Tensor, state: State) -> tuple[Tensor, State]:
        lstm = self.shape.cell == "lstm"
        with torch.autocast(inputs.device.type, enabled=False):
            if lstm and inputs.shape[1] == 1:  # the layer would repack its weights for each step
                weights = self.recurrent.parameters()
                h, c = torch.lstm_cell(inputs[:, 0].float(), [part[0] for part in state], *weights)
                return h[:, None], (h[None], c[None])
            query, after = self.recurrent(inputs.float(), state if lstm else state[0])
        return query, after if lstm else (after,)

    def energies(self, memory: Memory, query: Tensor, trail: Trail) -> tuple[Tensor, Tensor]:
        """Text energies [N, Q, S] before coverage, and the weight [N, Q, 1] to give coverage."""
        energies = self.text_attention(query, memory.text_keys, memory.present)
        if self.clause_attention:  # a product of the two attentions is a sum of their energies
            energies = energies + self.clause_attention(query, memory.clause_keys, memory.present)
        if self.shape.copy:
            energies = energies + self.relation_bias(query).float().gather(-1, trail.relations())
        return energies, self.coverage_weight(query).float() * self.shape.coverage

    def predict(
        self, memory: Memory, query: Tensor, energies: Tensor, attention: Tensor
    ) -> Prediction:
        if not self.shape.attention:
            context = masked_mean(memory.text, memory.present)[:, None].expand_as(query)
        else:
            context = self._fuse(memory, query, attention @ memory.text, energies)
        mixed = self.dropout(self.mix(torch.cat([query, context], -1)).tanh())
        logits = self.generate(mixed).float()
        logits[..., COPIED] = ABSENT
        p_gen = self.p_gen(mixed).float().sigmoid() if self.shape.copy else logits.new_ones(1)
        return Prediction(p_gen * logits.softmax(-1), (1 - p_gen) * attention)

    def _fuse(self, memory: Memory, query: Tensor, text: Tensor, text_energies: Tensor) -> Tensor:
        has_photo = memory.photos_present.any(-1)
        if self.shape.fusion != "concat" and not has_photo.any():
            return text  # all the weight would go to it
        energies = self.photo_attention(query, memory.photo_keys, memory.photos_present)
        contexts = torch.stack([text, energies.softmax(-1) @ memory.photos], 2)
        masses = torch.stack([text_energies.logsumexp(-1), energies.logsumexp(-1)], -1)
        present = torch.stack([torch.ones_like(has_photo), has_photo], -1)
        return self.fusion(query, contexts, masses, present)
