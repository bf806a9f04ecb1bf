"""Copy denies what the merchant denies, and nothing else."""

import re
from collections.abc import Iterator

from mmsum.results import Notice
from mmsum.rules.facts import Facts, hide
from mmsum.rules.lexicon import listed
from mmsum.rules.phrase import Phrase
from mmsum.rules.report import notice
from mmsum.rules.rewording import free, is_implied

# 去籽, 少渣 and 膻味轻 are faithful to a denial, though they hold no negation.
_LESS = re.compile(r"[去脱防抗耐少低除化离解]\w?$")
_LITTLE = re.compile("[味感]?[少轻小淡]")
_SPARES = ("不用", "不必", "不需要", "无需")
_PRAISE = frozenset("甜脆香嫩糯鲜酥滑")
_NO_SUGAR = re.compile("(?:不含|没有|[无零0])糖")
_SUGAR_FREE = re.compile("(?:不含|没有|[无零0])糖|糖(?:含量)?为?0")


def denial_faults(facts: Facts, phrase: Phrase) -> Iterator[Notice]:
    text = phrase.text
    for start, end, denied in phrase.negations:
        if text[start:end] in facts.own:
            continue
        # 不加糖 and 不含蔗糖 do not make a food sugar-free.
        overstated = _NO_SUGAR.match(text, start) and not _SUGAR_FREE.search(facts.own)
        if overstated or not all(_is_absent(facts, text[first:last]) for first, last in denied):
            yield notice("invented_negation", text[start:end])
    if facts.only_denied and (lost := _lost(facts, phrase)):
        yield notice("lost_negation", lost)
    # A chore that is spared runs on past its first word: 不用去头去刺.
    spared = sum(facts.text.count(lead + text) for lead in _SPARES)
    if spared and spared == facts.text.count(text):
        yield notice("lost_negation", text)


def _is_absent(facts: Facts, head: str) -> bool:
    if head[0] in _PRAISE and head not in listed("unwanted") and head[0] in facts.affirmed:
        return head[0] in facts.denied  # 脆嫩化渣 lacks 渣, not 脆
    if head in facts.absent or is_implied("不" + head, facts.stated):
        return True
    content = [char in facts.absent for char in head if char not in free()]
    if head in listed("unwanted") or (len(head) > 1 and head in facts.affirmed):
        return bool(content) and all(content)
    return not content or any(content)


def _lost(facts: Facts, phrase: Phrase) -> str:
    suspects = [head for head in facts.only_denied if head in phrase.bare and head not in free()]
    if not suspects:
        return ""
    # 无荧光漂白 and 不用吐沙剥壳: a reader carries the negation on to the next word.
    bare = hide(phrase.bare, [(a, b + 2) for a, b, _ in phrase.negations if b - a > 2])
    for head in sorted(suspects, key=lambda head: (-len(head), head)):
        at = bare.find(head)
        if at >= 0 and not (_LESS.search(bare, 0, at) or _LITTLE.match(bare, at + len(head))):
            return head
    return ""
