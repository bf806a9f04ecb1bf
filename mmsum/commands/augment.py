"""`mmsum augment`."""

import random
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

Method = Literal["swap", "shuffle", "distract", "unname", "crop", "translate", "self-train"]
RANDOM = {
    "swap": "words:swap",
    "shuffle": "clauses:shuffle",
    "distract": "clauses:distract",
    "unname": "unnamed:unname",
    "crop": "crops:crop",
}
NEED_BARE_PHOTOS = ("unname", "crop")  # rows that are only a photo and its noun


def augment(
    rows: Annotated[list[Path], Argument(help="Training rows. Rows with one id are merged.")],
    method: Annotated[Method, Option(help="How to make the new rows.")],
    output: Annotated[Path, Option(help="The JSONL file for the new rows.")],
    exclude: Annotated[list[Path] | None, Option(help="Rows to leave out: dev and test.")] = None,
    copies: Annotated[int, Option(min=1, help="New rows from each, for the random methods.")] = 1,
    seed: int = 1,
    translators: Annotated[
        tuple[str, str] | None, Option(help="For translate: models out of and into Chinese.")
    ] = None,
    model: Annotated[Path | None, Option(help="For self-train; else the shipped model.")] = None,
    photo_cache: Annotated[Path | None, Option(help="For self-train: cached features.")] = None,
    device: Annotated[str | None, Option(help="cpu or cuda; the GPU if there is one.")] = None,
) -> None:
    """Make more training rows from those that there are."""
    from mmsum.training.augment.related import related
    from mmsum.training.rows import read_rows, without, write_rows

    if output.exists() and any(map(output.samefile, [*rows, *(exclude or [])])):
        raise BadParameter("The output would overwrite an input.", param_hint="--output")
    given = without(read_rows(rows), read_rows(exclude or []))
    if method not in NEED_BARE_PHOTOS:
        given = [row for row in given if row.description]

    if method == "self-train":
        from mmsum.engines.pointer import PointerEngine
        from mmsum.model import SHIPPED
        from mmsum.training.augment.self_training import self_train

        cache = photo_cache or output.with_suffix(".pool5.safetensors")
        made = list(self_train(given, PointerEngine(model or SHIPPED, device), cache))
    else:
        if method == "translate":
            if not translators:
                raise BadParameter("Name the two translation models.", param_hint="--translators")
            from mmsum.device import choose_device
            from mmsum.training.augment.translation import back_translate

            changed = list(back_translate(given, *translators, choose_device(device)))
        else:
            change = resolve_name(f"mmsum.training.augment.{RANDOM[method]}")
            if method == "crop":
                change = partial(change, folder=output.with_suffix(".photos"))
            noise = random.Random(seed)
            changed = [row for _ in range(copies) for row in change(given, noise)]
        # Verdicts were given on the text as it was.
        made = [
            replace(row, id=f"{row.id}~{method}-{seed}-{number}", verdicts={}, weights={})
            for number, row in enumerate(filter(related, changed))
        ]
    write_rows(output, made)
    print(f"Made {len(made):,} rows from {len(given):,}.", file=sys.stderr)
