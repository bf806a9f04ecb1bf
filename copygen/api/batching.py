"""Storing a batch some rows at a time, so that workers start early and other writers get a turn.

Each step moves `Submission.stored` on in its own transaction. A repeat of a request that was cut
off goes on from there, and two repeats at once share the work.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction

from copygen.api.access import Merchants
from copygen.api.inputs import NewJob
from copygen.api.limits import grant, limit
from copygen.api.models import Key, Submission
from copygen.catalog.models import MAX_ID
from copygen.catalog.saving import Outcome
from copygen.catalog.services import CHUNK, save_products
from copygen.catalog.uploads import UNSTORABLE, Upload
from mmsum import InputError

CANCELED = InputError("canceled", "The batch was canceled before this row was stored.")


class Overtaken(Exception):
    """Another request has stored these rows, or canceled the batch."""


def store_rows(key: Key, submission: Submission, rows: list[object]) -> None:
    """Empties `rows` as it goes: the database driver leaves a UTF-8 copy on each text it sees."""
    total = len(rows)
    checked = _checked(key, rows) if submission.stored < total else []
    while left := total - submission.stored:
        del rows[:-left], checked[:-left]
        step = checked[:CHUNK]
        if submission.canceled:
            step = [CANCELED] * len(step)
        if key.platform:
            step = _within_limits(step)
        record = partial(_record, submission, rows, step)
        uploads = [each for each in step if isinstance(each, Upload)]
        with suppress(Overtaken):
            if uploads:
                save_products(uploads=uploads, batch=submission.batch, rewrite=True, record=record)
            else:
                record([])
        submission.refresh_from_db(from_queryset=Submission.objects.select_related("batch"))


def _checked(key: Key, rows: Sequence[object]) -> list[Upload | InputError]:
    merchants = Merchants(key, {_label(row, "merchant") or "" for row in rows})
    checked: list[Upload | InputError] = []
    first_with: dict[tuple[int, str], int] = {}
    for number, row in enumerate(rows, 1):
        try:
            if isinstance(row, InputError):
                raise row
            job = NewJob.of(row)
            upload = job.upload(merchants[job.merchant], number)
            upload.check()  # a bad row has no claim to its SKU, or to its merchant's allowance
            if upload.sku:
                first = first_with.setdefault((upload.merchant.pk, upload.sku), number)
                if first != number:
                    raise InputError("duplicate_sku", f"Row {first} has the same SKU.")
            checked.append(upload)
        except InputError as error:
            checked.append(InputError(error.code, error.message))  # without its traceback's frames
    return checked


def _within_limits(step: Sequence[Upload | InputError]) -> list[Upload | InputError]:
    """A platform's rows count against their merchants too, and those past a limit fail alone."""
    wanted = Counter(each.merchant for each in step if isinstance(each, Upload))
    left = grant("jobs_per_hour", dict(wanted.items()))

    def admitted(upload: Upload) -> Upload | InputError:
        left[upload.merchant] -= 1
        if left[upload.merchant] >= 0:
            return upload
        allowed = limit(upload.merchant, "jobs_per_hour")
        return InputError("rate_limited", f"This merchant's limit is {allowed} jobs per hour.")

    return [admitted(each) if isinstance(each, Upload) else each for each in step]


@transaction.atomic
def _record(
    submission: Submission,
    rows: Sequence[object],
    step: Sequence[Upload | InputError],
    outcomes: Sequence[Outcome],
) -> None:
    start = submission.stored
    as_read = Submission.objects.filter(
        pk=submission.pk, stored=start, canceled=submission.canceled
    )
    if not as_read.update(stored=start + len(step)):
        raise Overtaken
    late = {outcome.upload.row: outcome.error for outcome in outcomes}
    refused = [
        {"row": number, "code": error.code, "message": error.message}
        | {
            name: _label(rows[number - 1 - start], name)
            for name in ("client_id", "sku", "merchant")
        }
        for number, each in enumerate(step, start + 1)
        if (error := each if isinstance(each, InputError) else late[number])
    ]
    if refused:
        submission.batch.errors += refused
        submission.batch.save(update_fields=["errors"])


def _label(row: object, name: str) -> str | None:
    """One of the caller's ids, even from a row that is wrong elsewhere."""
    value = row.get(name) if isinstance(row, dict) else None
    if not isinstance(value, str | int | float):
        return None
    return UNSTORABLE.sub("\ufffd", str(value)[:MAX_ID]) or None
