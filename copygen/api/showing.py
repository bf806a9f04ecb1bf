"""Stored rows as the API shows them, in a fixed number of queries and with no model instances."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, QuerySet

from copygen.api import responses
from copygen.api.models import Submission
from copygen.catalog.models import Product
from copygen.jobs.models import Candidate, Job
from copygen.review.models import Decision

Row = dict[str, Any]

JOB_COLUMNS = (
    *("pk", "uid", "status", "client_id", "error_code", "error_message", "notes", "model"),
    *("row", "created", "finished", "batch__uid", "merchant__external_id"),
    *("product__sku", "product__job", "product__state", "product__approved"),
)


def jobs(stored: QuerySet[Job]) -> list[responses.Job]:
    rows: list[Any] = list(stored.values(*JOB_COLUMNS))
    ended = [row["pk"] for row in rows if row["status"] not in Job.OPEN]
    candidates = _by_job(
        ended, Candidate.objects.order_by("rank"), responses.Candidate.model_fields
    )
    columns = "pk", "action", "title", "subtitle", "reason", "created"
    decisions = _by_job(ended, Decision.objects.order_by("pk"), columns)
    return [_job(row, candidates[row["pk"]], decisions[row["pk"]]) for row in rows]


def new_job(job: Job) -> responses.Job:
    """A job that has just been queued, with no query."""
    related = {
        "pk": job.pk,
        "batch__uid": None,
        "merchant__external_id": job.product.merchant.external_id,
        "product__sku": job.product.sku,
    }
    return _job(vars(job) | related, [], [])


def decisions(stored: QuerySet[Decision]) -> list[responses.Decision]:
    rows = stored.values(
        *("pk", "action", "title", "subtitle", "edited", "reason", "created"),
        *("job__uid", "job__client_id", "product__sku", "merchant__external_id"),
    )
    return [
        responses.Decision.model_validate(
            {
                **row,
                "id": str(row["pk"]),
                "job": row["job__uid"],
                "client_id": row["job__client_id"] or None,
                "sku": row["product__sku"] or None,
                "merchant": row["merchant__external_id"] or None,
                "reason": row["reason"] or None,
            }
        )
        for row in rows
    ]


def batches(submissions: Sequence[Submission]) -> list[responses.Batch]:
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    stored = Job.objects.filter(batch__in=[submission.pk for submission in submissions])
    for batch, status, count in stored.values_list("batch", "status").annotate(Count("pk")):
        counts[batch][status] = count
    return [_batch(each, responses.Counts(**counts[each.pk])) for each in submissions]


def _batch(submission: Submission, counts: responses.Counts) -> responses.Batch:
    batch = submission.batch
    unstored = batch.total - submission.stored
    counts.failed += len(batch.errors) + unstored * submission.canceled
    status: Any = "running" if counts.queued or counts.running else "finished"
    return responses.Batch(
        id=batch.uid,
        status="receiving" if unstored and not submission.canceled else status,
        name=batch.name,
        total=batch.total,
        counts=counts,
        created=batch.created,
    )


def _by_job(ids: list[int], stored: QuerySet, columns: Iterable[str]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in stored.filter(job__in=ids).values("job", *columns) if ids else ():
        grouped[row["job"]].append(row)
    return grouped


def _job(row: Row, candidates: list[Any], decisions: list[Row]) -> responses.Job:
    error = row["error_code"], row["error_message"]
    return responses.Job(
        id=row["uid"],
        status=row["status"],
        client_id=row["client_id"] or None,
        sku=row["product__sku"] or None,
        merchant=row["merchant__external_id"] or None,
        candidates=candidates,
        error=responses.Error(code=error[0], message=error[1]) if error[0] else None,
        review=_review(row, decisions) if candidates or decisions else None,
        notes=row["notes"],
        model=row["model"] or None,
        batch=row["batch__uid"],
        row=row["row"],
        created=row["created"],
        finished=row["finished"],
    )


def _review(job: Row, decisions: list[Row]) -> responses.Review:
    for decision in decisions:
        if decision["pk"] == job["product__approved"]:
            title, subtitle, created = decision["title"], decision["subtitle"], decision["created"]
            return responses.Review(
                status="approved", title=title, subtitle=subtitle, decided=created
            )
    awaited = job["product__job"] == job["pk"] and job["product__state"] == Product.State.REVIEW
    last = decisions[-1] if decisions else {"action": None}
    # Rejected copy is in review again once the merchant has edited it.
    if last["action"] == "withdrawn" or (last["action"] == "rejected" and not awaited):
        return responses.Review(
            status=last["action"], reason=last["reason"], decided=last["created"]
        )
    return responses.Review(status="pending" if awaited else "superseded")
