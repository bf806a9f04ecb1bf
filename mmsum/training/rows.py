"""Training rows. Rows that share an id are merged, so labels can live apart from text."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mmsum.errors import InputError
from mmsum.products.product import Product
from mmsum.training.formats import read_records


@dataclass(frozen=True)
class Row:
    id: str
    name: str = ""
    description: str = ""
    photos: tuple[str, ...] = ()
    title: str | None = None  # empty where the right answer is that nothing names the product
    subtitle: str = ""
    kind: str = ""  # the product's plain noun
    category: str = ""
    source: str = ""  # where the text came from
    # Further lines, by role ("title" or "phrase") and text. A verdict is one of VERDICTS or a
    # distribution over them; a weight is the share of the answer that a teacher gave the line.
    verdicts: dict[str, dict[str, str | list[float]]] = field(default_factory=dict)
    weights: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def product(self) -> Product:
        return Product(self.description, self.name, self.photos, self.id)

    @property
    def text(self) -> str:
        return f"{self.name}|{self.description}"

    @property
    def labelled(self) -> bool:
        return self.title is not None or bool(self.verdicts or self.weights)

    @property
    def augmented(self) -> bool:
        return "~" in self.id

    @property
    def named_by_photo(self) -> bool:
        """Whether only the photo tells the noun that the title gives."""
        given = self.kind in self.title if self.title is not None else not self.description
        return bool(self.photos and self.kind) and given and self.kind not in self.text


def read_rows(paths: Sequence[Path], summary: str = "") -> list[Row]:
    """`summary` names the column that holds the title, where it has no usual name."""
    merged: dict[str, dict[str, Any]] = {}
    for path in paths:
        for number, record in read_records(path, summary):
            fields = {k: v for k, v in record.items() if k in Row.__dataclass_fields__}
            photos = record.get("photos") or record.get("photo") or []
            if photos := [photos] if isinstance(photos, str) else photos:
                fields["photos"] = tuple(str(path.parent.absolute() / photo) for photo in photos)
            fields["id"] = str(record.get("id") or f"{path}:{number}")
            row = merged.setdefault(fields["id"], {})
            for role, verdicts in fields.pop("verdicts", {}).items():
                row.setdefault("verdicts", {}).setdefault(role, {}).update(verdicts)
            row |= {key: value for key, value in fields.items() if value is not None}
    return [Row(**fields) for fields in merged.values()]


def require_rows(train: Sequence[Row], dev: Sequence[Row]) -> None:
    if not train or not dev:
        which = "dev" if train else "training"
        raise InputError("bad_rows", f"No {which} row has both a description and a title.")


def without(rows: Sequence[Row], held_out: Sequence[Row]) -> list[Row]:
    """The rows that are not held out, nor made from or the same text as one that is."""
    ids = {row.id for row in held_out}
    texts = {row.text for row in held_out if row.description}
    return [row for row in rows if row.id.partition("~")[0] not in ids and row.text not in texts]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            fields = {k: v for k, v in asdict(row).items() if v or (k == "title" and v == "")}
            file.write(json.dumps(fields, ensure_ascii=False) + "\n")
