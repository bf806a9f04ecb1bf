import pytest
import torch
from typer.testing import CliRunner

from mmsum import InputError
from mmsum.cli import app
from mmsum.model.bundle import load_bundle, save_bundle
from mmsum.training.averaging import average_bundles
from tests import tiny


def test_each_weight_is_the_mean_of_the_stages(tmp_path):
    for name, bias in (("a", 1.0), ("b", 3.0)):
        model = tiny.network()
        torch.nn.init.constant_(model.tagger.bias, bias)
        save_bundle(tmp_path / name, model)
    a, b, mean = (str(tmp_path / name) for name in ("a", "b", "mean"))

    done, refused = (CliRunner().invoke(app, ["average", a, b, "--output", to]) for to in (mean, b))

    assert (done.exit_code, refused.exit_code) == (0, 2)
    assert load_bundle(tmp_path / "mean").network.tagger.bias.tolist() == [2.0] * 3


def test_unlike_models_are_refused(tmp_path):
    save_bundle(tmp_path / "a", tiny.network())
    save_bundle(tmp_path / "b", tiny.network(written="香脆"))

    with pytest.raises(InputError, match="differ"):
        average_bundles([tmp_path / "a", tmp_path / "b"], tmp_path / "mean")
