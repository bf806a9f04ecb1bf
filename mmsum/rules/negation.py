"""What each negation denies, including every item of its list."""

import re
from typing import NamedTuple

from mmsum.rules.lexicon import listed
from mmsum.text.words import tagged

_NEGATOR = re.compile("[不无没未非免勿零0冇唔]|[拒杜]绝|告别")
_NO_DENIAL = re.compile(
    "不(?:锈钢|错|仅|但|光是|只|止|同|管|论|少|过(?![甜咸油火分敏])|知火|禁|妨|愧|得了|得不|由|如|比|输|亚于|逊|失|然|时|一样|一般|久)"
    "|无(?:花果|比|论|锡|限|数|穷|尽|疑|处不|不|敌|量山|为县|棣|患子|纺)|非(?:常|遗|洲|凡|物质|得)"
    "|未[来央]|零(?:食|嘴|下|售|件|钱|点|度|星|碎|陵)|免[费邮得]|没(?:想到|错|得说|话说|事|过[食水])"
    r"|(?<=[忍禁止对])不住|(?<=差)不多|(?<=[少免])不了|(?<=[南是除莫])非|(?<=[淹埋出沉浸])没|(?<=[难不])免"
    r"|(?<=(.))不\1(?!\1)|(?<=[\d.a-z:-])0|0(?![添脂糖卡蔗防反色香农])|(?<=[百千万])零|(?<=[舍怪恨巴])不得"
)
# These stand between a negation and what it denies: 没/有/添加/任何/防腐剂.
_LIGHT = re.compile(
    "(?:添加(?!剂)|使用|采用|含有|经过|进行|需要|容易|任何|一[点丁滴丝粒颗根]点?儿?|半点|额外|其[他它]|别的|什么|多余|人工"
    "|化学|工业|担心|适合|建议|显得|过于|带来|产生|出现|造成|感到|觉得|占用|往里|完全|怎么|那么|[宜有是会用含加添放掺施打喷喂搁兑变做经过需须必易能再太算敢叫到出见着了怕的])*+"
)
_TAKES_LIST = re.compile("[无没冇免绝别用含加添放掺施打喷喂搁经]")
_ANSWER = re.compile(r"(?:[?:]|(?<=吗)[ ,]?)(?:答:|a:)?(?:否|无|没有?|不[是会打加含用放]?)(?!\w)")
_NONE_OF_THESE = re.compile(r"[, ]这[些几两三四五]\w{0,8}都?(?:不[加放用含]|没有?[加放用]?)(?!\w)")
_LIST = re.compile(r"(?:\w{2,6}、)+\w{2,6}$")
_ASKS = re.compile("是否?")
_QUESTION = re.compile(r"(\w+?)的?[吗么呀啊]?$")
_JOINER = re.compile("以及|或者|[、/和及与或]")
_RUN = re.compile(r"\w{1,12}")
_TURN = re.compile("[也又还就才而却但只更都不无没]")


class Negation(NamedTuple):
    start: int
    end: int
    denied: tuple[tuple[int, int], ...]  # empty where the denied thing comes first: 渣都没有


def answered_no(text: str) -> list[Negation]:
    """Denials by question and answer, as in 打蜡吗?答:不打 and 是否有机:否."""
    found = []
    for answer in _ANSWER.finditer(text):
        question = _QUESTION.search(text, max(0, answer.start() - 12), answer.start())
        if question:
            end = question.end(1)
            asked = _ASKS.split(question[1])[-1]  # what follows 是否, or else the last word
            if asked == question[1]:
                asked = tagged(asked, guess=False)[-1][0]
            start = end - len(asked)
            found.append(Negation(start, answer.end(), ((start, end),)))
    return found


def lists_denied(text: str) -> list[Negation]:
    """Denials that follow their list, as in 明矾、色素,这两样都不加."""
    return [
        Negation(items.start(), denial.end(), (items.span(),))
        for denial in _NONE_OF_THESE.finditer(text)
        if (items := _LIST.search(text, max(0, denial.start() - 40), denial.start()))
    ]


def negations(text: str) -> list[Negation]:
    found = []
    for negator in _NEGATOR.finditer(text):
        start = negator.start()
        if _NO_DENIAL.match(text, start):
            continue
        light = _LIGHT.match(text, negator.end())
        body = light.end() if light else negator.end()
        lead = text[start:body]
        denied = []
        end = _head_end(text, body, whole="是" in lead or _is_attributive(text, body, lead))
        if end > body:
            denied.append((body, end))
            while item := _next_item(text, end, listing=bool(_TAKES_LIST.search(lead))):
                denied.append(item)
                end = item[1]
        found.append(Negation(start, end, tuple(denied)))
    return found


def _is_attributive(text: str, at: int, lead: str) -> bool:
    """没有经过高温处理和浓缩的蜂蜜 denies all that comes before 的."""
    return "经" in lead and "的" in _run(text, at)


def _run(text: str, at: int) -> str:
    run = _RUN.match(text, at)
    return _TURN.split(run[0], 1)[0] if run else ""


def _unwanted(text: str, at: int) -> int:
    """The length of the unwanted thing that starts here, or 0."""
    unwanted = listed("unwanted")
    return next((size for size in (4, 3, 2) if text[at : at + size] in unwanted), 0)


def _head_end(text: str, at: int, whole: bool) -> int:
    run = _run(text, at)
    if not run:
        return at
    if whole and not _unwanted(text, at):  # 不是新疆阿克苏的
        return at + len(re.split("[的是哈啊哦呀我你它]", run)[0])
    return at + min(len(run), _unwanted(text, at) or len(tagged(run, guess=False)[0][0]))


def _next_item(text: str, at: int, listing: bool) -> tuple[int, int] | None:
    joiner = _JOINER.match(text, at)
    start = joiner.end() if joiner else at + (text[at : at + 1] in (",", " "))
    if (size := _unwanted(text, start)) and start + size <= len(text):
        return start, start + size
    if not (joiner and listing):
        return None
    item = _JOINER.split(_run(text, start), 1)[0]
    parts = tagged(item, guess=False)
    # 、 also serves as a comma: in 不加糖、口感清爽 the list has ended.
    if parts and (joiner[0] != "、" or all(tag[0] == "n" for _, tag in parts) or len(item) == 1):
        return start, start + (len(item) if joiner[0] == "、" else len(parts[0][0]))
    return None
