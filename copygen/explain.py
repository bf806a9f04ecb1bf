"""Errors, faults and flags in the reader's language, found by their stable codes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mmsum import InputError
from mmsum.results import Notice

FIELDS = {
    "id": _("SKU"),
    "sku": _("SKU"),
    "name": _("Product name"),
    "description": _("Description"),
    "photo": _("Photo file"),
    "merchant": _("Merchant"),
    "price": _("Price"),
    "price_unit": _("Price unit"),
    "title": _("Title"),
    "subtitle": _("Subtitle"),
    "badge": _("Badge"),
    "link": _("Link"),
}

MESSAGES = {
    # A product
    "empty_description": _("The description is empty."),
    "not_chinese": _("The description must be written in Chinese."),
    "too_long": _("“{field}” is longer than {limit} characters."),
    "field_too_long": _("“{field}” is longer than {limit} characters."),
    "invalid_text": _("The text holds an invisible character that cannot be stored."),
    "invalid_price": _("The price must be from 0 to 99999999.99."),
    "duplicate_sku": _("Another product has the SKU {sku}."),
    "conflict": _("This product has changed since you opened it. Check it and try again."),
    # Its photos
    "too_many_photos": _("A product can have at most {limit} photos."),
    "not_a_photo": _("The file is not a photo. Use JPEG, PNG, HEIC, WebP or GIF."),
    "photo_damaged": _("The photo is damaged or incomplete."),
    "photo_too_large": _("The photo is over {limit} MB."),
    "photo_too_many_pixels": _("The photo has over {limit} megapixels."),
    "photo_missing": _("Cannot find the photo {name}."),
    "photo_ambiguous": _("Several folders hold {name}. Write its folder too."),
    "ocr_unavailable": _("Reading text on photos is not installed here."),
    "ocr_too_long": _("The picture is too long to read. Cut it in parts."),
    "ocr_busy": _("Other photos are being read. Try again in a minute."),
    "ocr_failed": _("The text on this photo could not be read."),
    # Its job
    "needs_more_detail": _(
        "There is too little to write from. Say what the product is, and describe its origin, "
        "taste, material or how it is made."
    ),
    "worker_failed": _("The copy could not be written, after several tries."),
    "photos_unused": _("Written from the text alone: the photos could not be used."),
    "chat_unused": _("The chat model was not used."),
    "already_finished": _("The job has already finished."),
    # Its review
    "faulty_copy": _("The copy breaks a rule."),
    "flagged": _("Flagged copy cannot be approved in bulk."),
    "certificate_required": _("This claim needs a certificate's number and expiry date."),
    "certificate_expired": _("The certificate has expired."),
    "not_in_review": _("This product is not awaiting review."),
    "not_approved": _("This product has no approved copy."),
    "still_writing": _("New copy is being written for this product."),
    "empty_copy": _("The copy needs a title and a subtitle."),
    "copy_too_long": _("A line is over {limit} characters."),
    "reason_required": _("Give a reason."),
    # What the rules find
    "superlative": _("Advertising may not use superlatives or claim a rank."),
    "medical": _("Only medicines may claim to prevent or treat an illness."),
    "health": _("Only a registered health food may claim an effect on the body."),
    "special_supply": _("Advertising may not claim special supply or name a state body."),
    "guarantee": _("Advertising may not promise what cannot be shown."),
    "promotion": _("The copy says nothing of price, promotion or shipping."),
    "contact": _("The copy carries no contact details."),
    "pity": _("Copy sells the product, not the seller's hardship."),
    "filler": _("Filler says nothing about the product."),
    "avoided": _("This wording is banned here."),
    "invented_number": _("The description gives no such number and unit."),
    "changed_bound": _("The description gives this number another limit."),
    "misplaced_number": _("The description says this of something else."),
    "about_other": _("The description says this of something else."),
    "invented_place": _("The description does not give this origin."),
    "invented_claim": _("The description does not claim this."),
    "invented_noun": _("The description does not name this product."),
    "only_likened": _("The description only likens the product to this."),
    "lost_negation": _("The description denies this."),
    "invented_negation": _("The description does not deny this."),
    "unsupported": _("Nothing in the description supports this."),
    "stutter": _("The line repeats itself."),
    "punctuation": _("Poster copy has no punctuation. Part phrases with spaces."),
    "dangling": _("The phrase is left hanging."),
    "half_word": _("This is only part of a word."),
    "no_product": _("The title does not say what the product is."),
    "raw_material": _("The title names what the product is made from, not the product."),
    "repeats_title": _("The subtitle repeats the title."),
    "title_too_long": _("The title is too long."),
    "title_too_short": _("The title is too short."),
    "subtitle_too_long": _("The subtitle is too long."),
    "subtitle_too_short": _("The subtitle is too short."),
    "certificate": _("This claim needs a certificate."),
    "photo_noun": _("This word comes from the photo, not the text. Check that it is right."),
    # A poster
    "poster_text_too_long": _("“{field}” is longer than {limit} characters."),
    "poster_missing_glyph": _("The poster's fonts cannot print {character}."),
    "poster_no_title": _("A poster needs a title."),
    "poster_unknown_style": _("There is no layout or size called {value}."),
    # A sheet
    "sheet_empty": _("The sheet is empty."),
    "sheet_unreadable": _("The file is damaged, or is not xlsx, xls, or CSV in UTF-8 or GBK."),
    "sheet_is_web_page": _("The file is a web page. Open it in Excel or WPS and save it as xlsx."),
    "sheet_has_password": _("The sheet has a password. Save it without one."),
    "sheet_too_large": _("The sheet is over {limit} MB."),
    "sheet_too_many_rows": _("The sheet has over {limit} rows. Split it."),
    "sheet_too_many_cells": _("The sheet has over {limit} cells. Delete the unused columns."),
    "sheet_no_description": _("Choose the column that holds the description."),
    "sheet_no_merchant": _("Choose the merchant, or the column that names each row's."),
    "sheet_bad_mapping": _("Choose what each column holds."),
    "sheet_field_repeated": _("Only one column can be “{field}”."),
    "zip_unreadable": _("The file is not a zip, or is damaged."),
    "zip_too_large": _("The zip expands to over {limit} MB."),
    "zip_too_many_files": _("The zip holds over {limit} files."),
    "zip_has_password": _("The zip has a password. Make one without."),
    "import_failed": _("The import stopped early. Import the file again to finish it."),
    # One of its rows
    "row_bad_json": _("The line is not a JSON object."),
    "row_bad_quotes": _("A quotation mark is not closed."),
    "row_extra_cells": _("The row has more cells than the header. Put text with commas in quotes."),
    "row_bad_price": _("The price {value} is not one such as 39.90 or 9.9/斤, so it is left out."),
    "row_photo_not_a_file": _("Links and pictures inside cells are not read. Put photos in a zip."),
    "row_extra_photos": _("Only the first {limit} photos are used."),
    "row_sku_rounded": _("Excel has rounded the SKU to {value}. Format it as text and retype it."),
    "row_sku_repeated": _("The SKU {sku} is already on row {line}."),
    "row_repeated": _("The same product is already on row {line}."),
    "row_no_merchant": _("The row names no merchant."),
    "row_unknown_merchant": _("There is no merchant called {name}."),
    "row_ambiguous_merchant": _("Several merchants are called {name}. Rename one of them."),
}


class _Details(dict[str, Any]):
    """A job keeps only its error's code, so a value may be missing."""

    def __missing__(self, key: str) -> str:
        return "…"


def explain(problem: InputError | Notice | Mapping[str, Any]) -> str:
    """Plain text for an error, a notice, or either as stored. Unknown codes stay in English."""
    found = as_stored(problem)
    details = _Details(found.get("details", {}))
    if details.get("field") in FIELDS:
        details["field"] = FIELDS[details["field"]]
    template = MESSAGES.get(found["code"])
    message = template.format_map(details) if template else found.get("message", found["code"])
    if text := found.get("text"):
        return gettext("“{text}”: {message}").format(text=text, message=message)
    if photo := details.get("photo"):
        return gettext("Photo {photo}: {message}").format(photo=photo, message=message)
    return message


def as_stored(problem: InputError | Notice | Mapping[str, Any]) -> Mapping[str, Any]:
    """What to keep in a JSON column, to be explained later in any language."""
    if isinstance(problem, InputError):
        return {"code": problem.code, "message": problem.message, "details": problem.details}
    return asdict(problem) if isinstance(problem, Notice) else problem
