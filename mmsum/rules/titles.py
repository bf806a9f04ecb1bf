"""A title names its goods. Unknown goods are common, so only a sure case is a fault."""

from collections.abc import Iterator

from mmsum.results import Notice
from mmsum.rules.facts import Facts
from mmsum.rules.lexicon import characters, listed
from mmsum.rules.phrase import Phrase
from mmsum.rules.report import notice

_NO_GOODS = frozenset(("place", "appeal", "measure"))


def title_faults(facts: Facts, title: Phrase) -> Iterator[Notice]:
    if title.text and _names_nothing(facts, title):
        yield notice("no_product", title.text)


def _names_nothing(facts: Facts, title: Phrase) -> bool:
    text, tag = title.text, title.tags[-1]
    if any("noun" in kinds for _, _, kinds in title.terms):
        return False
    if text[-2:] in listed("vague") or any(
        len(word) > 1 and text.endswith(word) and kinds & _NO_GOODS
        for _, word, kinds in title.terms
    ):
        return True
    if not facts.noun_starts:
        return tag == "ns" and len(text) <= 2
    if len(text) <= 2 or (tag == "ns" and len(title.words) == 1):
        return True  # a place or a brand, though the text names the goods
    name = facts.text.partition("|")[0]
    if name.endswith(text[-2:]) and tag != "ns":
        return False
    ends_like_goods = text[-1] in characters("heads")
    if any(facts.text.endswith(text[-2:], 0, start) for start in facts.noun_starts):
        is_noun = tag == "n" or len(title.words[-1]) > 2 or len(text) > 5
        return not (is_noun and ends_like_goods)  # it stops just short of the noun
    if text[-2:] in name and tag != "ns":
        return False
    return not (ends_like_goods or text[-1].isascii() or tag == "n")
