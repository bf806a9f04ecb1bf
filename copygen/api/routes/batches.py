from collections.abc import Iterator
from heapq import merge
from itertools import islice
from operator import attrgetter
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Query, Router

from copygen.api import bodies, responses, showing
from copygen.api.access import Request, owned, submissions
from copygen.api.batching import store_rows
from copygen.api.idempotency import IdempotencyKey, keep, once
from copygen.api.inputs import NewBatch
from copygen.api.limits import spend
from copygen.api.models import Receipt, Submission
from copygen.api.openapi import accepts, returns
from copygen.api.paging import Paging
from copygen.api.waiting import Prefer, seconds_preferred, wait
from copygen.jobs.models import Batch, Job
from copygen.jobs.services import cancel_jobs

ROWS_A_READ = 500

router = Router(tags=["Batches"])


@router.post(
    "/batches",
    response={200: responses.Batch, 202: responses.Batch},
    openapi_extra=accepts(NewBatch, bodies.JSON, bodies.JSONL),
)
def create_batch(
    request: Request, idempotency_key: IdempotencyKey = "", prefer: Prefer = ""
) -> HttpResponse:
    """Up to 10,000 jobs, as JSON or as JSONL with one job a line. A bad row fails alone."""
    key, body = request.auth, bodies.read_batch(request)

    def create(receipt: Receipt) -> None:
        spend(key.account, "jobs_per_hour", len(body.jobs))
        with transaction.atomic():
            batch = Batch.objects.create(
                merchant=key.merchant, platform=key.platform, name=body.name, total=len(body.jobs)
            )
            receipt.submission = Submission.objects.create(batch=batch)
            keep(receipt)

    receipt, replayed = once(key, idempotency_key, body, create)
    submission = submissions(key).get(pk=receipt.submission_id or 0)
    store_rows(key, submission, body.jobs)
    batch = _shown(submission, prefer)
    response = batch.reply(200 if batch.status == "finished" and seconds_preferred(prefer) else 202)
    response["Location"] = reverse("api:get_batch", args=[batch.id])
    if replayed:
        response["Idempotent-Replayed"] = "true"
    return response


@router.get("/batches", response=responses.BatchPage)
def list_batches(request: Request, query: Query[Paging]) -> HttpResponse:
    """The newest come first."""
    own = submissions(request.auth)

    def show(ids: list[int]) -> list[responses.Batch]:
        return showing.batches(list(own.filter(pk__in=ids).order_by("-pk")))

    return responses.BatchPage(**query.page(own, show, oldest_first=False)).reply()


@router.get("/batches/{uuid:id}", response=responses.Batch)
def get_batch(request: Request, id: UUID, prefer: Prefer = "") -> HttpResponse:
    """How many rows are in each state."""
    return _shown(_own(request, id), prefer).reply()


@router.get("/batches/{uuid:id}/results", openapi_extra=returns(bodies.JSONL))
def get_results(request: Request, id: UUID) -> StreamingHttpResponse:
    """One line for each row, in order: its job as it is now, or why it was refused."""
    lines = _results(request, _own(request, id).batch)
    return StreamingHttpResponse(lines, content_type=f"{bodies.JSONL}; charset=utf-8")


@router.post("/batches/{uuid:id}/cancel", response=responses.Batch)
def cancel_batch(request: Request, id: UUID) -> HttpResponse:
    """Cancel the jobs that have not ended. The others keep their results."""
    submission = _own(request, id)
    # First, so that no row is stored after the jobs have been looked up.
    submission.canceled = True
    submission.save(update_fields=["canceled"])
    cancel_jobs(jobs=Job.objects.filter(owned(request.auth), batch=submission.pk))
    return _shown(submission).reply()


def _own(request: Request, id: UUID) -> Submission:
    return get_object_or_404(submissions(request.auth), batch__uid=id)


def _shown(submission: Submission, prefer: str = "") -> responses.Batch:
    wait(prefer, Job.objects.filter(batch=submission.pk))
    return showing.batches([submission])[0]


def _results(request: Request, batch: Batch) -> Iterator[str]:
    own = Job.objects.filter(owned(request.auth), batch=batch)
    ids = list(own.order_by("row").values_list("pk", flat=True))
    jobs = (
        job
        for start in range(0, len(ids), ROWS_A_READ)
        for job in showing.jobs(
            Job.objects.filter(pk__in=ids[start : start + ROWS_A_READ]).order_by("row")
        )
    )
    refused = (responses.RefusedRow(**row, error=row) for row in batch.errors)
    rows = merge(jobs, refused, key=attrgetter("row"))
    while lines := "".join(f"{row.model_dump_json()}\n" for row in islice(rows, ROWS_A_READ)):
        yield lines
