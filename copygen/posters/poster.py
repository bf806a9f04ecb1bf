"""What a poster says and shows."""

from dataclasses import dataclass
from decimal import Decimal

from mmsum.products.cells import MAX_UNIT
from mmsum.products.product import Photo

SIZES = {"square": (1080, 1080), "portrait": (1080, 1440), "banner": (1920, 720)}
LIMITS = {"title": 60, "subtitle": 100, "badge": 8, "price_unit": MAX_UNIT}  # in characters
MAX_LINK_BYTES = 150  # beyond this, the QR code's squares are too small to scan


@dataclass(frozen=True)
class Poster:
    title: str
    subtitle: str = ""  # phrases, parted by spaces
    photo: Photo | None = None
    price: Decimal | None = None  # in yuan
    price_unit: str = ""  # 斤 gives ¥9.9/斤
    logo: Photo | None = None
    link: str = ""  # shown as a QR code
    badge: str = ""  # a campaign, such as 助农
    draft: bool = True  # until the copy is approved
    ai_mark: bool = True  # the visible label; the one in the metadata is always written
    producer: str = "copygen"  # the service provider's name or code, for the metadata
    content_id: str = ""  # the provider's number for this content; by default a digest of it

    @property
    def phrases(self) -> list[str]:
        return self.subtitle.split()
