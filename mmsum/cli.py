"""The `mmsum` command. Each subcommand imports what is heavy only when it runs."""

import sys
from collections.abc import Callable

import typer

from mmsum.commands.augment import augment
from mmsum.commands.average import average
from mmsum.commands.bench import bench
from mmsum.commands.evaluate import compare, evaluate
from mmsum.commands.generate import engines, generate
from mmsum.commands.label import label
from mmsum.commands.match_photos import match_photos
from mmsum.commands.summarize import summarize
from mmsum.commands.train import train
from mmsum.errors import InputError

app = typer.Typer(
    help="Poster copy from Chinese product descriptions and photos.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
PANELS: dict[str, list[Callable[..., None]]] = {
    "Write": [generate, summarize, engines],
    "Train": [train, average, augment, label, match_photos],
    "Measure": [evaluate, compare, bench],
}
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    try:
        app(prog_name="mmsum")
    except (InputError, OSError) as error:
        sys.exit(f"mmsum: {error}")
