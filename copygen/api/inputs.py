"""What callers send."""

from base64 import b64decode
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema

from copygen.api.problems import InvalidFields
from copygen.catalog.models import MAX_ID, MAX_NAME
from copygen.catalog.models import Merchant as StoredMerchant
from copygen.catalog.photos import MAX_PHOTOS
from copygen.catalog.uploads import MAX_PRICE, Upload
from mmsum import Options
from mmsum.options import LIMITS
from mmsum.products.cells import MAX_UNIT

MAX_ROWS = 10_000
MAX_AVOID = 200
EXAMPLE: Any = {
    "name": "赣南脐橙",
    "description": "自家果园的赣南脐橙，皮薄多汁，果肉细嫩，现摘现发。",
}

NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot store it, or even search for it
Id = Annotated[str, Field(max_length=MAX_ID, pattern=NO_NUL)]
Name = Annotated[str, Field(max_length=MAX_NAME, pattern=NO_NUL)]
Word = Annotated[str, Field(min_length=1, max_length=50)]


def _decoded(photo: object) -> object:
    """A form's files pass as they are."""
    if hasattr(photo, "read"):
        return photo
    if not isinstance(photo, str) or photo.startswith(("http://", "https://")):
        raise ValueError("send a file, or its content in base64; addresses are not fetched")
    encoded = photo.partition(",")[2] if photo.startswith("data:") else photo
    return b64decode("".join(encoded.split()), validate=True)


Photo = Annotated[
    Any, BeforeValidator(_decoded), WithJsonSchema({"type": "string", "contentEncoding": "base64"})
]


def _option(name: str, description: str) -> Any:
    low, high = LIMITS[name]
    return Field(getattr(Options, name), ge=low, le=high, description=description)


class Body(BaseModel):
    # A misspelt field is an error, and an id may arrive as a number.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @classmethod
    def of(cls, value: object) -> Self:
        if not isinstance(value, dict):
            raise InvalidFields([{"loc": (), "msg": "Input should be a JSON object"}])
        try:  # null means the same as leaving a field out
            return cls.model_validate({name: v for name, v in value.items() if v is not None})
        except ValidationError as error:
            raise InvalidFields(error.errors(include_input=False)) from error


class NewJob(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE]})

    description: str = Field(description="In Chinese, up to 20,000 characters.")
    name: Name = ""
    photos: list[Photo] = Field(
        [],
        max_length=MAX_PHOTOS,
        description="Files in a form; base64 or data URIs in JSON. Left out, a SKU keeps its own.",
    )
    sku: Id = Field("", description="A SKU that the merchant already has revises that product.")
    price: Decimal | None = Field(None, ge=0, le=MAX_PRICE, description="In yuan, for the poster.")
    price_unit: str = Field(
        "", max_length=MAX_UNIT, description="With a `price`: 斤 gives ¥9.9/斤."
    )
    client_id: Id = Field("", description="Your own id, returned with the job and its decisions.")
    merchant: Id = Field("", description="With a platform's key: its id for the merchant.")
    title_width: int = _option("title_width", "In Chinese characters; a Latin one counts half.")
    subtitle_width: int = _option("subtitle_width", "Likewise.")
    candidates: int = _option("candidates", "How many to write, at most.")
    avoid: list[Word] = Field([], max_length=MAX_AVOID, description="Words to keep out of copy.")

    def upload(self, merchant: StoredMerchant, row: int | None = None) -> Upload:
        return Upload(
            merchant=merchant,
            description=self.description,
            name=self.name,
            photos=self.photos if "photos" in self.model_fields_set else None,
            sku=self.sku.strip(),
            price=self.price,
            price_unit=self.price_unit,
            client_id=self.client_id,
            options=Options(
                self.title_width, self.subtitle_width, self.candidates, tuple(self.avoid)
            ),
            row=row,
        )


class NewBatch(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"jobs": [EXAMPLE]}]})

    name: Name = ""
    # Rows are checked one by one, so that a bad one fails alone.
    jobs: list[Any] = Field(
        min_length=1, max_length=MAX_ROWS, description="Each is a `NewJob`, or fails alone."
    )


class NewMerchant(Body):
    id: Id = Field(min_length=1, description="Your own id for it.", examples=["shop-17"])
    name: Name = Field(min_length=1, examples=["王家果园"])
