"""`mmsum average`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


def average(
    stages: Annotated[list[Path], Argument(help="Bundles, each trained on from the one before.")],
    output: Annotated[Path, Option(help="The folder for the new bundle.")],
) -> None:
    """Average the weights of a pointer model's training stages."""
    from mmsum.training.averaging import average_bundles

    if output.resolve() in map(Path.resolve, stages):
        raise BadParameter("The output would overwrite a stage.", param_hint="--output")
    average_bundles(stages, output)
    print(output)
