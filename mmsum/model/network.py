"""The whole model: one encoder, shared by the pointer-generator and by the judge of its lines."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mmsum.model.decoder import Decoder, Memory, Prediction
from mmsum.model.encoder import Encoder, Encoding
from mmsum.model.inputs import LINE_POSITION, Claims
from mmsum.model.shape import Shape
from mmsum.model.trail import Trail
from mmsum.model.vocabulary import END, Vocabulary

VERDICTS = ("usable", "broken", "weak", "false")
SOURCE_TAGS = ("noun", "title", "subtitle")  # what the encoder learns to mark in the source


class Forced(NamedTuple):
    """The decoder's view of given lines, step by step."""

    prediction: Prediction
    attention: Tensor  # [N, T, S]
    coverage: Tensor  # [N, T, S] the attention of all earlier steps


class Network(nn.Module):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape, self.vocabulary = shape, vocabulary
        self.encoder = Encoder(shape, vocabulary.read_size)
        self.decoder = Decoder(shape, vocabulary.written_size)
        self.tagger = nn.Linear(shape.hidden, len(SOURCE_TAGS))
        self.verdict = nn.Linear(shape.embedding, len(VERDICTS))

    @property
    def device(self) -> torch.device:
        return self.tagger.weight.device

    def force(self, memory: Memory, opening: Tensor, lines: Tensor) -> Forced:
        """Teacher forcing on lines [N, T] of extended ids, with one row of `memory` each."""
        previous = torch.cat([torch.full_like(lines[:, :1], END), lines[:, :-1].clamp(min=END)], 1)
        trails = [Trail.start(memory.extended, 1)]
        for token in previous[:, 1:].split(1, dim=1)[: lines.shape[1] - 1]:
            trails.append(trails[-1].after(token, memory.extended))
        trail = Trail(*(torch.cat(parts, 1) for parts in zip(*trails, strict=True)))

        decoder = self.decoder
        inputs = decoder.inputs(memory, opening, previous, trail)
        query, _ = decoder.recur(inputs, decoder.first_state(memory.summary))
        uncovered, weights = decoder.energies(memory, query, trail)
        coverage, steps = torch.zeros_like(uncovered[:, 0]), []
        for step, weight in zip(uncovered.unbind(1), weights.unbind(1), strict=True):
            energy = torch.addcmul(step, weight, coverage)
            steps.append((energy, energy.softmax(-1), coverage))
            coverage = coverage + steps[-1][1]
        energies, attention, covered = (torch.stack(part, 1) for part in zip(*steps, strict=True))
        return Forced(decoder.predict(memory, query, energies, attention), attention, covered)

    def judge(self, encoding: Encoding, claims: Claims) -> Tensor:
        """Logits [lines, VERDICTS].

        Each line is read as a continuation of its source, whose keys and values are kept, so
        judging a line costs only its own few characters.
        """
        marks, _ = self.encoder.bert(*claims, encoding.pasts, claims.positions == LINE_POSITION)
        return self.verdict(marks).float()
