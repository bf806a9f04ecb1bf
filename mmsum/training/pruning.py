"""Starts a small network from a large one, keeping the layers, heads and neurons that do most."""

from collections import OrderedDict

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.bert import Layer
from mmsum.model.inputs import Texts
from mmsum.model.network import Network
from mmsum.model.shape import HEAD_SIZE, Shape

LAYERS = "encoder.bert.layers."
RIDGE = 0.01  # of the inputs' mean variance, so that a small sample still gives a sane fit


@torch.no_grad()
def prune(large: Network, shape: Shape, sample: Texts) -> Network:
    small = Network(shape, large.vocabulary).to(large.device)
    shared = OrderedDict((k, v) for k, v in large.state_dict().items() if not k.startswith(LAYERS))
    small.load_state_dict(shared, strict=False)
    layers = [layer for layer in large.encoder.bert.layers if isinstance(layer, Layer)]
    seen = _activations(large, layers, sample)
    changes = [1 - F.cosine_similarity(*seen[layer]).mean().item() for layer in layers]
    depths = _strongest(torch.tensor(changes), shape.bert_layers).tolist()
    for layer, model in zip(small.encoder.bert.layers, (layers[i] for i in depths), strict=True):
        heard, fired = seen[model.merge][0], seen[model.down][0]
        heads = _strongest(
            _effects(model.merge, heard).view(-1, HEAD_SIZE).sum(1), shape.bert_heads
        )
        channels = (heads[:, None] * HEAD_SIZE + torch.arange(HEAD_SIZE).to(heads)).flatten()
        qkv = torch.cat([channels + part * model.merge.in_features for part in range(3)])
        neurons = _strongest(_effects(model.down, fired), shape.bert_inner)
        parts = {
            "qkv": (model.qkv.weight[qkv], model.qkv.bias[qkv]),
            "merge": _refitted(model.merge, heard, channels),
            "up": (model.up.weight[neurons], model.up.bias[neurons]),
            "down": _refitted(model.down, fired, neurons),
        }
        state = model.state_dict()
        for name, (weight, bias) in parts.items():
            state |= {f"{name}.weight": weight, f"{name}.bias": bias}
        layer.load_state_dict(state)
    return small


def _activations(
    network: Network, layers: list[Layer], sample: Texts
) -> dict[nn.Module, tuple[Tensor, Tensor]]:
    """What each layer, and each linear map that loses inputs, takes and gives on real text."""
    seen: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def note(module: nn.Module, given: tuple[Tensor, ...], result: Tensor) -> None:
        seen[module] = (given[0], result)

    modules = [module for layer in layers for module in (layer, layer.merge, layer.down)]
    hooks = [module.register_forward_hook(note) for module in modules]
    network.encoder(sample)
    for hook in hooks:
        hook.remove()
    return seen


def _strongest(effects: Tensor, count: int) -> Tensor:
    return effects.topk(count).indices.sort().values


def _effects(linear: nn.Linear, given: Tensor) -> Tensor:
    """How much each input moves the output."""
    return given.std(0) * linear.weight.norm(dim=0)


def _refitted(linear: nn.Linear, given: Tensor, kept: Tensor) -> tuple[Tensor, Tensor]:
    """Weight and bias with which the kept inputs stand in for the others, by least squares."""
    mean, spread = given.mean(0), given.T.cov()
    lost = linear.weight.index_fill(1, kept, 0)
    ridge = RIDGE * spread.diagonal().mean() * torch.eye(len(kept), device=kept.device)
    stand_in = torch.linalg.solve(spread[kept][:, kept] + ridge, spread[kept] @ lost.T).T
    weight = linear.weight[:, kept] + stand_in
    return weight, linear(mean) - weight @ mean[kept]
