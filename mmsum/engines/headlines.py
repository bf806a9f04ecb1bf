"""One-line summaries of plain text, to which no poster rule or width applies."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

from mmsum.engines.extractive.document import Document
from mmsum.engines.extractive.engine import Extractive
from mmsum.engines.protocol import Brief, Engine
from mmsum.errors import InputError
from mmsum.options import LIMITS, Options
from mmsum.rules.source import read_source
from mmsum.text.clauses import clauses
from mmsum.text.clean import clean

BATCH = 64


def headlines(engine: Engine, texts: Sequence[str], length: int) -> list[str]:
    """An extractive method takes clauses up to `length` characters; a trained one ends itself."""
    if isinstance(engine, Extractive):
        documents = (Document.of([text], clauses) for text in texts)
        return ["".join(engine.summarise(document, length=length)) for document in documents]
    if hasattr(engine, "complete"):
        return [best for best, *_ in engine.complete(list(map(clean, texts)))]
    if hasattr(engine, "network"):
        batches = (texts[i : i + BATCH] for i in range(0, len(texts), BATCH))
        return [line for batch in batches for line in _pointed(engine, batch)]
    raise InputError("not_for_plain_text", f"{engine.model_id} writes only poster copy.")


def _pointed(engine: Any, texts: Sequence[str]) -> list[str]:
    import torch

    from mmsum.decoding.reading import Reading
    from mmsum.model.inputs import Role
    from mmsum.model.shape import POOL5

    # A model of plain text knows no phrases, so their search gets no more room than it must.
    options = Options(LIMITS["title_width"][1], LIMITS["subtitle_width"][0])
    briefs = [Brief(read_source("", text), options) for text in texts]
    for brief in briefs:
        brief.source.blocked = [False] * len(brief.source.text)
    # A headline is long and so never likely: compare lines by the character, and give up on none.
    search = replace(engine.search, margin=inf, length_penalty=1.0)
    found = Reading(engine.network, briefs, [torch.zeros(0, POOL5)] * len(briefs)).search(search)
    return [next((p.text for p in own if p.role == Role.TITLE and p.text), "") for own in found]
