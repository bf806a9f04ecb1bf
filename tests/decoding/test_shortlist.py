import pytest

from mmsum import Product
from mmsum.copywriter import brief_for
from mmsum.decoding.reading import Proposal
from mmsum.decoding.shortlist import Shortlist
from mmsum.model.inputs import Role
from mmsum.model.phrasebook import Phrasebook

BRIEF = brief_for(Product("山东金乡的，肉厚实，炒熟香甜。"))
ONION, UNKNOWN = {"洋葱": 0.9, "苹果": 0.01}, {"洋葱": 0.1, "苹果": 0.1}


def titles(texts, nouns):
    kept = Shortlist(BRIEF, [Proposal(Role.TITLE, text, 0.3) for text in texts], nouns).lines
    return [(line.text, line.photo_noun, line.photo_probability) for line in kept]


@pytest.mark.parametrize("written", [["金乡洋葱"], ["金乡洋子"], ["金乡苹果", "金乡洋葱"]])
def test_a_noun_that_the_text_lacks_is_the_one_that_the_photo_shows(written):
    assert titles(written, ONION) == [("金乡洋葱", "洋葱", 0.9)]


@pytest.mark.parametrize("nouns", [UNKNOWN, {}])
def test_an_unknown_or_missing_photo_supplies_no_noun(nouns):
    assert titles(["金乡洋葱", "金乡苹果"], nouns) == []


def test_a_noun_that_the_photo_does_not_show_is_replaced():
    assert titles(["金乡苹果"], ONION) == [("金乡洋葱", "洋葱", 0.9)]


def test_a_photo_does_not_overrule_another_name_for_what_the_text_says():
    brief, title = (
        brief_for(Product("定西的洋芋，又面又香。")),
        Proposal(Role.TITLE, "定西土豆", 0.3),
    )

    [line] = Shortlist(brief, [title], {"梨": 0.6, "土豆": 0.1}).lines

    assert (line.text, line.photo_noun) == ("定西土豆", "")


@pytest.mark.parametrize(("title", "kept"), [("塘栖枇杷", "塘栖枇杷"), ("塘栖白沙", "")])
def test_an_empty_title_stands_unless_a_likely_one_names_known_goods(title, kept):
    proposals = [Proposal(Role.TITLE, "", 0.6), Proposal(Role.TITLE, title, 0.3)]

    [line] = Shortlist(brief_for(Product("枇杷，塘栖白沙，汁多。")), proposals, {}).lines

    assert line.text == kept


PEARS = "砀山的梨，皮薄核小，清甜多汁，果园直采，树上成熟，入口化渣，个头匀称，果肉雪白。"
POINTS = PEARS.strip("。").split("，")[1:]


def judged(verdict):
    """A shortlist after its first round, in which every phrase got this verdict."""
    proposals = [Proposal(Role.TITLE, text, 0.4) for text in ("砀山梨", "砀山的梨")]
    proposals += [Proposal(Role.PHRASE, text, 0.3 / 2**i) for i, text in enumerate(POINTS)]
    book = Phrasebook()
    book.learn((line.role, line.text, True) for line in proposals)
    shortlist = Shortlist(brief_for(Product(PEARS)), proposals, {}, book)
    for line in shortlist.lines:
        line.verdicts = [0.99 if line.role == Role.TITLE else verdict]
    return shortlist


def test_more_lines_are_judged_only_where_they_could_win():
    assert judged(0.995).add_rivals() == []
    assert [line.text for line in judged(0.05).add_rivals()] == POINTS[4:]


def test_the_first_round_spends_no_place_on_a_point_made_twice():
    texts = ["皮薄核小", "皮薄", "核小", *POINTS[1:4]]
    proposals = [Proposal(Role.PHRASE, text, 0.3 - i / 30) for i, text in enumerate(texts)]

    assert [
        line.text for line in Shortlist(brief_for(Product(PEARS)), proposals, {}).lines
    ] == POINTS[:4]
