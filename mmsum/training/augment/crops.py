"""More views of the photos that teach a noun, since there are few of each."""

import random
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from PIL import Image

from mmsum.products.photos import open_photo
from mmsum.training.rows import Row

SMALLEST, LARGEST = 0.45, 0.85  # of each side
DECODED = 512
TURNS = [None, *Image.Transpose]  # goods in a heap have no right way up


def crop(rows: Sequence[Row], noise: random.Random, folder: Path) -> Iterator[Row]:
    """Rows of a photo and its noun alone. The photos are written to `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    teaching = {photo: row for row in rows if row.named_by_photo for photo in row.photos}
    for photo, row in teaching.items():
        image, share = open_photo(Path(photo), DECODED), noise.uniform(SMALLEST, LARGEST)
        left, top = (round(noise.uniform(0, 1 - share) * side) for side in image.size)
        view = image.crop((left, top, left + share * image.width, top + share * image.height))
        if (turn := noise.choice(TURNS)) is not None:
            view = view.transpose(turn)
        path = folder.absolute() / f"{sha256(view.tobytes()).hexdigest()[:16]}.jpg"
        view.save(path, quality=92)
        yield Row(row.id, photos=(str(path),), kind=row.kind)
