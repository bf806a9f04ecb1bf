"""Reads a product's text and photos into the states that the decoder attends to."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mmsum.model.bert import Bert
from mmsum.model.inputs import Texts
from mmsum.model.self_attention import Past
from mmsum.model.shape import Shape
from mmsum.model.sight import Sight
from mmsum.model.vocabulary import PAD

CELLS = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}


class Encoding(NamedTuple):
    text: Tensor  # [B, S, H]
    present: Tensor  # [B, S]
    photos: Tensor  # [B, P, H]
    photos_present: Tensor  # [B, P]
    summary: Tensor  # [B, H] of text and photos: the decoder's first state
    category: Tensor  # [B, categories] logits
    bert_states: Tensor  # [characters, embedding] without padding
    pasts: list[Past]


def masked_mean(states: Tensor, present: Tensor) -> Tensor:
    return (states * present[..., None]).sum(1) / present.sum(1, keepdim=True).clamp(min=1)


class BothWays(nn.Module):
    """A bidirectional recurrent layer. Mirroring each text is much quicker than packing them."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.onward, self.backward = (
            CELLS[shape.cell](shape.hidden, shape.hidden // 2, batch_first=True) for _ in range(2)
        )

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        rows, places = (torch.arange(size, device=x.device) for size in present.shape)
        mirror = (rows[:, None], (present.sum(1, keepdim=True) - 1 - places) % len(places))
        with torch.autocast(x.device.type, enabled=False):
            return torch.cat([self.onward(x)[0], self.backward(x[mirror])[0][mirror]], -1)


class Encoder(nn.Module):
    def __init__(self, shape: Shape, characters: int) -> None:
        super().__init__()
        hidden = shape.hidden
        self.bert = Bert(shape, characters)
        self.narrow = nn.Linear(shape.embedding, hidden)
        self.recurrent = nn.ModuleList(BothWays(shape) for _ in range(shape.encoder_layers))
        self.sight = Sight(shape, characters) if shape.backbone else None
        self.summarise = nn.Linear(2 * hidden, hidden)
        self.classify = nn.Linear(hidden, len(shape.categories) or 1)
        self.embed_category = nn.Linear(len(shape.categories) or 1, hidden, bias=False)
        self.dropout = nn.Dropout(shape.dropout)

    def forward(self, texts: Texts) -> Encoding:
        present = texts.chars != PAD
        positions = torch.arange(present.shape[1], device=present.device).expand_as(present)
        bert_states, pasts = self.bert(texts.chars, texts.tags, positions, present.long())
        narrow = self.narrow(self.dropout(bert_states)).float()
        text = narrow.new_zeros(*present.shape, narrow.shape[1]).index_put_((present,), narrow)
        for layer in self.recurrent:
            text = self.dropout(text + layer(text, present))

        photos_present = texts.photos.any(-1) & (self.sight is not None)
        photos = (
            self.sight(texts.photos, texts.chars) if self.sight else torch.zeros_like(text[:, :1])
        )
        photos_present = photos_present[:, : photos.shape[1]]
        both = torch.cat([masked_mean(text, present), masked_mean(photos, photos_present)], -1)
        summary = self.summarise(both)
        category = self.classify(summary)
        summary = (summary + self.embed_category(category.softmax(-1))).tanh()
        return Encoding(
            text, present, photos, photos_present, summary, category, bert_states, pasts
        )
