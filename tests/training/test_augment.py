import random
from dataclasses import replace

import pytest
import torch
import transformers
from PIL import Image
from typer.testing import CliRunner

from mmsum.cli import app
from mmsum.model.bundle import save_bundle
from mmsum.training.augment.clauses import distract, shuffle
from mmsum.training.augment.related import related
from mmsum.training.augment.unnamed import unname
from mmsum.training.augment.words import swap
from mmsum.training.rows import Row, read_rows, write_rows
from tests import tiny

APPLE = Row(
    "a", "", "烟台的苹果，5斤装，15天内采摘，清甜多汁。", (), "烟台苹果", "5斤装 清甜多汁", "苹果"
)
ORANGE = Row(
    "b", "", "重庆的橙子，9斤装，皮薄好剥，欢迎来玩。", (), "重庆橙子", "9斤装 皮薄好剥", "橙子"
)


@pytest.fixture
def augment(tmp_path):
    def run(rows, *arguments):
        write_rows(tmp_path / "in.jsonl", rows)
        out = tmp_path / "out.jsonl"
        command = ["augment", tmp_path / "in.jsonl", "--output", out, *arguments]
        result = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return read_rows([out])

    return run


def test_words_are_swapped_in_source_and_copy_together():
    made = [row for seed in range(8) for row in swap([APPLE, ORANGE], random.Random(seed))]

    assert {row.title for row in made} - {APPLE.title, ORANGE.title}
    assert "9斤装 清甜多汁" in {row.subtitle for row in made}
    for row in made:
        assert row.description.startswith(f"{row.title[:2]}的{row.title[2:]}，{row.subtitle[:3]}，")
        assert ("15天" in row.description) == (row.id == "a")


def test_shuffling_keeps_every_clause():
    [row] = shuffle([APPLE], random.Random(1))

    assert row.description != APPLE.description
    assert sorted(row.description) == sorted(APPLE.description)


def test_distractors_are_clauses_that_no_copy_used():
    row, _ = distract([APPLE, ORANGE], random.Random(3))

    rest = row.description.replace("欢迎来玩，", "")
    assert rest == APPLE.description != row.description


def test_an_unnamed_row_gets_its_noun_from_the_photo_or_has_no_title():
    photos = [Row(noun, photos=(f"{noun}.jpg",), kind=noun) for noun in ("苹果", "橙子")]
    made = [row for seed in range(20) for row in unname([APPLE, *photos], random.Random(seed))]

    assert not any("苹果" in row.text for row in made)
    assert {(row.title, row.photos) for row in made} == {
        ("烟台苹果", ("苹果.jpg",)),
        ("烟台橙子", ("橙子.jpg",)),
        ("", ()),
    }


def test_a_pair_is_dropped_when_its_copy_no_longer_follows():
    assert related(APPLE)
    assert not related(replace(APPLE, description=ORANGE.description))
    assert not related(replace(APPLE, description=APPLE.description.replace("5斤", "6斤")))


def test_augmented_rows_keep_their_photos_and_leave_out_the_excluded(augment, tmp_path):
    write_rows(tmp_path / "dev.jsonl", [ORANGE])
    rows = [replace(APPLE, photos=("a.jpg",)), ORANGE, replace(ORANGE, id="same text")]

    made = augment(rows, "--method", "shuffle", "--copies", 2, "--exclude", tmp_path / "dev.jsonl")

    assert [(row.title, row.photos) for row in made] == [
        ("烟台苹果", (str(tmp_path / "a.jpg"),))
    ] * 2


def test_self_training_gives_most_weight_to_what_the_model_would_write(augment, tmp_path):
    save_bundle(tmp_path, tiny.taught(tiny.network(backbone=""), tiny.ROWS, steps=60))
    unlabelled = Row("u", "", tiny.ROWS[1].description)

    [row] = augment([unlabelled], "--method", "self-train", "--model", tmp_path, "--device", "cpu")

    assert max(row.weights["title"], key=row.weights["title"].get) == "东宁木耳"
    assert {"朵小肉厚", "凉拌爽脆"} <= set(row.weights["phrase"])


def test_back_translation_keeps_only_rows_that_still_support_their_copy(augment, tmp_path):
    """The translator is a tiny BART that has learnt one sentence."""
    reworded = "清甜多汁的烟台苹果5斤装"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *reworded]
    tokenizer = transformers.BertTokenizer({token: i for i, token in enumerate(tokens)})
    sizes = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    marks = {"pad_token_id": 0, "decoder_start_token_id": 2, "eos_token_id": 3}
    torch.manual_seed(0)
    config = transformers.BartConfig(
        vocab_size=len(tokens), d_model=32, forced_eos_token_id=None, **sizes, **marks
    )
    model, ids = transformers.BartForConditionalGeneration(config), tokenizer(reworded).input_ids
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(60):
        optimiser.zero_grad()
        model(torch.randint(len(tokens), (1, 9)), labels=torch.tensor([ids[1:]])).loss.backward()
        optimiser.step()
    model.save_pretrained(folder := tmp_path / "translator")
    tokenizer.save_pretrained(folder)

    made = augment([APPLE, ORANGE], "--method", "translate", "--translators", folder, folder)

    assert [(row.description.replace(" ", ""), row.title) for row in made] == [
        (reworded, "烟台苹果")
    ]


def test_crops_are_new_photos_of_the_same_noun(augment, tmp_path):
    Image.radial_gradient("L").save(tmp_path / "a.png")
    rows = [Row("a", photos=("a.png",), kind="苹果"), replace(ORANGE, photos=("missing.jpg",))]

    made = augment(rows, "--method", "crop", "--copies", 3)

    assert [(row.kind, row.named_by_photo) for row in made] == [("苹果", True)] * 3
    assert len({row.photos for row in made}) == 3
    assert all(100 < Image.open(row.photos[0]).width < 256 for row in made)
