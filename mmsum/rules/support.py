"""Everything that a phrase says, the merchant said of this product."""

import re
from collections.abc import Iterator

from mmsum.results import Notice
from mmsum.rules.facts import HIDDEN, Facts
from mmsum.rules.phrase import Phrase
from mmsum.rules.report import notice
from mmsum.rules.rewording import claiming, free, is_implied, unfounded

_LIKENS = re.compile("[像似如般比仿赛镀]|人造|一样|pu")
_AS_A_QUALITY = re.compile("般?的?[清奶口]?[香味感色形状纹风甜瓣大]")
_NAMING = frozenset(("noun", "claim", "place"))


def support_faults(facts: Facts, phrase: Phrase) -> Iterator[Notice]:
    if phrase.text in facts.literal:
        return
    if phrase.text in facts.text and phrase.text not in facts.own:
        yield notice("about_other", phrase.text)
    yield from _term_faults(facts, phrase)
    for claim in unfounded(phrase.bare, facts.affirmed):
        yield notice("unsupported", claim)
    for material in facts.imitated:
        if material in phrase.bare and not _LIKENS.search(phrase.text):
            yield notice("only_likened", material)
    added = ""
    known = "".join(
        word
        for _, word, _ in phrase.terms
        if word not in facts.literal and is_implied(word, facts.literal)
    )
    for word, tag, start in zip(phrase.words, phrase.tags, phrase.cuts, strict=False):
        if word in facts.stated or phrase.bare[start] == HIDDEN or is_implied(word, facts.affirmed):
            continue
        if len(word) > 1 and word in facts.text and not _is_tightened(facts, word):
            if word not in facts.own:
                yield notice("about_other", word)
            elif not free().issuperset(word):  # it stands only inside banned wording
                added += word
                continue
        elif tag == "ns" and word[-1] in "省市县州" and word[:-1][-2:] not in facts.literal:
            yield notice("invented_place", word)
        added += _unsupported(facts, word, known)
    if len(added) > 1 or added in claiming():
        yield notice("unsupported", added)


def _term_faults(facts: Facts, phrase: Phrase) -> Iterator[Notice]:
    for start, word, kinds in phrase.terms:
        if word in facts.literal or _NAMING.isdisjoint(kinds):
            continue
        end = start + len(word)
        if phrase.bare[start] == HIDDEN and (word in facts.stated or "noun" in kinds):
            continue
        if _is_accident(phrase, start, end, kinds) or is_implied(word, facts.literal):
            continue
        if "place" in kinds and _is_seam(facts, phrase, start, end):
            continue
        if word in facts.affirmed:
            text = phrase.text
            if not _LIKENS.search(text, 0, end + 2) and not _AS_A_QUALITY.match(text, end):
                yield notice("only_likened", word)
        elif "place" in kinds:
            yield notice("invented_place", word)
        elif "claim" in kinds:
            if not _is_tightened(facts, word):
                yield notice("invented_claim", word)
        elif _is_new_noun(facts, word):
            yield notice("invented_noun", word)


def _is_new_noun(facts: Facts, noun: str) -> bool:
    """玫瑰酱 may become 玫瑰花酱, but 木耳 may not become 黑木耳, nor 桃 樱桃."""
    if any(is_implied(noun[at:], facts.literal) for at in range(1, len(noun) - 1)):
        noun = noun[:1]  # 糯玉米 from 糯苞谷
    added = [
        c
        for c in noun.rstrip("子儿肉片")
        if c not in facts.characters and not is_implied(c, facts.literal)
    ]
    return len(added) > (len(noun) > 2) or not claiming().isdisjoint(added)


def _is_accident(phrase: Phrase, start: int, end: int, kinds: frozenset[str]) -> bool:
    """Whether a term is only there by chance, like 花牛 in 绣花牛仔 and 荷兰 in 荷兰豆."""
    if start not in phrase.cuts and not ("claim" in kinds and end in phrase.cuts):
        return True
    return ("claim" not in kinds or end not in phrase.cuts) and any(
        "noun" in of and at <= start and end <= at + len(word) and len(word) > end - start
        for at, word, of in phrase.terms
    )


def _is_seam(facts: Facts, phrase: Phrase, start: int, end: int) -> bool:
    """Whether two of the merchant's words merely meet here: 山东 in 高山东魁."""
    text = phrase.text
    halves = (text[start - 1 : start + 1], text[start + 1 : end + 1])
    return start > 0 and end < len(text) and all(half in facts.literal for half in halves)


def _is_tightened(facts: Facts, word: str) -> bool:
    """Whether the source has the word with a little in between: 红心 from 红色的心."""
    text = facts.literal
    at = text.find(word[0])
    while at >= 0:
        rest = iter(text[at + 1 : min(at + len(word) + 3, facts.clause_at(at)[1])])
        if all(char in rest for char in word[1:]):
            return True
        at = text.find(word[0], at + 1)
    return False


def _unsupported(facts: Facts, word: str, known: str) -> str:
    added = [
        char
        for char in word
        if char not in facts.characters
        and char not in free()
        and char not in known
        and char.isalnum()
        and not is_implied(char, facts.affirmed)
    ]
    completes_a_word = len(added) == 1 < len(word) and added[0] not in claiming()
    return "" if completes_a_word else "".join(added)
