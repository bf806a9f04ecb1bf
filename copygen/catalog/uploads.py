"""A product as someone sends it, and the checks that it passes before anything is stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from copygen.catalog.models import MAX_ID, MAX_NAME, Merchant, Product
from copygen.catalog.photos import MAX_PHOTOS, PhotoSource
from mmsum import InputError, Options
from mmsum.products.cells import is_price_unit
from mmsum.rules.intake import validate

MAX_PRICE = Decimal("99999999.99")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class Upload:
    merchant: Merchant
    description: str
    name: str = ""
    sku: str = ""  # a SKU that the merchant already has revises that product
    price: Decimal | None = None  # None keeps the price of a product found by SKU
    price_unit: str = ""  # set together with the price
    photos: Sequence[PhotoSource] | None = None  # None keeps the product's photos
    options: Options = field(default_factory=Options)
    client_id: str = ""
    row: int | None = None
    product: Product | None = None  # revise this one: its SKU and price become those given
    version: int | None = None  # refuse if the product has changed since

    def check(self) -> None:
        for name, limit in (("name", MAX_NAME), ("sku", MAX_ID), ("client_id", MAX_ID)):
            if len(getattr(self, name)) > limit:
                message = f"The {name} is longer than {limit} characters."
                raise InputError("field_too_long", message, field=name, limit=limit)
        texts = (self.description, self.name, self.sku, self.client_id, self.price_unit)
        if any(map(UNSTORABLE.search, (*texts, *self.options.avoid))):
            raise InputError("invalid_text", "The text contains a NUL or half a surrogate pair.")
        validate(self.name, self.description)
        if self.price is not None and not (self.price.is_finite() and 0 <= self.price <= MAX_PRICE):
            raise InputError("invalid_price", f"The price must be from 0 to {MAX_PRICE}.")
        if not is_price_unit(self.price_unit):
            message = "The price's unit must be a quantity, such as 斤, 箱 or 500g."
            raise InputError("invalid_price", message)
        if len(self.photos or ()) > MAX_PHOTOS:
            message = f"A product can have at most {MAX_PHOTOS} photos."
            raise InputError("too_many_photos", message, limit=MAX_PHOTOS)
