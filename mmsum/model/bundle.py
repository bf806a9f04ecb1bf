"""A saved model: a folder with `model.json` and `weights.safetensors`."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from mmsum.errors import InputError
from mmsum.model import MANIFEST, WEIGHTS
from mmsum.model.int8 import quantise
from mmsum.model.network import Network
from mmsum.model.phrasebook import Phrasebook
from mmsum.model.shape import Shape
from mmsum.model.vocabulary import Vocabulary

FORMAT = 1
SCALE, PHRASEBOOK = ".scale", "phrasebook"
LARGE = 100_000  # matrices with more entries than this are stored as integers


@dataclass(frozen=True)
class Bundle:
    network: Network
    digest: str  # of the weights
    backbone_fingerprint: str  # of the ResNet weights that it was trained on
    phrasebook: Phrasebook | None  # a model with a judge has one


def save_bundle(
    folder: Path,
    network: Network,
    backbone_fingerprint: str = "",
    phrasebook: Phrasebook | None = None,
) -> None:
    tensors = (
        {PHRASEBOOK: torch.frombuffer(phrasebook.bits, dtype=torch.uint8)} if phrasebook else {}
    )
    for name, tensor in network.state_dict().items():
        tensor = tensor.cpu()
        if tensor.numel() > LARGE:
            tensors[name], tensors[name + SCALE] = quantise(tensor)
        else:
            tensors[name] = tensor.clone()
    manifest = {
        "format": FORMAT,
        "shape": asdict(network.shape),
        "vocabulary": {"read": network.vocabulary.read, "written": network.vocabulary.written},
        "backbone_fingerprint": backbone_fingerprint,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(save(tensors))
    (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=1), "utf-8")


def load_bundle(folder: Path) -> Bundle:
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        stored = (folder / WEIGHTS).read_bytes()
        tensors = load(stored)
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError("bad_model", f"{folder} holds no readable model: {error}") from error
    if manifest.get("format") != FORMAT:
        raise InputError(
            "bad_model",
            f"The model in {folder} has format {manifest.get('format')}; "
            f"this version of mmsum reads format {FORMAT}.",
        )
    shape = {k: tuple(v) if isinstance(v, list) else v for k, v in manifest["shape"].items()}
    network = Network(Shape(**shape), Vocabulary(**manifest["vocabulary"]))  # type: ignore[arg-type]
    needed = {*network.state_dict(), *([PHRASEBOOK] if network.shape.judge else [])}
    if missing := needed - tensors.keys():
        raise InputError("bad_model", f"The weights in {folder} lack {min(missing)}.")
    network.load_state_dict(
        {name: tensors[name] * tensors.get(name + SCALE, 1.0) for name in network.state_dict()}
    )
    digest = hashlib.sha256(stored).hexdigest()[:12]
    book = Phrasebook(bytearray(tensors[PHRASEBOOK].numpy())) if PHRASEBOOK in tensors else None
    return Bundle(network.eval(), digest, manifest["backbone_fingerprint"], book)
