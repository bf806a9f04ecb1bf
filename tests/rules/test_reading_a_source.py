import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mmsum import InputError
from mmsum.rules.check import check_copy
from mmsum.rules.intake import validate
from mmsum.rules.source import read_source

PRODUCT = "青川黑木耳，朵小肉厚，泡发后脆嫩，凉拌好吃。"
STORY = "".join(f"{year}年村里开了大会，主任向大家报告了工作。" for year in range(1200, 2000))


def copyable(name, description):
    source = read_source(name, description)
    return "".join("_" if no else c for c, no in zip(source.text, source.blocked, strict=True))


def test_banned_wording_is_blocked_tightly():
    assert copyable("顶级蜜薯5斤包邮", "最甜的沙地薯") == "__蜜薯5斤______沙地薯"


def test_a_rivals_clause_keeps_only_the_noun():
    assert copyable("", "别家的粉条掺胶。我们只用红薯") == "____粉条__。我们只用红薯"


def test_a_name_that_is_not_the_products_is_blocked():
    assert copyable("", "不是阿克苏的,堪比西湖龙井") == "______的,堪比____"


def test_numbers_and_latin_words_are_glued():
    source = read_source("", "重4.5斤的Pro款")
    cut = "".join(
        c + ("" if glued else "/") for c, glued in zip(source.text, source.glued, strict=True)
    )
    assert cut == "|/重/4.5斤/的/Pro/款/"


@pytest.mark.parametrize("at", [0, len(STORY) // 2, len(STORY)])
def test_the_product_is_found_anywhere_in_a_long_text(at):
    text = read_source("", f"{STORY[:at]}。{PRODUCT}{STORY[at:]}").text
    assert "青川黑木耳,朵小肉厚,泡发后脆嫩,凉拌好吃" in text
    assert "大会" not in text


def test_a_long_text_without_punctuation_still_gives_its_product():
    assert "黑木耳" in read_source("", "".join(filter(str.isalnum, STORY + PRODUCT))).text


def test_spans_point_into_the_uncleaned_text():
    raw = {
        "name": "🍑陽山水蜜桃",
        "description": "<p>别家皮薄是假的。我们的</p><b>皮薄</b>，单果２５０克",
    }
    spans = read_source(**raw).spans("阳山水蜜桃 皮薄 单果250克")
    assert [raw[s.field][s.start : s.end] for s in spans] == ["陽山水蜜桃", "皮薄", "单果２５０克"]
    assert spans[1].start == raw["description"].rindex("皮薄")


PIECES = [
    *"不没无比像仿的是最甜苹果一斤5.、，。?:|“ <>İ🍑\n",
    "别家",
    "去年",
    "我们",
    "有机",
    "否",
    "吗",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, texts, st.sampled_from([1, 30]), texts)
def test_any_text_can_be_read_checked_and_traced(name, description, times, line):
    raw = {"name": name, "description": description * times}
    source = read_source(**raw)
    assert len(source.text) == len(source.blocked) == len(source.glued) <= 256
    assert source.text.count("|") == 1
    assert all(fault.message for fault in check_copy(source, line, line).faults)
    assert all(0 <= s.start < s.end <= len(raw[s.field]) for s in source.spans(line + description))


@pytest.mark.parametrize(
    ("description", "code"),
    [
        (" \n", "empty_description"),
        ("Sweet apples", "not_chinese"),
        ("とてもおいしい青森のりんご", "not_chinese"),
        ("甜" * 20_001, "too_long"),
    ],
    ids=["empty", "english", "japanese", "long"],
)
def test_unusable_input_is_refused(description, code):
    with pytest.raises(InputError) as refusal:
        validate("", description)
    assert refusal.value.code == code


def test_validating_loads_no_dictionary():
    code = (
        "import sys, mmsum.rules.check; from mmsum.rules.intake import validate;"
        "validate('', '\\u751c' * 20000); assert not {'rjieba', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("home", "chat"), [("后来还是回了鄯善", 30), ("俺家在山东泗水", 400)])
def test_a_long_text_keeps_the_place_told_long_before_the_product(home, chat):
    talk = "，".join(f"第{n}天又说了一些闲话" for n in range(chat))

    text = read_source("", f"{home}。{talk}。葡萄干粒大肉厚，香甜软糯，不加糖。").text

    assert home in text
    assert "葡萄干粒大肉厚,香甜软糯" in text


def test_a_long_name_without_a_description_is_read():
    assert read_source("苹果" * 200, "。").text.startswith("苹果")
