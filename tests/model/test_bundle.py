import json

import pytest
import torch

from mmsum import InputError
from mmsum.model import MANIFEST, WEIGHTS
from mmsum.model.bundle import load_bundle, save_bundle
from tests import tiny


def test_a_saved_model_comes_back_the_same(tmp_path):
    model = tiny.network(hidden=64, photo_nouns=("苹果",), fusion="concat")
    save_bundle(tmp_path, model, "abc")

    bundle = load_bundle(tmp_path)

    assert (bundle.network.shape, bundle.network.vocabulary) == (model.shape, model.vocabulary)
    assert bundle.backbone_fingerprint == "abc"
    torch.testing.assert_close(bundle.network.state_dict(), model.state_dict(), atol=1e-3, rtol=0)


def test_a_later_format_is_refused_by_name(tmp_path):
    save_bundle(tmp_path, tiny.network())
    manifest = json.loads((tmp_path / MANIFEST).read_text("utf-8"))
    (tmp_path / MANIFEST).write_text(json.dumps(manifest | {"format": 99}))

    with pytest.raises(InputError, match="format 99"):
        load_bundle(tmp_path)


def test_missing_or_cut_weights_are_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="no readable model"):
        load_bundle(tmp_path)
    save_bundle(tmp_path, tiny.network())
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:500])
    with pytest.raises(InputError, match="no readable model"):
        load_bundle(tmp_path)


def test_weights_of_another_shape_are_a_clear_error(tmp_path):
    save_bundle(tmp_path / "blind", tiny.network(backbone=""))
    save_bundle(tmp_path, tiny.network())
    (tmp_path / "blind" / WEIGHTS).replace(tmp_path / WEIGHTS)

    with pytest.raises(InputError, match=r"lack encoder\.sight"):
        load_bundle(tmp_path)
