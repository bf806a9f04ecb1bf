"""Eight-bit weights: a quarter of the size on disk, and several times the speed on a CPU."""

import torch
from torch import Tensor, nn

from mmsum.model.encoder import Encoder

LARGEST = 127
ZERO = 128  # oneDNN's quick kernels take unsigned inputs only
ROWS = 16  # it compiles a kernel for each number of rows, so they come in steps


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Integers, and the scale [rows, 1] that turns each row back."""
    scale = _scale(matrix)
    return matrix.div(scale).round_().to(torch.int8), scale


class Int8Linear(nn.Module):
    """Scales each row of its input by itself, so that no row's result depends on another."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = quantise(linear.weight.detach())
        packed = torch.ops.onednn.qlinear_prepack(weight, None)
        self.weight = (packed, scale[:, 0], torch.zeros(len(weight), dtype=torch.long))
        self.bias, self.middle = linear.bias.detach(), torch.tensor(ZERO + 0.5)

    def forward(self, x: Tensor) -> Tensor:
        scale = _scale(x)
        whole = x.new_empty(len(x) + -len(x) % ROWS, x.shape[1], dtype=torch.uint8)
        whole[: len(x)] = torch.addcmul(self.middle, x, scale.reciprocal())  # truncating rounds it
        product = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, ZERO, *self.weight, None, 1.0, 0, torch.float32, "none", [], ""
        )[: len(x)]
        return torch.addcmul(self.bias, product, scale, out=product)


def _scale(matrix: Tensor) -> Tensor:
    return matrix.abs().amax(-1, keepdim=True).clamp_(min=1e-12).div_(LARGEST)


def speed_up(encoder: Encoder) -> None:
    """For inference on a CPU. Without VNNI, torch's integer product is slower than floats."""
    encoder.bert.one_at_a_time = True
    if torch.cpu.get_capabilities().get("avx512_vnni") and encoder.bert.layers:
        encoder.narrow = Int8Linear(encoder.narrow)  # type: ignore[assignment]
        for layer in encoder.bert.layers:
            for name, child in layer.named_children():
                if isinstance(child, nn.Linear):
                    setattr(layer, name, Int8Linear(child))
