from dataclasses import replace

import pytest
import torch
import transformers
from PIL import Image
from safetensors.torch import load_file
from torchvision.models import resnet101

from mmsum import Copywriter, InputError, Product
from mmsum.model import WEIGHTS, inputs
from mmsum.model.bundle import load_bundle
from mmsum.model.shape import Shape
from mmsum.model.vocabulary import MARKS
from mmsum.training import loop
from mmsum.training.pointer import Start, _fresh, train_pointer
from tests import tiny

SHAPE = Shape(**tiny.SMALL | {"dropout": 0.2})


def train(folder, rows=tiny.ROWS, shape=SHAPE, schedule=tiny.QUICK, start=Start()):
    return train_pointer(rows, tiny.ROWS[:2], folder, shape, schedule, start, "cpu")


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    whole = train(tmp_path / "whole")

    def interrupt(history, path):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "_plot", interrupt)
        train(tmp_path / "cut")
    resumed = train(tmp_path / "cut", schedule=replace(tiny.QUICK, resume=True))

    assert resumed == whole
    assert (tmp_path / "cut" / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()
    assert Image.open(tmp_path / "cut" / loop.PLOT).format == "PNG"
    with pytest.raises(InputError, match="other epochs"):
        train(tmp_path / "cut", schedule=replace(tiny.QUICK, resume=True, epochs=9))


def test_training_stops_once_the_dev_loss_no_longer_falls(tmp_path):
    history = train(tmp_path, schedule=replace(tiny.QUICK, epochs=30, rate=0, patience=2))

    assert len(history) == 3


def test_rows_without_copy_are_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="No training row"):
        train(tmp_path, [replace(row, title=None) for row in tiny.ROWS])


def test_a_bundle_records_resnet101_and_serves_only_those_weights(tmp_path, monkeypatch):
    torch.manual_seed(0)
    state, own, other = resnet101().state_dict(), tmp_path / "own.pth", tmp_path / "other.pth"
    torch.save(state, own)
    torch.save(state | {"conv1.weight": -state["conv1.weight"]}, other)
    Image.new("RGB", (64, 64), "red").save(photo := tmp_path / "red.jpg")
    rows = [replace(row, photos=(str(photo),)) for row in tiny.ROWS]
    train(tmp_path / "model", rows, start=Start(backbone_weights=own))

    def notes(weights):
        monkeypatch.setenv("MMSUM_BACKBONE_WEIGHTS", str(weights))
        writer = Copywriter(model=tmp_path / "model", device="cpu")
        [result] = writer.write([Product(rows[0].description, photos=(photo,))])
        return [note.code for note in result.notes]

    assert load_bundle(tmp_path / "model").network.shape.backbone == "resnet101"
    assert notes(own) == []
    assert notes(other) == notes(tmp_path / "missing.pth") == ["photos_unused"]


@pytest.fixture
def bert_folder(tmp_path):
    tokens = [*MARKS, *sorted(set("".join(row.description for row in tiny.ROWS)))]
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=128,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    (tmp_path / "bert" / "vocab.txt").write_text("\n".join(tokens), "utf-8")
    return tmp_path / "bert"


def test_pretrained_layers_compute_what_bert_does(bert_folder):
    model = _fresh(replace(SHAPE, bert_layers=2), tiny.ROWS, str(bert_folder)).eval()
    tokens = (bert_folder / "vocab.txt").read_text("utf-8").split("\n")
    ids = torch.tensor([[tokens.index(token) for token in ("[CLS]", *"静宁的苹果", "[SEP]")]])

    ours = model.encoder(inputs.texts(model.vocabulary, ["静宁的苹果"], [tiny.NO_PHOTO]))

    theirs = transformers.BertModel.from_pretrained(bert_folder)(ids).last_hidden_state
    torch.testing.assert_close(ours.bert_states, theirs[0], atol=1e-4, rtol=0)


def test_a_student_is_pruned_from_its_teacher_and_learns(tmp_path, bert_folder):
    teacher, student = tmp_path / "teacher", tmp_path / "student"
    train(teacher, shape=replace(SHAPE, bert_layers=2), start=Start(str(bert_folder)))
    small = replace(SHAPE, bert_layers=1, bert_heads=1, bert_inner=16)

    history = train(student, shape=small, start=Start(teacher=teacher))

    weights = load_file(student / WEIGHTS)
    assert weights["encoder.bert.layers.0.qkv.weight"].shape == (3 * 64, 128)
    assert weights["encoder.bert.layers.0.up.weight"].shape == (16, 128)
    assert "encoder.bert.layers.1.up.weight" not in weights
    assert history[-1][0] < history[0][0]


def test_a_model_keeps_its_phrasebook_and_adds_to_it(tmp_path, bert_folder):
    verdicts = {"phrase": {"甜多": "broken", "打蜡": "false", "很甜": [1.0, 0, 0, 0]}}
    rows = [replace(row, verdicts=verdicts) for row in tiny.ROWS[:2]]
    first, second = tmp_path / "first", tmp_path / "second"
    train(first, rows, replace(SHAPE, bert_layers=1), start=Start(str(bert_folder)))

    train(second, tiny.ROWS[2:], start=Start(bundle=first))

    book = load_bundle(second).phrasebook
    lines = ("不打蜡", "久炖不烂", "甜多", "打蜡", "很甜")
    assert [book.standing(inputs.Role.PHRASE, line) for line in lines] == [1, 1, -1, 0, 0]


def test_a_model_without_bert_layers_gets_no_judge(tmp_path):
    train(tmp_path, [replace(row, verdicts={"phrase": {"甜多": "broken"}}) for row in tiny.ROWS])

    assert not load_bundle(tmp_path).network.shape.judge
