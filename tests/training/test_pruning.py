from dataclasses import replace

import torch

from mmsum.model import inputs
from mmsum.training.pruning import prune
from tests import tiny


@torch.no_grad()
def test_an_idle_layer_and_a_copied_neuron_are_cut_at_no_loss():
    large = tiny.network(bert_layers=3, bert_heads=1, bert_inner=4)
    first, idle, last = large.encoder.bert.layers
    for parameter in (*idle.merge.parameters(), *idle.down.parameters()):
        parameter.zero_()
    for layer in (first, last):
        layer.up.weight[3], layer.up.bias[3] = layer.up.weight[2], layer.up.bias[2]
        layer.down.weight[:, 3] = 0.3 * layer.down.weight[:, 2]
    texts = inputs.texts(large.vocabulary, [row.text for row in tiny.ROWS], [tiny.NO_PHOTO] * 4)

    small = prune(large, replace(large.shape, bert_layers=2, bert_inner=3), texts)

    ours, theirs = (model.encoder(texts).bert_states for model in (small, large))
    torch.testing.assert_close(ours, theirs, atol=0.02, rtol=0)
