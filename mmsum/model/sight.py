"""What the model makes of a photo's pool5 features."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mmsum.model.shape import POOL5, Shape
from mmsum.model.vocabulary import MARKS

FEATURE_DROPOUT = 0.5
MOST_HINT = 4  # how many times likelier the text can make a noun than the photo alone does


def direction(pool5: Tensor) -> Tensor:
    """Unit vectors. The root evens out the few channels that would otherwise dominate."""
    return F.normalize(pool5.float().clamp(min=0).sqrt(), dim=-1)


class Sight(nn.Module):
    """One state a photo: its projected features, and the noun that it seems to show."""

    def __init__(self, shape: Shape, characters: int) -> None:
        super().__init__()
        kinds = len(shape.photo_nouns) + 1  # the last is "something else"
        self.project = nn.Sequential(nn.Dropout(FEATURE_DROPOUT), nn.Linear(POOL5, shape.hidden))
        # Both classifiers are fitted before training.
        self.classify = nn.Linear(POOL5, kinds).requires_grad_(False)
        self.hint = nn.Linear(characters, kinds).requires_grad_(False)
        self.embed = nn.Linear(kinds, shape.hidden, bias=False)
        nn.init.normal_(self.embed.weight)

    def nouns(self, pool5: Tensor, chars: Tensor) -> Tensor:
        """Probabilities [B, P, nouns + 1] for photos [B, P, POOL5] and their texts [B, S].

        The text chooses among the nouns that a photo could show: what is stewed until floury is a
        potato, not a pear. It cannot make an unknown thing known.
        """
        seen = self.classify(direction(pool5)).float().softmax(-1)[..., :-1]
        both = seen * self.hint(self.bag(chars)).float().softmax(-1)[:, None, :-1]
        shared = F.normalize(both, 1, -1) * seen.sum(-1, keepdim=True)
        known = torch.minimum(shared, MOST_HINT * seen)
        return torch.cat([known, 1 - known.sum(-1, keepdim=True)], -1)

    def bag(self, chars: Tensor) -> Tensor:
        """Which characters each text has, as unit vectors [B, characters]."""
        bag = self.hint.weight.new_zeros(len(chars), self.hint.in_features).scatter_(1, chars, 1)
        bag[:, : len(MARKS)] = 0
        return F.normalize(bag)

    def forward(self, pool5: Tensor, chars: Tensor) -> Tensor:
        return (self.project(direction(pool5)) + self.embed(self.nouns(pool5, chars))).tanh()
