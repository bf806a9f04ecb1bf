"""One reading of the merchant's whole text: what it states, denies and says of other things."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from mmsum.rules import wording
from mmsum.rules.asides import Range, asides, comparisons, imitations, rejects
from mmsum.rules.disclaimers import disclaimers
from mmsum.rules.lexicon import terms
from mmsum.rules.negation import answered_no, lists_denied, negations
from mmsum.text.clauses import clauses
from mmsum.text.quantities import Quantity, quantities
from mmsum.text.words import tagged, words

HIDDEN = "\0"
_NEARBY = 12
_NOT_HELD = re.compile(
    "申[请报]|[没未]有?(?:[做办拿获取经]|通过)|不敢|[算谈称]不上|不[算能]|[想准]备?[做办]"
)
_PENDING = re.compile("申[请报]|在办|办理中|转换|过期|[没未]有?(?:[做办拿获批下取]|通过)")
_RECIPE = re.compile(r"(?:原料|配料表?)(?::|是|就是|只有)([\w、%]+)|以(\w{2,12})为原料")
_NOT_QUITE = re.compile(r"(?:并非|不是)(?:完全(无\w)|(纯)的)")
_ASKED = re.compile(r"是不是(\w{2,8})[,? ]+(?:[真并]?不是(?![\u4e00-\u9fff]{2})|\w{0,5}摇头)")
_ADMITTED = re.compile(
    r"(?:(?:其实|实际上?|真的?)(?:并?不是|并非)|算不[得上]|[谈称]不上|别叫它)(\w{2,6})(?!\w)"
)
_REMOVES = re.compile("[去脱防抗耐少低剔除挑筛拣化省隔挡避离否掉净]")


def hide(text: str, ranges: Iterable[Range]) -> str:
    """The text with HIDDEN in the ranges, so that a search cannot match there."""
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], HIDDEN * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


class Facts:
    """Each view has the length of `text`, with HIDDEN in place of what it leaves out."""

    def __init__(self, text: str, avoid: tuple[str, ...]) -> None:
        self.text = text  # folded `name|description`
        self.clauses = clauses(text)
        self._starts = [start for start, _ in self.clauses]
        rivals, self._likenesses = comparisons(text)
        self._imitations = list(imitations(text))
        self._likenesses += self._imitations
        self.own = hide(text, [*asides(text, self.clauses), *rivals, *rejects(text)])
        self.negations = negations(self.own) + answered_no(self.own) + lists_denied(self.own)
        self.forbidden = [wording.banned(), *([wording.avoided(avoid)] if avoid else [])]
        self.banned = [hit for listed in self.forbidden for hit in listed.find(text)]
        self.certificates, denied = self._read_certificates()
        # What the merchant says of this product, and copy may repeat.
        self.stated = hide(self.own, [*(hit[:2] for hit in self.banned), *denied])

    def clause_at(self, position: int) -> Range:
        return self.clauses[max(0, bisect_right(self._starts, position) - 1)]

    def _read_certificates(self) -> tuple[set[str], list[Range]]:
        """Those claimed, and the places of those denied. One denial outweighs every claim."""
        hits = wording.certificates().find(self.own)
        if not hits:
            return set(), []
        plain = hide(self.own, self._denied)
        unlike = hide(self.own, self._likenesses)
        claimed, denied = set(), set()
        for start, end, _ in hits:
            word = self.own[start:end]
            first, last = self.clause_at(start)
            if (
                plain[start] == HIDDEN
                or _NOT_HELD.search(self.own, max(first, start - 8), start)
                or _PENDING.search(self.own, end, min(last, end + 8))
            ):
                denied.add(word)
            elif unlike[start] != HIDDEN:
                claimed.add(word)
        return claimed - denied, [hit[:2] for hit in hits if self.own[hit[0] : hit[1]] in denied]

    @cached_property
    def _denied(self) -> list[Range]:
        ranges = [span for negation in self.negations for span in negation.denied]
        # Nobody boasts of these, so a negation nearby is meant for them: 农药化肥都不用.
        for start, end, _ in self.negations:
            first, last = self.clause_at(start)
            first = max(first, start - _NEARBY)
            ranges += [
                (first + at, first + at + len(word))
                for at, word, kinds in terms(self.own[first : min(last, end + _NEARBY)])
                if "unwanted" in kinds
            ]
        return ranges

    @cached_property
    def affirmed(self) -> str:
        """`stated`, less what is denied."""
        return hide(self.stated, self._denied)

    @cached_property
    def literal(self) -> str:
        """`affirmed`, less what the product is only likened to."""
        return hide(self.affirmed, self._likenesses)

    @cached_property
    def disowned(self) -> list[Range]:
        """不是阿克苏的 is true, but on a poster it would borrow the name."""
        return [
            (start, first + at + len(word))
            for start, _, denied in self.negations
            for first, last in denied
            if "是" in self.text[start:first] or self.text.endswith("并非", 0, first)
            for at, word, kinds in terms(self.text[first:last])
            if "place" in kinds or "claim" in kinds
        ]

    @cached_property
    def imitated(self) -> list[str]:
        """Materials that stand nowhere but after 仿, 镀 and the like."""
        materials = {self.text[start:end] for start, end in self._imitations}
        return sorted(material for material in materials if material not in self.literal)

    @cached_property
    def disclaimed(self) -> list[str]:
        """Words that stand nowhere but in what is sold out, cut away or of another kind."""
        ranges = list(disclaimers(self.text))
        rest = hide(self.text, ranges)
        found = {
            word
            for start, end in ranges
            for word, tag in tagged(self.text[start:end], guess=False)
            if len(word) > 1 and tag not in ("ns", "a")
        }
        found |= {self.text[start:end] for start, end in ranges}  # the dictionary splits 老根
        return sorted(word for word in found if word not in rest)

    @cached_property
    def retracted(self) -> list[str]:
        """Claims that the name denies or the text takes back, however often they are made."""
        name = self.text.partition("|")[0]
        claims = {
            word
            for at, word, kinds in terms(name)
            if "claim" in kinds and name.endswith(("无", "非", "不含"), 0, at)
        }
        for asked in (*_ASKED.findall(self.text), *_ADMITTED.findall(self.own)):
            claims |= {word for _, word, kinds in terms(asked) if kinds & {"claim", "place"}}
            claims |= {asked[hit.start : hit.end] for hit in wording.certificates().find(asked)}
        return sorted(claims | {match[1] or match[2] for match in _NOT_QUITE.finditer(self.own)})

    @cached_property
    def recipes(self) -> list[str]:
        """The lists of ingredients."""
        return [match[1] or match[2] for match in _RECIPE.finditer(self.text)]

    @cached_property
    def denied(self) -> str:
        return HIDDEN.join(self.own[start:end] for start, end in self._denied)

    @cached_property
    def absent(self) -> str:
        """The wording that tells what the product lacks, generously cut."""
        pieces = [self.denied]
        for start, end, denied in self.negations:
            first, last = self.clause_at(start)
            fronted = not denied or self.own[start - 1] in "都也"  # 一根筋都没吃到
            back = max(first, start - _NEARBY) if fronted else start
            pieces.append(self.own[back : max(end, min(last, end + 4))])
        for match in _REMOVES.finditer(self.own):
            first, last = self.clause_at(match.start())
            pieces.append(self.own[max(first, match.start() - 3) : min(last, match.end() + 5)])
        return HIDDEN.join(pieces)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(self.stated)

    @cached_property
    def only_denied(self) -> frozenset[str]:
        """Words that stand nowhere but under a negation."""
        heads = {self.text[start:end] for start, end in self._denied}
        parts = heads.union(*(words(head, guess=False) for head in heads if len(head) > 2))
        parts |= {head[0] for head in heads if head[1:] in ("味", "气", "感", "口")}
        parts |= {head[:2] for head in heads if head[2:] in ("机", "剂", "味")}
        # 不加糖 denies 加糖, whatever else is said of 糖.
        parts |= {
            self.text[denied[0][0] - 1 : denied[0][1]]
            for start, _, denied in self.negations
            if denied and denied[0][0] - start > 1 and self.text[denied[0][0] - 1] in "加含放掺打用"
        }
        # What is left when a negation is cut out: 而腻 from 甜而不腻.
        parts |= {
            self.text[start - 1] + self.text[start + 1]
            for start, _, denied in self.negations
            if denied and self.text[start] in "不没无未" and self.text[start - 1].isalnum()
        }
        return frozenset(part for part in parts if part not in self.affirmed)

    @cached_property
    def noun_starts(self) -> frozenset[int]:
        """Where the text names known goods."""
        found = terms(self.literal)
        return frozenset(at for at, word, kinds in found if "noun" in kinds and len(word) > 1)

    @cached_property
    def cuts(self) -> frozenset[int]:
        """Where words end."""
        return frozenset(accumulate(map(len, words(self.text, guess=False))))

    @cached_property
    def quantities(self) -> list[Quantity]:
        stated = self.stated
        return [q for q in quantities(self.text) if HIDDEN not in stated[q.start : q.end]]

    def is_only_talk(self, start: int, end: int) -> bool:
        """Whether a stretch names no goods, place, quantity or quality."""
        text = self.stated[start:end]
        return not (
            terms(text) or quantities(text) or any(t == "ns" for _, t in tagged(text, False))
        )
