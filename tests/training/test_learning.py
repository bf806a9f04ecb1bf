import pytest
import torch

from mmsum.model.inputs import Role
from mmsum.model.shape import POOL5
from mmsum.training.objective import PointerTask
from mmsum.training.rows import Row
from tests import tiny


@pytest.fixture(scope="module")
def overfitted():
    return tiny.taught(tiny.network(), tiny.ROWS, steps=80)


def test_a_tiny_model_overfits_a_tiny_set(overfitted):
    found = tiny.written(overfitted, [row.description for row in tiny.ROWS])

    for row, lines in zip(tiny.ROWS, found, strict=True):
        assert tiny.best(lines) == row.title
        phrases = [line.text for line in lines if line.role == Role.PHRASE]
        assert set(phrases[:2]) == set(row.subtitle.split())


def test_a_character_never_seen_is_copied(overfitted):
    assert "藠" not in overfitted.vocabulary.read + overfitted.vocabulary.written

    [lines] = tiny.written(overfitted, ["东宁的藠头，朵小肉厚，凉拌爽脆。"])

    assert tiny.best(lines) == "东宁藠头"


@pytest.mark.parametrize("fusion", ["hierarchical", "flat", "concat"])
def test_the_photo_alone_can_decide_the_title(fusion):
    model = tiny.network("苹果木耳", fusion=fusion)
    text, nouns = "静宁的，清甜多汁。", ("苹果", "木耳")
    looks = dict(zip(nouns, (torch.rand(2, POOL5) > 0.9).float(), strict=True))
    rows = [Row(noun, "", text, (noun,), f"静宁{noun}", "清甜多汁") for noun in nouns]
    tiny.taught(model, rows, steps=300, pool5=looks, rate=3e-3)

    new_photos = [(looks[noun] * torch.rand(POOL5))[None] for noun in nouns]
    found = tiny.written(model, [text, text], new_photos)

    assert [tiny.best(lines) for lines in found] == ["静宁苹果", "静宁木耳"]


def test_the_judge_learns_its_verdicts():
    verdicts = {"phrase": {"不打蜡": "usable", "打蜡": "false", "甜多": "broken"}}
    row = Row("1", "", tiny.ROWS[0].description, verdicts=verdicts)
    model = tiny.network(bert_layers=1, bert_heads=1, bert_inner=16, judge=True)
    batch = PointerTask(tiny.taught(model, [row], steps=30), {}).collate([row], None)

    logits = model.judge(model.encoder(batch.texts), batch.claims)

    assert logits.argmax(-1).tolist() == [0, 3, 1]


@pytest.mark.parametrize("bias", [-1e4, 1e4])
def test_the_loss_stays_finite_when_p_gen_saturates(bias):
    model = tiny.network()
    model.decoder.p_gen.bias.data.fill_(bias)
    task = PointerTask(model, {})

    loss = task.loss(task.collate(tiny.ROWS, None), 1.0)
    loss.backward()

    assert loss.isfinite()
    assert all(p.grad.isfinite().all() for p in model.parameters() if p.grad is not None)
