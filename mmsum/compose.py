"""From an engine's lines to candidates that keep the rules and differ in substance."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from operator import add
from typing import NamedTuple

from mmsum.engines.protocol import Brief, Draft, Line
from mmsum.results import Candidate
from mmsum.rules.check import check_copy, check_phrase, check_title
from mmsum.text.width import width

TITLES, PHRASES = 5, 12  # how many of the best lawful lines are combined
THIRD_PHRASE = 0.5  # the merit at which a third phrase adds more than it risks
FULL_WIDTH = 8  # a narrower subtitle looks bare, unless the poster has no more room
BARE, LONE = 0.05, 1e-9  # what is left of a subtitle's merit when it is narrow, or one phrase
ECHO = 0.2  # and when two of its phrases share a character, as 酥脆多汁 汁水足 do
POOR_FORM = 0.3  # the least of its confidence that such a subtitle keeps
ALTERNATIVE = 0.1  # of the first candidate's confidence; one with less only wastes a look
FREE_TO_SHARE = set("不无免没可好")


class Subtitle(NamedTuple):
    phrases: tuple[Line, ...]
    form: float  # 1, or what BARE, LONE and ECHO leave

    @property
    def merit(self) -> float:
        third = THIRD_PHRASE if len(self.phrases) == 3 else 1
        return self.form * prod(phrase.merit for phrase in self.phrases) / third

    @property
    def confidence(self) -> float:
        return max(self.form**0.5, POOR_FORM) * prod(phrase.confidence for phrase in self.phrases)


def compose(brief: Brief, draft: Draft) -> tuple[Candidate, ...]:
    source, options = brief.source, brief.options
    seen = [(title, subtitle.split()) for title, subtitle in options.exclude]
    candidates: list[Candidate] = []
    for title, chosen in best_first(brief, draft):
        texts = [phrase.text for phrase in chosen.phrases]
        if not all(_differs(title.text, texts, *earlier) for earlier in seen):
            continue
        confidence = round(title.confidence * chosen.confidence, 3)
        if candidates and confidence < ALTERNATIVE * candidates[0].confidence:
            continue
        subtitle = " ".join(sorted(texts, key=lambda text: _place(text, source.text)))
        report = check_copy(source, title.text, subtitle, options, title.photo_noun)
        if report.faults:
            continue
        spans = source.spans(f"{title.text} {subtitle}")
        candidates.append(Candidate(title.text, subtitle, confidence, report.flags, spans))
        seen.append((title.text, texts))
        if len(candidates) == options.candidates:
            break
    return tuple(candidates)


def best_first(brief: Brief, draft: Draft) -> Iterator[tuple[Line, Subtitle]]:
    source, options = brief.source, brief.options
    titles = [
        line
        for line in _ranked(draft.titles, options.title_width)
        if not check_title(source, line.text, line.photo_noun).faults
    ][:TITLES]
    phrases = [
        line
        for line in _ranked(draft.phrases, options.subtitle_width)
        if not check_phrase(source, line.text).faults
    ][:PHRASES]
    subtitles = [(own.merit, own) for own in _subtitles(phrases, options.subtitle_width)]
    pairs = [(title.merit * merit, title, own) for title in titles for merit, own in subtitles]
    for _, title, subtitle in sorted(pairs, key=lambda pair: -pair[0]):
        if not any(_repeats_title(line.text, title.text) for line in subtitle.phrases):
            yield title, subtitle


def _ranked(lines: Sequence[Line], room: int) -> list[Line]:
    return sorted((line for line in lines if 0 < width(line.text) <= room), key=lambda x: -x.merit)


def _subtitles(phrases: Sequence[Line], room: int) -> list[Subtitle]:
    """Every set of up to three phrases that fits and says nothing twice."""
    widths = [width(phrase.text) for phrase in phrases]
    indices = range(len(phrases))
    apart = {
        (a, b) for a, b in combinations(indices, 2) if not alike(phrases[a].text, phrases[b].text)
    }
    marks = [set(phrase.text) - FREE_TO_SHARE for phrase in phrases]
    echoes = {(a, b) for a, b in apart if marks[a] & marks[b]}
    triples = [(a, b, c) for a, b in apart for c in indices if (a, c) in apart and (b, c) in apart]
    found = []
    for chosen in sorted([*((a,) for a in indices), *apart, *triples]):
        wide = sum(widths[i] for i in chosen) + (len(chosen) - 1) / 2
        if wide <= room:
            form = LONE if len(chosen) == 1 else 1
            form *= BARE if wide < min(FULL_WIDTH, room - 2) else 1
            form *= 1 if echoes.isdisjoint(combinations(chosen, 2)) else ECHO
            found.append(Subtitle(tuple(phrases[i] for i in chosen), form))
    return found


def _pairs(text: str) -> list[str]:
    return list(map(add, text, text[1:]))


def alike(a: str, b: str) -> bool:
    """Whether two phrases say much the same."""
    shared = len(set(a).intersection(b))
    return 2 * shared >= min(len(a), len(b)) or (shared > 1 and any(p in b for p in _pairs(a)))


def _repeats_title(phrase: str, title: str) -> bool:
    repeated = {i + k for i, pair in enumerate(_pairs(phrase)) if pair in title for k in (0, 1)}
    return 2 * len(repeated) >= len(phrase)


def _differs(title: str, phrases: list[str], other_title: str, other_phrases: list[str]) -> bool:
    """A candidate is new if it makes a point that the other does not, or has a new title word."""
    new_point = any(not any(alike(a, b) for b in other_phrases) for a in phrases)
    return new_point or len(set(title) ^ set(other_title)) >= 2


def _place(phrase: str, text: str) -> int:
    """Where the description says this, so that phrases keep the merchant's order."""
    start = text.find("|") + 1
    for size in range(len(phrase), 0, -1):
        for i in range(len(phrase) - size + 1):
            if (at := text.find(phrase[i : i + size], start)) >= 0:
                return at
    return 0
