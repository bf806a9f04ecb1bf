"""The lines that are worth the judge's time: lawful, and likely enough to win."""

from mmsum.compose import THIRD_PHRASE, best_first
from mmsum.decoding.beam import Search
from mmsum.decoding.reading import Proposal, Reading
from mmsum.decoding.scoring import most_merit, scored
from mmsum.engines.protocol import Brief, Draft
from mmsum.model.inputs import Role
from mmsum.rules.check import check_phrase, check_title

FIRST = {Role.TITLE: 2, Role.PHRASE: 5}  # enough for three candidates
RIVALS = {Role.TITLE: 4, Role.PHRASE: 8}
WIDER = Search(beams=32, margin=12)  # for a product whose likely lines all break a rule
UNNAMED = 0.5  # the probability of an empty title at which the model cannot tell what it is
PHOTO_NOUN = 0.25  # the least probability at which a photo may supply a noun


class Shortlist:
    """One product's lines. `nouns` holds the probability of each noun that its photos may show."""

    def __init__(self, brief: Brief, proposals: list[Proposal], nouns: dict[str, float]) -> None:
        self.brief, self.nouns = brief, nouns
        blank = [line for line in proposals if line.role == Role.TITLE and not line.text]
        self.unnamed = any(line.probability >= UNNAMED for line in blank)
        self.lines = blank if self.unnamed else []
        self._waiting = [line for line in proposals if line.text and not self.unnamed]
        extra = max(0, brief.options.candidates - 3) + len(brief.options.exclude)
        self._take(Role.TITLE, FIRST[Role.TITLE] + extra)
        self._take(Role.PHRASE, FIRST[Role.PHRASE] + 2 * extra)

    @property
    def too_short(self) -> bool:
        return not self.unnamed and (not self._of(Role.TITLE) or len(self._of(Role.PHRASE)) < 3)

    def add_rivals(self) -> list[Proposal]:
        """Once `lines` are judged: further lines that a good verdict would put in the best copy."""
        title, phrases = next(best_first(self.brief, self.draft()), (None, ()))
        bar = min(THIRD_PHRASE, *(line.merit for line in phrases)) if len(phrases) > 1 else 0
        return [
            *self._take(Role.TITLE, RIVALS[Role.TITLE], title.merit if title else 0),
            *self._take(Role.PHRASE, RIVALS[Role.PHRASE], bar),
        ]

    def draft(self) -> Draft:
        source = self.brief.source.text
        titles, phrases = (
            [scored(line, source) for line in self._of(role) if line.text] for role in Role
        )
        return Draft(titles, phrases)

    def _take(self, role: Role, count: int, bar: float = 0) -> list[Proposal]:
        """Moves to `lines` the likeliest lawful lines whose merit may reach `bar`."""
        start, source = len(self.lines), self.brief.source.text
        for line in [line for line in self._waiting if line.role == role]:
            if len(self.lines) == start + count:
                break
            if bar and most_merit(line, source) < bar:
                continue
            self._waiting.remove(line)
            if self._lawful(line) and all(line.text != other.text for other in self._of(role)):
                self.lines.append(line)
        return self.lines[start:]

    def _of(self, role: Role) -> list[Proposal]:
        return [line for line in self.lines if line.role == role]

    def _lawful(self, line: Proposal) -> bool:
        source = self.brief.source
        if line.role == Role.PHRASE:
            return not check_phrase(source, line.text).faults
        _name_from_photo(line, source.text, self.nouns)
        return not check_title(source, line.text, line.photo_noun).faults


def judged_shortlists(reading: Reading, search: Search) -> list[Shortlist]:
    """Judges in two rounds, so that its time goes to the products whose first lines were poor."""
    briefs, nouns = reading.briefs, reading.photo_nouns
    lists = list(map(Shortlist, briefs, reading.search(search), nouns))
    if short := [i for i, own in enumerate(lists) if own.too_short]:
        for i, proposals in zip(short, reading.search(WIDER, short), strict=True):
            lists[i] = Shortlist(briefs[i], proposals, nouns[i])
    reading.judge([own.lines for own in lists])
    reading.judge([own.add_rivals() for own in lists])
    return lists


def _name_from_photo(title: Proposal, source: str, nouns: dict[str, float]) -> None:
    """Notes the noun that a title took from the photo, and mends one misspelt as 苹子."""
    seen = [noun for noun, chance in nouns.items() if chance >= PHOTO_NOUN and noun not in source]
    if not seen:
        return
    noun = max((noun for noun in seen if noun in title.text), key=len, default="")
    first = title.text[-2:-1]
    if not noun and first not in source and any(known.startswith(first) for known in nouns):
        noun = max(seen, key=nouns.__getitem__)
        title.text = title.text[:-2] + noun
    if noun:
        title.photo_noun, title.photo_probability = noun, nouns[noun]
