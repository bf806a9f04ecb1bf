"""`mmsum train`."""

import random
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from mmsum.commands.common import Device, Summary
from mmsum.engines import NEED_A_MODEL, needing_extra
from mmsum.model.shape import Cell, Fusion, Shape

DEV_SHARE = 20  # without --dev, one row in this many is held out


def network_option(text: str) -> Option:  # type: ignore[valid-type]
    return Option(help=text, rich_help_panel="The network")


def start_option(text: str) -> Option:  # type: ignore[valid-type]
    return Option(help=text, rich_help_panel="First weights")


def train(
    rows: Annotated[list[Path], Argument(help="Training rows. Rows with one id are merged.")],
    output: Annotated[Path, Option(help="The folder for the model, checkpoint and loss plot.")],
    dev: Annotated[
        list[Path] | None, Option(help="Rows for early stopping; else 5% of ROWS.")
    ] = None,
    engine: Annotated[str, Option(help=f"pointer, {', '.join(NEED_A_MODEL)}.")] = "pointer",
    summary: Summary = "",
    epochs: Annotated[int, Option(min=1)] = 12,
    batch_size: Annotated[int, Option(min=1)] = 32,
    rate: Annotated[float, Option(help="Peak learning rate of new weights.")] = 3e-3,
    pretrained_rate: Annotated[float, Option(help="Peak learning rate of trained weights.")] = 1e-4,
    patience: Annotated[int, Option(min=1, help="Epochs to wait for a better dev loss.")] = 3,
    seed: int = 1,
    resume: Annotated[bool, Option(help="Go on from the checkpoint in OUTPUT.")] = False,
    device: Device = None,
    loaders: Annotated[int, Option(min=0, help="Processes that prepare batches.")] = 0,
    pretrained: Annotated[str | None, start_option("A checkpoint's hub name or folder.")] = None,
    model: Annotated[Path | None, start_option("A bundle to train further.")] = None,
    teacher: Annotated[Path | None, start_option("A larger bundle to prune and imitate.")] = None,
    backbone: Annotated[
        Literal["resnet101", "resnet50", "none"], start_option("What reads the photos.")
    ] = "resnet101",
    backbone_weights: Annotated[
        Path | None, start_option("Its weights, as a file or folder.")
    ] = None,
    photo_cache: Annotated[Path | None, start_option("The file of cached photo features.")] = None,
    bert_layers: Annotated[int, network_option("Layers to keep of a pretrained BERT.")] = 0,
    bert_heads: Annotated[int, network_option("Heads to keep of a bundle's.")] = Shape.bert_heads,
    bert_inner: Annotated[int, network_option("Neurons to keep of a bundle's.")] = Shape.bert_inner,
    encoder_layers: Annotated[int, network_option("Depth of what is not pretrained.")] = 1,
    hidden: Annotated[int, network_option("Size of its states.")] = Shape.hidden,
    cell: Annotated[Cell, network_option("The recurrent cell.")] = "lstm",
    dropout: Annotated[float, network_option("Dropout between the parts.")] = Shape.dropout,
    fusion: Annotated[Fusion, network_option("How text and photos are joined.")] = "hierarchical",
    attention: Annotated[bool, network_option("Attend to the source (seq2seq).")] = True,
    coverage: Annotated[bool, network_option("Coverage, as attention input and loss.")] = True,
    clause_attention: Annotated[bool, network_option("Attend to clauses and words.")] = False,
    category: Annotated[bool, network_option("Predict the product's category first.")] = False,
    head: Annotated[
        Literal["linear", "transformer", "lstm"], network_option("What scores bertsum's units.")
    ] = "transformer",
) -> None:
    """Train a model on products with reference copy, or on texts with summaries."""
    from mmsum.errors import InputError
    from mmsum.training.loop import Schedule
    from mmsum.training.pointer import Start, train_pointer
    from mmsum.training.rows import read_rows, without

    lessons = read_rows(rows, summary)
    usable = [row for row in lessons if row.description and row.title and not row.augmented]
    held = min(len(usable), len(usable) // DEV_SHARE + 1)
    held_out = read_rows(dev, summary) if dev else random.Random(seed).sample(usable, held)
    if not dev:
        lessons = without(lessons, held_out)
    schedule = Schedule(epochs, batch_size, rate, pretrained_rate, patience, seed, loaders, resume)

    if engine not in ("pointer", *NEED_A_MODEL):
        raise InputError("unknown_engine", f"Only pointer, {', '.join(NEED_A_MODEL)} are trained.")
    if engine not in ("pointer", "seq2seq"):
        with needing_extra(engine):
            from mmsum.training.transformer import Recipe, train_transformer
        first = str(model) if model else pretrained
        recipe = Recipe(engine, first, bert_layers, encoder_layers, hidden, head)
        train_transformer(lessons, held_out, output, recipe, schedule, device)
        print(output)
        return
    if engine == "pointer" and not attention:
        raise InputError("invalid_option", "Copying needs attention: use --engine seq2seq.")
    shape = Shape(
        bert_layers=bert_layers,
        bert_heads=bert_heads,
        bert_inner=bert_inner,
        encoder_layers=encoder_layers,
        hidden=hidden,
        cell=cell,
        dropout=dropout,
        attention=attention,
        clause_attention=clause_attention,
        copy=engine == "pointer",
        coverage=coverage and attention,
        fusion=fusion,
        backbone="" if backbone == "none" else backbone,
    )
    start = Start(pretrained, model, teacher, backbone_weights, photo_cache)
    train_pointer(lessons, held_out, output, shape, schedule, start, device, category)
    print(output)
