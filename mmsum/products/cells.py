"""What one cell says: a SKU, plain text, a price or photos' names."""

import html
import re
import unicodedata
from decimal import Decimal
from html.parser import HTMLParser

from mmsum.errors import InputError

PHOTO_SUFFIX = r"\.(?:jpe?g|jfif|mpo|png|webp|gif|bmp|tiff?|avif|hei[cf])"
MAX_UNIT = 8

_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "section", "h1", "h2", "h3", "h4", "h5", "h6"}
_HTML = re.compile(r"</[a-z]\w*>|<(?:p|br|div|img|span|li)\b[^<>]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufeff\u200b]|_x000D_")
_PRICE = re.compile(
    r"(?:¥|rmb|cny)?(?P<yuan>\d{1,3}(?:,\d{3}){1,2}|\d{1,8})(?:\.(?P<point>\d+)|,(?P<comma>\d\d?))?"
    r"(?:元|块|¥|rmb|cny)?(?:[/每](?P<unit>.+))?",
    re.IGNORECASE,
)
# A poster prints the unit without review, so it can be nothing but a quantity.
_UNIT = re.compile(
    r"(?:\d{1,4}(?!\d)|[km]?g|ml|l|c?m|oz|lb|pcs|左右|小时|[-~./*x×()一二三四五六七八九十百千半整单约大小"
    "斤两克升毫公市吨磅米厘平方尺寸亩个只件份箱盒袋包罐瓶桶坛缸壶篮筐提捆把扎串束枝支根条块片张粒颗枚头尾羽棵株穗盆"
    "朵饼砖沱卷板排组套对双副付台部本册杯碗盘管筒听贴床顶幅节段笼窝匹打扇柄口面盏辆架座人位次天月年礼果装"
    "兩噸畝個隻壇壺籃紮條塊張顆頭餅磚組對雙臺盤籠禮裝約])*",
    re.IGNORECASE,
)
_PHOTO_GAP = re.compile(rf"({PHOTO_SUFFIX})[,，、\s]+|[\n;；|]|,(?=https?:)", re.IGNORECASE)


def sku(cell: str) -> str:
    """Without the marks that exports add to keep Excel from reading it as a number."""
    text = re.sub(r"""^="(.*)"$|^['`](\d+)$""", r"\1\2", _CONTROL.sub("", cell)).strip()
    if re.fullmatch(r"\d(\.\d+)?E\+\d+", text, re.IGNORECASE):
        message = f"Excel has rounded the SKU to {text}. Format the column as text and retype it."
        raise InputError("row_sku_rounded", message, value=text)
    return text


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):
            self.parts.append(data)


def plain_text(cell: str) -> str:
    """The words of a cell that may hold HTML, otherwise as the merchant wrote them."""
    text = _CONTROL.sub("", cell)
    if not _HTML.search(text):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
    parser = _Text()
    parser.feed(text.replace("<![", "<!"))  # Word's <![if ...]> can stop the parser
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
    return "\n".join(filter(None, lines))


def price(cell: str) -> tuple[Decimal | None, str]:
    """The amount in yuan and what it buys: ¥39.90/斤 is (39.90, "斤")."""
    text = _compact(cell)
    if not text:
        return None, ""
    if not (match := _PRICE.fullmatch(text)) or not is_price_unit(match["unit"] or ""):
        message = f"The price {cell[:40]} is not one such as 39.90 or 9.9/斤, so it is left out."
        raise InputError("row_bad_price", message, value=cell[:40])
    amount = Decimal(f"{match['yuan'].replace(',', '')}.{match['point'] or match['comma'] or 0}")
    return round(amount, 2), match["unit"] or ""


def is_price_unit(text: str) -> bool:
    """Whether it is empty, or a quantity such as 斤, 500g or 5斤装."""
    unit = _compact(text)
    return len(unit) <= MAX_UNIT and bool(_UNIT.fullmatch(unit))


def _compact(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def photo_names(cell: str) -> list[str]:
    """A comma or a space parts two names only after a suffix, since a name may hold one."""
    names = _PHOTO_GAP.sub("\\1\n", cell).replace("\\", "/").split("\n")
    return [stripped for name in names if (stripped := name.strip(' "'))]
