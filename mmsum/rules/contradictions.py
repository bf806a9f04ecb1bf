"""Wording that stands in the merchant's text, though the text as a whole says otherwise."""

import re
from collections.abc import Iterator

from mmsum.results import Notice
from mmsum.rules.facts import Facts
from mmsum.rules.lexicon import listed
from mmsum.rules.phrase import Phrase
from mmsum.rules.report import notice
from mmsum.text.words import tagged

_TASTELESS = re.compile("不([辣咸甜酸苦])")
_MILDLY = "不(?:算|太|老|很|怎么|那么|是[很死齁])[好很太]?"
_PLACE_TAGS = ("ns", "nz", "nr")


def contradiction_faults(facts: Facts, phrase: Phrase) -> Iterator[Notice]:
    for word in facts.disclaimed:
        if word in phrase.bare and not re.search(
            f"[去除剪切剔削割].?{re.escape(word)}", phrase.text
        ):
            yield notice("about_other", word)
    for claim in facts.retracted:
        if claim in (phrase.text if claim[0] in "无不" else phrase.bare):
            yield notice("invented_claim", claim)
    for match in _TASTELESS.finditer(phrase.text):
        if match[0] not in facts.own and re.search(_MILDLY + match[1], facts.own):
            yield notice("invented_negation", match[0])  # 不算辣 is still a little hot
    for word, tag, start in zip(phrase.words, phrase.tags, phrase.cuts, strict=False):
        is_place = word[-1] in "山江河湖" and (tag == "ns" or word in listed("place"))
        if is_place and _is_cut_out(facts, phrase.text[:start], word):
            yield notice("invented_place", word)


def _is_cut_out(facts: Facts, before: str, place: str) -> bool:
    """Whether a place only ever borrows the end of another: 华山 in 南华山上."""
    text = facts.text
    for match in re.finditer(re.escape(place), text):
        at = match.start()
        pair = text[at - 1 : at + 1]
        if at - 1 not in facts.cuts or pair[0] not in "东南西北" or before.endswith(pair[0]):
            return False
        word, tag = tagged(pair, guess=False)[0]
        if word != pair or tag not in _PLACE_TAGS:
            return False
    return place in text
