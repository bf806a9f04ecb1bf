"""Beam search, batched across lines and beams. N searches run at once, each with K beams."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import torch
from torch import Tensor

from mmsum.decoding.masks import Masks, ban_repeats
from mmsum.model.decoder import Decoder, Memory, State
from mmsum.model.trail import Trail
from mmsum.model.vocabulary import END


@dataclass(frozen=True)
class Search:
    beams: int = 16
    margin: float = 4.0  # stop once every open beam is this many nats behind the best line
    length_penalty: float = 0.2  # lines rank by log-probability / length ** this
    no_repeat: int = 3


class Found(NamedTuple):
    ids: list[int]
    log_probability: float


class Beams(NamedTuple):
    lines: Tensor  # [N, K, T] starting with END
    scores: Tensor  # [N, K] log-probabilities; -inf once finished
    room: Tensor  # [N, K] the width left
    coverage: Tensor  # [N, K, S]
    state: Tensor  # [N, K, parts, H]
    trail: Trail

    def select(self, *index: Tensor) -> "Beams":
        trail = Trail(*(part[index] for part in self.trail))
        lines, scores, room, coverage, state = (part[index] for part in self[:-1])
        return Beams(lines, scores, room, coverage, state, trail)


def beam_search(
    decoder: Decoder, memory: Memory, masks: Masks, opening: Tensor, room: Tensor, search: Search
) -> list[list[Found]]:
    """For each of N searches, the lines that the model itself ended within `room`, best first."""
    count = len(opening)
    beams = Beams(
        opening.new_full((count, 1, 1), END),
        room.new_zeros(count, 1),
        room[:, None],
        room.new_zeros(count, 1, memory.text.shape[1]),
        torch.cat(decoder.first_state(memory.summary)).transpose(0, 1)[:, None],
        Trail.start(memory.extended, 1),
    )
    searches = torch.arange(count, device=opening.device)  # those still running
    best = room.new_full((count,), -inf)
    steps = []
    while len(searches):
        beams = step(decoder, memory, masks, opening, beams, search)
        ended = beams.lines[..., -1] == END
        finished = beams.scores.masked_fill(~ended, -inf)
        steps.append((searches, beams.lines, finished))
        best = torch.maximum(best, finished.amax(1))
        beams = beams._replace(scores=beams.scores.masked_fill(ended, -inf))
        running = (beams.scores.amax(1) > best - search.margin).nonzero()[:, 0]
        if len(running) < len(searches):
            beams, memory, masks = (
                beams.select(running),
                memory.select(running),
                masks.select(running),
            )
            searches, opening, best = searches[running], opening[running], best[running]
    return _collect(steps, count, search.length_penalty)


def step(
    decoder: Decoder, memory: Memory, masks: Masks, opening: Tensor, beams: Beams, search: Search
) -> Beams:
    """Extends every beam by one character and keeps the best."""
    count, width = beams.scores.shape
    inputs = decoder.inputs(memory, opening, beams.lines[..., -1], beams.trail)
    before: State = tuple(beams.state.flatten(0, 1).transpose(0, 1).contiguous().split(1))
    query, after = decoder.recur(inputs.flatten(0, 1)[:, None], before)
    query = query.view(count, width, -1)
    uncovered, weight = decoder.energies(memory, query, beams.trail)
    energies = torch.addcmul(uncovered, weight, beams.coverage)
    attention = energies.softmax(-1)
    prediction = decoder.predict(memory, query, energies, attention)

    probabilities = masks.permit(prediction, beams.trail).over_extended(memory.extended)
    probabilities.masked_fill_(masks.widths[:, None] > beams.room[..., None], 0)
    ban_repeats(probabilities, beams.lines, search.no_repeat)
    totals = probabilities.log_().add_(beams.scores[..., None])
    scores, chosen = totals.flatten(1).topk(min(search.beams, totals[0].numel()))
    parent, token = chosen // totals.shape[-1], chosen % totals.shape[-1]

    state = torch.cat(after).transpose(0, 1).unflatten(0, (count, width))
    kept = beams._replace(coverage=beams.coverage + attention, state=state).select(
        torch.arange(count, device=parent.device)[:, None], parent
    )
    return kept._replace(
        lines=torch.cat([kept.lines, token[..., None]], -1),
        scores=scores,
        room=kept.room - masks.widths.gather(1, token),
        trail=kept.trail.after(token, memory.extended),
    )


def _collect(
    steps: list[tuple[Tensor, Tensor, Tensor]], count: int, length_penalty: float
) -> list[list[Found]]:
    found: list[list[Found]] = [[] for _ in range(count)]
    for searches, lines, scores in steps:
        row, beam = (scores > -inf).nonzero(as_tuple=True)
        ended = (
            searches[row].tolist(),
            lines[row, beam, 1:-1].tolist(),
            scores[row, beam].tolist(),
        )
        for search, ids, score in zip(*ended, strict=True):
            found[search].append(Found(ids, score))
    for own in found:
        own.sort(key=lambda line: -line.log_probability / (len(line.ids) + 1) ** length_penalty)
    return found
