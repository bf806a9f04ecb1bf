"""What the merchant says of something else: a rival, another year, other goods, a likeness."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from mmsum.rules.lexicon import first_noun, listed, terms
from mmsum.text.words import words

Range = tuple[int, int]

_ASIDE = re.compile(
    "(?=[别其市外超有一不黑同隔邻人普很大都以从过早前原往去上明打计另还也顺兼代对相与菜未据传估可兴应运个])(?:"
    "(?P<rival>别人?家|对门|邻居家|别处|别的(?:店|地方|牌子|商家|产区)|其[他它](?:店|家|地方|品牌|商家|产区)|市[面场]上|市售"
    "|外[面头边][卖买]的|超市里?[卖买]?的|(?:有的|有些|一些|不良|黑心)(?:商家|商贩|卖家|厂家|人家|店|贩子)|同行"
    "|(?:很多人|大家|别人|人们)都?只(?:知道|认|晓得)"
    "|对比:|市面(?=部分|多数|常见)|(?:外[面头边]|超市里?|菜场)那[种些])"
    r"|(?P<contrast>相较于|与(?=\w{2,14}(?:不同|相比)(?!\w)))"
    "|(?P<maybe_rival>隔壁|邻[村县]|(?<![老农户])人家的?|普通的?|一般的|外地|有的|有些|(?:大家|很多人)?都知道)"
    "|(?P<past>以前|从前|过去|早些?年|前[几两些]年|原先|原来(?=[种养卖的])|往年|去年|前年|上一?[批茬季])"
    "|(?P<other>明年|打算|计划|另[有售卖]|另外[还也][有卖种]|[还也]在?[卖售]|(?:家里|店里|本店|我们|我家)[还也][有种养]"
    "|顺[便带]卖|兼[卖营售]|代[销卖])"
    "|(?P<hedged>不[敢能]?保证|不一定|未必|据说|传说|估摸|可能(?=[含是有])|兴许|也许|应该有|运气好|个别|大部分))"
)
_OURS = re.compile("我们|我家|咱|俺|自家|本[店品社厂款]|我[这的社]|这[个款种批]|该品|阿拉|其实")
_NOW = re.compile("今年|现在|如今|这[两几]年|后来|改[种养做成]|这一?[批茬季]|本[批季]|我们这个")
_GREW = re.compile("的|.{0,3}[种养卖]")
_IN_COMPARISON = re.compile("(?:[比像于跟和与]|没有|不是|不如|不输)$")
_SENTENCE_END = re.compile("[。!?;|]")
_LONGEST = 20  # where nothing marks its end, as in text without punctuation
_REACH = 4  # clauses within which the text must turn back to the product

_LIKENESS = re.compile(
    r"(?=[不堪媲赛胜比像好似如类犹宛酷近跟和])(?:"
    r"(?:(?P<rank>不比|不输[给于]?|不亚于|不逊[色于]*|堪比|媲美|赛过|胜过|不像|不同于)"
    r"|(?<![对无性百好])比(?![较例如赛重利萨])|(?<![头图画影佛])像|类似|[好酷近]似|[犹宛]如|如同)"
    r"(?P<what>\w{1,10}?)(?=[还更都要差强好一似般那]|\W|$)"
    r"|[跟和](?P<same>\w{1,8}?)(?:一样|似的|差不多|一个味|没法比|比))"
)
_IMITATION = re.compile(r"(?:仿(?!佛)|人造|镀|(?<![a-z])pu)(?=(\w{1,4}))")
_REJECTED = re.compile(
    "的(?:那种|我们|我家|都|一律|全部?){0,3}(?:不卖|不发|不要|挑[出掉]|剔除|淘汰)"
)
_THEIRS = re.compile("那是(?:人家|别人|别家|他们)的")
_BEFORE = re.compile(r"\w+$")


def asides(text: str, clauses: list[Range]) -> Iterator[Range]:
    """Stretches about a rival, another time or other goods, or that are only guessed."""
    starts = [start for start, _ in clauses]
    for match in _THEIRS.finditer(text):  # said of the clause before
        start, end = clauses[max(0, bisect_right(starts, match.start()) - 2)]
        if "|" not in text[start : match.start()]:
            yield from _around_noun(text, start, end, end)
    done = 0
    for match in _ASIDE.finditer(text):
        start = match.start()
        if start < done or _IN_COMPARISON.search(text, max(0, start - 2), start):
            continue
        index = bisect_right(starts, start) - 1
        near = clauses[index : index + _REACH + 1]
        clause_end, reach = near[0][1], near[-1][1]
        kind = match.lastgroup
        if kind == "maybe_rival" and start - near[0][0] > 2:
            continue
        turn = (_NOW if kind == "past" else _OURS).search(text, match.end(), reach)
        stop = _SENTENCE_END.search(text, start, reach)
        if kind in ("other", "contrast", "hedged"):
            end = clause_end
        elif turn and (kind == "rival" or not stop or turn.start() <= stop.end() + 2):
            end = min(turn.start(), stop.start() if stop else reach)
        elif kind == "rival" or (
            match[0] in ("以前", "原先", "往年") and _GREW.match(text, match.end())
        ):
            end = clause_end
        else:
            continue
        end = min(end, start + _LONGEST) if end == clause_end else end
        done = end
        same_goods = kind not in ("past", "other", "hedged") or text.startswith("的", match.end())
        yield from _around_noun(text, start, end, clause_end) if same_goods else [(start, end)]


def _around_noun(text: str, start: int, end: int, within: int) -> list[Range]:
    """别家的粉条掺木薯粉 may be the only place where the goods are named, so 粉条 is spared."""
    noun = first_noun(text[start : min(end, within)])
    return [(start, start + noun[0]), (start + noun[1], end)] if noun else [(start, end)]


def comparisons(text: str) -> tuple[list[Range], list[Range]]:
    """Rivals named in a comparison (不比五常大米差), and mere likenesses (像板栗)."""
    rivals, likenesses = [], []
    for match in _LIKENESS.finditer(text):
        start, end = match.span(match.lastgroup or 0)
        what = text[start:end]
        named = match["rank"] or any("place" in kinds for _, _, kinds in terms(what))
        noun = first_noun(what)
        if noun and what[slice(*noun)] in listed("claim"):  # 龙井 is a variety as well as a noun
            noun = None
        if named and not (noun and noun[0] == 0):
            rivals.append((start, start + noun[0] if noun else end))
        else:
            likenesses.append((start, end))
    return rivals, likenesses


def rejects(text: str) -> Iterator[Range]:
    """What the merchant sorts out, as in 个小发青的都不发."""
    for match in _REJECTED.finditer(text):
        if what := _BEFORE.search(text, max(0, match.start() - 8), match.start()):
            yield from _around_noun(text, *what.span(), what.end())


def imitations(text: str) -> Iterator[Range]:
    """Materials that the product only imitates: the 羊绒 of 仿羊绒围巾."""
    for match in _IMITATION.finditer(text):
        what = match[1]
        known = [word for at, word, kinds in terms(what) if at == 0 and "claim" in kinds]
        size = 1 if what[0] in "皮毛棉麻丝绒木金银铜玉" else len(words(what, guess=False)[0])
        yield match.end(), match.end() + max([size, *map(len, known)])
