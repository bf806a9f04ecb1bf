import pytest
import torch

from mmsum.model import inputs
from mmsum.model.shape import POOL5
from mmsum.training.photo_nouns import fit_photo_nouns
from mmsum.training.rows import Row
from tests import tiny

NOUNS = ("苹果", "木耳", "粉条")
TEXTS = ("清甜多汁", "凉拌爽脆", "久炖不烂")
LOOKS = (torch.rand(4, POOL5, generator=torch.Generator().manual_seed(0)) > 0.9).float()
APPLE, FUNGUS, NOODLES, OTHER = LOOKS


@pytest.fixture(scope="module")
def model():
    model = tiny.network(photo_nouns=NOUNS)
    rows = [Row(noun, photos=(noun,), kind=noun) for noun in NOUNS]
    rows += [Row(text, "", noun + text, kind=noun) for noun, text in zip(NOUNS, TEXTS, strict=True)]
    rows.append(Row("other", "", "武鸣的沃柑", ("沃柑",), "武鸣沃柑"))
    fit_photo_nouns(model, rows, dict(zip((*NOUNS, "沃柑"), LOOKS, strict=True)))
    return model


def seen(model, photo, text):
    texts = inputs.texts(model.vocabulary, [text], [photo[None]])
    chances = model.encoder.sight.nouns(texts.photos, texts.chars)[0, 0]
    return (*NOUNS, None)[chances.argmax()]


def test_the_text_settles_a_doubtful_photo(model):
    assert [seen(model, APPLE + FUNGUS, text) for text in TEXTS[:2]] == ["苹果", "木耳"]


@pytest.mark.parametrize("text", TEXTS)
def test_the_text_cannot_name_what_the_photo_does_not_show(model, text):
    assert seen(model, OTHER, text) is None
    assert seen(model, NOODLES, text) != "苹果"
