"""A network small enough to train inside a test, and the means to look into it."""

import torch

from mmsum import Options, Product
from mmsum.copywriter import brief_for
from mmsum.decoding.beam import Search
from mmsum.decoding.reading import Reading
from mmsum.model import inputs
from mmsum.model.inputs import Role
from mmsum.model.network import Network
from mmsum.model.shape import POOL5, Shape
from mmsum.model.vocabulary import END, Vocabulary
from mmsum.training.loop import Schedule
from mmsum.training.objective import PointerTask
from mmsum.training.rows import Row

SMALL = {"embedding": 32, "hidden": 48, "attention_size": 24, "dropout": 0.0}
NO_PHOTO = torch.zeros(0, POOL5)

ROWS = [
    Row("1", "", "静宁的苹果，清甜多汁，不打蜡。", (), "静宁苹果", "清甜多汁 不打蜡", "苹果"),
    Row("2", "", "东宁的木耳，朵小肉厚，凉拌爽脆。", (), "东宁木耳", "朵小肉厚 凉拌爽脆", "木耳"),
    Row("3", "", "卢龙的粉条，手工漏制，久炖不烂。", (), "卢龙粉条", "手工漏制 久炖不烂", "粉条"),
    Row("4", "", "武鸣的沃柑，皮薄好剥，果肉细嫩。", (), "武鸣沃柑", "皮薄好剥 果肉细嫩", "沃柑"),
]
QUICK = Schedule(epochs=3, batch_size=2, rate=5e-3)


def network(written="清甜", **shape):
    torch.manual_seed(0)
    read = "".join(sorted(set("".join(row.text for row in ROWS))))
    return Network(Shape(**SMALL | shape), Vocabulary(read, written)).eval()


def taught(model, rows, steps, pool5=None, rate=1e-2):
    task = PointerTask(model.train(), pool5 or {})
    batch = task.collate(rows, None)
    optimiser = torch.optim.Adam(model.parameters(), rate)
    for step in range(steps):
        optimiser.zero_grad()
        task.loss(batch, step / steps).backward()
        optimiser.step()
    return model.eval()


def written(model, descriptions, photos=None, search=Search(), options=Options()):
    briefs = [brief_for(Product(text), options) for text in descriptions]
    return Reading(model, briefs, photos or [NO_PHOTO] * len(briefs)).search(search)


def best(proposals, role=Role.TITLE):
    return next(line.text for line in proposals if line.role == role)


def forced(model, sources, line, photos=None, role=Role.TITLE):
    """The decoder's view of one line, for each source."""
    texts = inputs.texts(model.vocabulary, sources, photos or [NO_PHOTO] * len(sources))
    memory = model.decoder.memory(texts, model.encoder(texts))
    lines = torch.tensor([[*model.vocabulary.extended_ids(line, text), END] for text in sources])
    opening = torch.full((len(sources),), inputs.opening(role))
    return model.force(memory, opening, lines), memory
