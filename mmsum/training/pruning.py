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
    depths = torch.tensor(changes).topk(shape.bert_layers).indices.sort().values.tolist()
    for layer, model in zip(small.encoder.bert.layers, (layers[i] for i in depths), strict=True):
        channels, merge = _slimmed(model.merge, seen[model.merge][0], shape.bert_heads, HEAD_SIZE)
        neurons, down = _slimmed(model.down, seen[model.down][0], shape.bert_inner, 1)
        qkv = torch.cat([channels + part * model.merge.in_features for part in range(3)])
        parts = {
            "qkv": (model.qkv.weight[qkv], model.qkv.bias[qkv]),
            "merge": merge,
            "up": (model.up.weight[neurons], model.up.bias[neurons]),
            "down": down,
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


def _slimmed(
    linear: nn.Linear, given: Tensor, count: int, size: int
) -> tuple[Tensor, tuple[Tensor, Tensor]]:
    """The inputs to keep, `count` groups of `size`, and their weight and bias.

    Optimal Brain Surgeon (Hassibi and Stork, 1993): the group that the others can best stand in
    for goes first, and their weights take over its work.
    """
    spread, weight = given.T.double().cov(), linear.weight.double()
    spread.diagonal().add_(RIDGE * spread.diagonal().mean())
    inverse = spread.inverse()
    groups = torch.arange(len(spread), device=spread.device).view(-1, size)  # [G, size]
    while len(groups) > count:
        own = inverse[groups[:, :, None], groups[:, None]].inverse()  # [G, size, size]
        columns = weight.T[groups]  # [G, size, outputs]
        least = (own @ columns * columns).sum((1, 2)).argmin()
        gone = groups[least]
        takeover = own[least] @ inverse[gone]
        weight.addmm_(weight[:, gone], takeover, alpha=-1)
        inverse.addmm_(inverse[:, gone], takeover, alpha=-1)
        groups = groups[groups[:, 0] != gone[0]]
    kept, mean = groups.flatten(), given.mean(0)
    weight = weight[:, kept].float()
    return kept, (weight, linear(mean) - weight @ mean[kept])
