"""The lines that are worth the judge's time: lawful, and likely enough to win."""

from mmsum.compose import THIRD_PHRASE, Subtitle, alike, best_first, compose
from mmsum.decoding.beam import Search
from mmsum.decoding.photo_titles import name_from_photo
from mmsum.decoding.reading import Proposal, Reading
from mmsum.decoding.scoring import prior_odds, scored
from mmsum.engines.protocol import Brief, Draft
from mmsum.model.inputs import Role
from mmsum.model.phrasebook import Phrasebook
from mmsum.rules.check import check_phrase, check_title
from mmsum.rules.lexicon import listed

FIRST = {Role.TITLE: 2, Role.PHRASE: 4}
RIVALS = {Role.TITLE: 4, Role.PHRASE: 8}
SPARES = 3  # more of each, where too few lines are left for the other candidates
WIDER = Search(beams=32, margin=12)  # for a product whose likely lines all break a rule
UNNAMED = 0.5  # the probability of an empty title at which the model cannot tell what it is
NAMED = 0.2  # unless a title this likely ends in a known noun of the text


def judged_shortlists(
    reading: Reading, search: Search, phrasebook: Phrasebook | None
) -> list["Shortlist"]:
    """Judges in two rounds, so that its time goes to the products whose first lines were poor."""

    def shortlist(i: int, proposals: list[Proposal]) -> Shortlist:
        return Shortlist(reading.briefs[i], proposals, reading.photo_nouns[i], phrasebook)

    lists = [shortlist(i, proposals) for i, proposals in enumerate(reading.search(search))]
    if short := [i for i, own in enumerate(lists) if own.too_short]:
        for i, proposals in zip(short, reading.search(WIDER, short), strict=True):
            lists[i] = shortlist(i, proposals)
    reading.judge([own.lines for own in lists])
    reading.judge([own.add_rivals() for own in lists])
    return lists


class Shortlist:
    """One product's lines. `nouns` holds the probability of each noun that its photos may show."""

    def __init__(
        self,
        brief: Brief,
        proposals: list[Proposal],
        nouns: dict[str, float],
        phrasebook: Phrasebook | None = None,
    ) -> None:
        self.brief, source = brief, brief.source.text
        blank = [line for line in proposals if line.role == Role.TITLE and not line.text]
        self.unnamed = any(line.probability >= UNNAMED for line in blank) and not any(
            _names(line, source) for line in proposals
        )
        self.lines = blank if self.unnamed else []
        written = [line for line in proposals if line.text and not self.unnamed]
        for line in written:
            if line.role == Role.TITLE:
                name_from_photo(line, source, nouns)
            if phrasebook:
                line.prior_odds = prior_odds(line, source + line.photo_noun, phrasebook)
        hopes = [(line, scored(line).merit) for line in written]
        self._waiting = dict(sorted(hopes, key=lambda pair: -pair[1]))

        extra = max(0, brief.options.candidates - 3) + len(brief.options.exclude)
        phrases = FIRST[Role.PHRASE] + 2 * extra
        self._take(Role.TITLE, FIRST[Role.TITLE] + extra)
        self._take(Role.PHRASE, phrases, new_points=True)
        self._take(Role.PHRASE, phrases - len(self._of(Role.PHRASE)))

    @property
    def too_short(self) -> bool:
        return not self.unnamed and (not self._of(Role.TITLE) or len(self._of(Role.PHRASE)) < 3)

    def add_rivals(self) -> list[Proposal]:
        """Once `lines` are judged: those that could enter the best copy, or make other copy."""
        draft = self.draft()
        title, (phrases, form) = next(best_first(self.brief, draft), (None, Subtitle((), 0)))
        # A rival must beat the weakest phrase, or earn the third place while that is empty.
        bar = form * min([*(line.merit for line in phrases), THIRD_PHRASE][:3])
        rivals = self._take(Role.TITLE, RIVALS[Role.TITLE], title.merit if title else 0)
        rivals += self._take(Role.PHRASE, RIVALS[Role.PHRASE], bar)
        if len(compose(self.brief, draft)) < self.brief.options.candidates:
            rivals += self._take(Role.TITLE, SPARES)
            rivals += self._take(Role.PHRASE, SPARES, new_points=True)
        return rivals

    def draft(self) -> Draft:
        titles, phrases = ([scored(line) for line in self._of(role) if line.text] for role in Role)
        return Draft(titles, phrases)

    def _take(
        self, role: Role, count: int, bar: float = 0, new_points: bool = False
    ) -> list[Proposal]:
        """Moves to `lines` the most hopeful lawful lines whose merit may reach `bar`."""
        start = len(self.lines)
        for line, hope in list(self._waiting.items()):
            if len(self.lines) == start + count or hope < bar:
                break
            if line.role != role:
                continue
            taken = [other.text for other in self._of(role)]
            if line.text in taken or (new_points and any(alike(line.text, t) for t in taken)):
                continue
            del self._waiting[line]
            if self._is_lawful(line):
                self.lines.append(line)
        return self.lines[start:]

    def _of(self, role: Role) -> list[Proposal]:
        return [line for line in self.lines if line.role == role]

    def _is_lawful(self, line: Proposal) -> bool:
        if line.role == Role.PHRASE:
            return not check_phrase(self.brief.source, line.text).faults
        return not check_title(self.brief.source, line.text, line.photo_noun).faults


def _names(line: Proposal, source: str) -> bool:
    endings = (line.text[-size:] for size in (2, 3, 4))
    known = any(ending in listed("noun") and ending in source for ending in endings)
    return line.role == Role.TITLE and line.probability >= NAMED and known
