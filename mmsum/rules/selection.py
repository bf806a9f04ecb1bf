"""Chooses the clauses of a long text that a model should read, in linear time but for one sort."""

import re
from collections import Counter
from itertools import accumulate, islice

from mmsum.rules.asides import Range
from mmsum.rules.facts import HIDDEN, Facts
from mmsum.rules.lexicon import characters, terms
from mmsum.text.words import tagged

_LONGEST = 48  # a longer clause, as in text without punctuation, is weighed in pieces
_NAME_ROOM = 80
_INTRODUCES = re.compile("主推|卖的是|产品是|品名|名称:|产自|产地|品种|这款|本品")
_HOME = re.compile(
    "[我俺额咱]们?(?:老?家|村|这[里儿边]|的?(?:果园|基地|合作社))?(?:就?[是在]|住在|来自)|位于|地处|位置|产[地自于]|本[社村]"
)
_NUMBERS = re.compile(r"[\d一二三四五六七八九十]+")
_FADE = 0.75  # how much of a clause's worth reaches the next
# Room is left empty rather than filled with anything: a clause needs this share of the best score.
_FLOOR_NEAR, _FLOOR_FAR = 0.15, 0.55
_NEAR, _SAME_STORY = 20, 40  # clauses from the best one
_HOMES = 2  # the most clauses that are kept for the place that they name


def select(facts: Facts, room: int) -> list[Range]:
    """Ranges of the text, in order and each with its closing mark, that fill at most `room`."""
    text = facts.text
    bar = text.index("|")
    name = text[: min(bar, _NAME_ROOM)]
    chosen = [(0, len(name)), (bar, bar + 1)]
    room -= len(name) + 1
    pieces = [
        (at, min(at + _LONGEST, end + 1, len(text)))
        for start, end in facts.clauses
        if start > bar
        for at in range(start, end, _LONGEST)
    ]
    # Boilerplate repeats itself, perhaps with other numbers.
    shapes = [_NUMBERS.sub("0", text[start:end]) for start, end in pieces]
    repeats = Counter(shapes)
    pairs = {name[at : at + 2] for at in range(len(name) - 1)}
    worths = {
        shape: _worth(facts.stated[start:end], pairs)
        for shape, (start, end) in dict(zip(shapes, pieces, strict=True)).items()
    }
    own = [worths[shape] / repeats[shape] ** 0.5 for shape in shapes]
    # Talk of the product comes in a run, and a stray mention of rice in a story does not.
    scores = [sum(parts) for parts in zip(own, _echo(own), _echo(own[::-1])[::-1], strict=True)]

    ranked = sorted(range(len(pieces)), key=lambda index: -scores[index])
    seen: set[str] = set()
    # The merchant's home is often told long before the goods, and sells nothing by itself.
    placed = (
        index
        for index, (start, end) in enumerate(pieces)
        if (abs(index - ranked[0]) <= _SAME_STORY or _HOME.search(text, start, end))
        and _names_a_place(facts.literal[start:end])
    )
    homes = list(islice(placed, _HOMES))
    for index in dict.fromkeys([*ranked[:1], *homes, *ranked]):
        (start, end), shape = pieces[index], shapes[index]
        floor = _FLOOR_NEAR if abs(index - ranked[0]) <= _NEAR else _FLOOR_FAR
        if seen and index not in homes and scores[index] < floor * scores[ranked[0]]:
            continue
        is_boilerplate = seen and repeats[shape] > 2 and own[index] < 0.3
        if end - start <= room and shape not in seen and not is_boilerplate:
            seen.add(shape)
            chosen.append((start, end))
            room -= end - start
    return sorted(chosen)


def _names_a_place(clause: str) -> bool:
    listed = any("place" in kinds for _, _, kinds in terms(clause))
    return listed or any(tag == "ns" and len(word) > 1 for word, tag in tagged(clause))


def _echo(worths: list[float]) -> list[float]:
    """Each worth, plus the fading worth of the clauses before it."""
    return list(accumulate(worths, lambda before, worth: max(0, before) * _FADE + worth))


def _worth(clause: str, name_pairs: set[str]) -> float:
    """Signs of the product, less signs of anything else."""
    if clause.count(HIDDEN) * 2 > len(clause):
        return -0.2
    distinct = set(clause)
    worth = len(distinct & characters("selling")) - 0.5 * len(distinct & characters("alien"))
    kinds = {kind for _, word, kinds in terms(clause) if len(word) > 1 for kind in kinds}
    worth += len(kinds) + 2 * bool(_INTRODUCES.search(clause))
    if name_pairs:
        worth += sum(clause[at : at + 2] in name_pairs for at in range(len(clause) - 1))
    return max(-0.5, worth / max(1.0, len(clause) / 8) ** 0.5)
