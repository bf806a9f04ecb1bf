from decimal import Decimal

import pytest

from mmsum import InputError
from mmsum.products import cells


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>脆甜&nbsp;多汁</p><p>5斤<br>装</p>", "脆甜 多汁\n5斤\n装"),
        ("<style>p{}</style><b>脆</b>甜<script>x()</script><img src='a>b'>", "脆甜"),
        ("<![if !vml]><p>脆甜</p><![endif]>", "脆甜"),
        ("果径<80mm，糖度>13，A&B", "果径<80mm，糖度>13，A&B"),
        ("酸&amp;甜_x000D_\n好", "酸&甜\n好"),
    ],
)
def test_plain_text(cell, text):
    assert cells.plain_text(cell) == text


@pytest.mark.parametrize(
    ("cell", "amount", "unit"),
    [
        ("￥３９.９０", "39.9", ""),
        ("1,299元", "1299", ""),
        ("39,9", "39.9", ""),
        ("9.9 元/500g", "9.9", "500g"),
    ],
)
def test_prices(cell, amount, unit):
    assert cells.price(cell) == (Decimal(amount), unit)


@pytest.mark.parametrize(
    "cell", ["面议", "-5", "10-20", "NaN", "9" * 30, "9/斤全网最低", "9/13800000"]
)
def test_what_is_not_a_price(cell):
    with pytest.raises(InputError):
        cells.price(cell)


@pytest.mark.parametrize(
    "unit",
    [
        "斤",
        "500g",
        "2.5KG",
        "5斤装",
        "半斤",
        "大盒",
        "250ml*6瓶",
        "礼盒",
        "盒(6个)",
        "约500g",
        "3-5斤",
        "隻",
    ],
)
def test_a_quantity_is_a_price_unit(unit):
    assert cells.price(f"9/{unit}") == (Decimal(9), unit)


@pytest.mark.parametrize("cell", ['="0012"', "'0012", "0012\u200b"])
def test_sku_guards_are_dropped(cell):
    assert cells.sku(cell) == "0012"


def test_photo_names():
    names = cells.photo_names("a.jpg, 红 苹果,大.JPG、c.png；d\\e.heic\nf")
    assert names == ["a.jpg", "红 苹果,大.JPG", "c.png", "d/e.heic", "f"]
