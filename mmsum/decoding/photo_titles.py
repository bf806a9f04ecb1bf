"""Titles whose noun only the photo gives."""

from mmsum.decoding.reading import Proposal
from mmsum.rules.rewording import is_implied

PHOTO_NOUN = 0.25  # the least probability at which a photo may supply a noun


def name_from_photo(title: Proposal, text: str, nouns: dict[str, float]) -> None:
    """Notes the noun that a title took from the photo, and mends one that it does not show."""
    seen = [noun for noun, chance in nouns.items() if chance >= PHOTO_NOUN and noun not in text]
    noun = max((noun for noun in seen if noun in title.text), key=len, default="")
    if seen and not noun and (guess := _guessed(title.text, text, nouns)):
        noun = max(seen, key=nouns.__getitem__)
        title.text = title.text.removesuffix(guess) + noun
    if noun:
        title.photo_noun, title.photo_probability = noun, nouns[noun]


def _guessed(title: str, text: str, nouns: dict[str, float]) -> str:
    """The title's ending, if it is a photo's noun that the text lacks, even misspelt as 苹子."""
    endings = [noun for noun in nouns if title.endswith(noun) and noun not in text]
    first = title[-2:-1]
    misspelt = first not in text and any(noun.startswith(first) for noun in nouns)
    guess = max(endings, key=len, default=title[-2:] if misspelt else "")
    return "" if is_implied(guess, text) else guess  # 番茄 is ground for 西红柿
