import pytest
import torch

from mmsum.model import inputs
from mmsum.model.inputs import Role
from mmsum.model.int8 import Int8Linear, speed_up
from tests import tiny

SOURCES = ["|静宁的苹果，不打蜡。", "|东宁的木耳，朵小肉厚，凉拌爽脆。"]
WAXLESS, APPLE, THICK = (Role.PHRASE, "不打蜡"), (Role.TITLE, "静宁苹果"), (Role.PHRASE, "肉厚")


@torch.no_grad()
def verdicts(model, sources, lines):
    texts = inputs.texts(model.vocabulary, sources, [tiny.NO_PHOTO] * len(sources))
    return model.judge(model.encoder(texts), inputs.claims(model.vocabulary, sources, lines))


@pytest.mark.parametrize("fast", [False, True])
def test_a_verdict_depends_on_the_line_and_its_source_alone(fast):
    model = tiny.network(bert_layers=2, bert_heads=1, bert_inner=16, judge=True)
    if fast:
        speed_up(model.encoder)

    together = verdicts(model, [*SOURCES, SOURCES[1]], [[APPLE, WAXLESS], [], [THICK]])

    torch.testing.assert_close(
        together[1:2],
        verdicts(model, SOURCES[:1], [[WAXLESS]]),
        atol=1e-2 if fast else 1e-5,
        rtol=0,
    )
    torch.testing.assert_close(together[2:], verdicts(model, SOURCES[1:], [[THICK]]))
    assert not torch.allclose(together[2:], verdicts(model, SOURCES[:1], [[THICK]]))


@torch.no_grad()
def test_an_integer_layer_is_close_to_its_float_layer():
    torch.manual_seed(0)
    linear, x = torch.nn.Linear(256, 64), torch.randn(20, 256)

    assert (Int8Linear(linear)(x) - linear(x)).norm() / linear(x).norm() < 0.02


def test_the_judge_is_told_where_a_line_cuts_into_a_word():
    source = "|口感清爽，苹果很新鲜"
    lines = [(Role.PHRASE, "口感清爽"), (Role.PHRASE, "果甜")]

    tags = inputs.claims(tiny.network().vocabulary, [source], [lines]).tags[0].tolist()

    sides = [divmod(tag - inputs.COPIED_TAG, len(inputs.EDGES)) for tag in tags]
    assert sides[1] == (inputs.AT_CLAUSE, inputs.JOINED)
    assert sides[4] == (inputs.JOINED, inputs.AT_CLAUSE)
    assert sides[6] == (inputs.IN_WORD, inputs.AT_WORD)
    assert tags[7] == inputs.ADDED_TAG
