"""The mean of stages of one training, which overfits less than the last (Izmailov et al., 2018)."""

from collections.abc import Sequence
from pathlib import Path

from mmsum.errors import InputError
from mmsum.model.bundle import load_bundle, save_bundle


def average_bundles(stages: Sequence[Path], folder: Path) -> None:
    """The phrasebook is the last stage's, which holds the earlier ones."""
    bundles = [load_bundle(stage) for stage in stages]
    last = bundles[-1]
    kinds = {(b.network.shape, b.network.vocabulary, b.backbone_fingerprint) for b in bundles}
    if len(kinds) > 1:
        raise InputError("bad_model", "These models differ in shape, vocabulary or backbone.")
    states = [bundle.network.state_dict() for bundle in bundles]
    last.network.load_state_dict(
        {name: sum(state[name] for state in states) / len(states) for name in states[0]}
    )
    save_bundle(folder, last.network, last.backbone_fingerprint, last.phrasebook)
