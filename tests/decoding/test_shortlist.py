import pytest

from mmsum import Product
from mmsum.copywriter import brief_for
from mmsum.decoding.reading import Proposal
from mmsum.decoding.shortlist import Shortlist
from mmsum.model.inputs import Role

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
