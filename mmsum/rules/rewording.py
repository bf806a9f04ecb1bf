"""What copy may add to the merchant's own characters."""

import re
from functools import cache

from mmsum.rules.lexicon import load


@cache
def free() -> frozenset[str]:
    """Characters that claim nothing, and digits, which have their own check."""
    return frozenset(load("rewording")["free"] + "0123456789两")


@cache
def claiming() -> frozenset[str]:
    return frozenset(load("rewording")["claiming"])


@cache
def _cues(table: str) -> dict[str, re.Pattern[str]]:
    return {
        added: re.compile("|".join(cues.split()))
        for key, cues in load("rewording")[table].items()
        for added in key.split()
    }


def is_implied(added: str, text: str) -> bool:
    cues = _cues("implied").get(added)
    return bool(cues and cues.search(text))


def unfounded(phrase: str, text: str) -> list[str]:
    """The stock claims in the phrase for which the text gives no ground."""
    return [
        claim for claim, cues in _cues("stock").items() if claim in phrase and not cues.search(text)
    ]
