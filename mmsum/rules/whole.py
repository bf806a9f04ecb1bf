"""A line is whole: no stutter, stray mark, half word or dangling end."""

import re
from collections.abc import Iterator

from mmsum.results import Notice
from mmsum.rules.facts import Facts
from mmsum.rules.lexicon import characters, listed
from mmsum.rules.phrase import Phrase
from mmsum.rules.report import notice
from mmsum.text.script import HANZI

_MARK = re.compile(
    r"[^\w .%％°℃+&'·/×*~-]|_|^[^\w-]|[^\w%％°℃+]$|(?<![A-Za-z\d])[./*~-](?!\d)"
    rf"|(?<=[{HANZI}])[ &'](?=[{HANZI}])"
)
_STUTTER = re.compile(rf"([{HANZI}]{{3}}).*\1")
_ECHO = re.compile(rf"([{HANZI}]{{2}})\1|([{HANZI}])\2")
_DOUBLES = frozenset("粒颗个层片根丝条块朵只瓣口淡满慢轻细薄软糯脆甜香滑弹天年样件户家批皮冰凉暖热")
_HANGING = re.compile(
    "(?<![都也柔温调平饱绵暖醇谐中缓淡甘清祥])[和有]$|(?<![自实内存外还都])在$|(?<![无不零0未])添加$"
    "|(?<![得的])很$"
)
_FORM_FIELD = re.compile("是?否|^是")  # left over from 是否带核:是
_LATIN_WORD = re.compile("[a-z]{2,}")


def repetition(line: str) -> Iterator[Notice]:
    if len(line) > 5 and (match := _STUTTER.search(line)):
        yield notice("stutter", match[1])


def form_faults(facts: Facts, phrase: Phrase) -> Iterator[Notice]:
    text, words = phrase.text, phrase.words
    if not phrase.written.isalnum() and (mark := _MARK.search(phrase.written.strip())):
        yield notice("punctuation", mark[0])
    if not words:
        return
    for echo in _ECHO.finditer(text):
        natural = echo[2] in _DOUBLES and echo.end() < len(text)  # 粒粒饱满, but not 汤红艳艳
        if echo[0] not in facts.text and not natural and not _is_seam(facts, phrase, echo):
            yield notice("stutter", echo[0])
    if words[0] in listed("never_first") and not facts.text.startswith(text[:2]):
        yield notice("dangling", words[0])
    if words[-1] in listed("never_last") or _HANGING.search(text):
        yield notice("dangling", words[-1])
    if answer := _FORM_FIELD.search(text):
        yield notice("dangling", answer[0])
    if half := _half_word(facts, phrase):
        yield notice("half_word", half)


def _is_seam(facts: Facts, phrase: Phrase, echo: re.Match[str]) -> bool:
    """Whether two whole words meet in the same character, as in 黄山山核桃."""
    at, text = echo.start() + 1, phrase.text
    if not echo[2] or at < 2 or at + 2 > len(text):
        return False
    return all(
        pair in facts.text or pair in phrase.words
        for pair in (text[at - 2 : at], text[at : at + 2])
    )


def _half_word(facts: Facts, phrase: Phrase) -> str:
    for word, start in zip(phrase.words, phrase.cuts, strict=False):
        bound = len(word) == 1 and word >= "㐀" and word not in characters("alone")
        onward = phrase.text[start : start + 2]  # the dictionary reads 琼海鲜椰水 as 琼/海鲜
        if (
            bound
            and word in facts.characters
            and not any(_ends_a_word(facts, w) for w in (word, onward))
        ):
            return word
    last = phrase.words[-1]
    if (
        len(last) == 1
        and last >= "㐀"
        and (last not in characters("last") or _cuts_a_term(facts, phrase))
    ):
        before_a_pause = re.search(last + r"[的了啦哦]?(?!\w)", facts.text)
        if not before_a_pause and not _ends_a_word(facts, phrase.text[-2:]):
            return last
    for word in _LATIN_WORD.findall(phrase.text):
        # Shops run longer words together, as in nikecourt.
        whole = len(word) > 3 or re.search(f"(?<![a-z]){word}(?![a-z])", facts.text)
        if word in facts.text and not whole:
            return word
    return ""


def _cuts_a_term(facts: Facts, phrase: Phrase) -> bool:
    """Whether the phrase stops one character short of a term: 无污, where the source has 无污染."""
    ending = phrase.text[-2:]
    at = facts.text.find(ending)
    whole = facts.text[at : at + 3]
    return at >= 0 and any(whole in listed(kind) for kind in ("claim", "unwanted", "place"))


def _ends_a_word(facts: Facts, ending: str) -> bool:
    return any(match.end() in facts.cuts for match in re.finditer(re.escape(ending), facts.text))
