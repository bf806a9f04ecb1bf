import json

import pytest
from django.db import OperationalError

from copygen.api import batching
from copygen.catalog import saving
from copygen.jobs.models import Batch, Job
from tests.support.callers import PRODUCT, problem

ONCE = {"Idempotency-Key": "batch-1"}


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(batching, "CHUNK", 2)
    monkeypatch.setattr("copygen.api.routes.batches.ROWS_A_READ", 2)


def test_a_bad_row_fails_alone(api, work):
    rows = [
        (PRODUCT | {"sku": "A"}, None),
        (PRODUCT | {"description": ""}, "empty_description"),
        (PRODUCT | {"title_width": "wide"}, "invalid_request"),
        (PRODUCT | {"description": "半个表情\ud83c"}, "invalid_text"),
        (PRODUCT | {"photos": ["aGVsbG8="]}, "not_a_photo"),
        (PRODUCT, None),
        (PRODUCT | {"sku": "A"}, "duplicate_sku"),
        (PRODUCT, None),
    ]
    jobs = [row | {"client_id": f"c{n}"} for n, (row, _) in enumerate(rows, 1)]
    response = api.post("/batches", {"name": "秋季", "jobs": jobs})
    batch = response.json()
    assert (response.status_code, batch["status"], batch["total"]) == (202, "running", 8)
    assert (batch["counts"]["queued"], batch["counts"]["failed"]) == (3, 5)
    work()
    batch = api.client.get(response["Location"]).json()
    assert (batch["status"], batch["counts"]["succeeded"]) == ("finished", 3)
    assert api.get("/batches").json()["data"] == [batch]
    results = api.results(batch)
    assert [(r["row"], r["client_id"], r["error"] and r["error"]["code"]) for r in results] == [
        (n, f"c{n}", code) for n, (_, code) in enumerate(rows, 1)
    ]
    assert results[0] == api.get(f"/jobs/{results[0]['id']}").json()


def test_jsonl_as_notepad_saves_it(api):
    line = json.dumps(PRODUCT, ensure_ascii=False)
    content = f"{line}\r\n\r\n{{oops\r[1]\n{line}".encode("utf-8-sig")
    batch = api.post("/batches", content, content_type="application/jsonl").json()
    codes = [row["error"] and row["error"]["code"] for row in api.results(batch)]
    assert codes == [None, "malformed_json", "invalid_request", None]


@pytest.mark.parametrize("count", [0, 10_001])
def test_a_batch_has_from_one_to_ten_thousand_rows(api, count):
    as_lines = api.post("/batches", "{}\n" * count + "\n", content_type="application/jsonl")
    for response in api.post("/batches", {"jobs": [{}] * count}), as_lines:
        assert problem(response) == (422, "invalid_request")
    assert not Batch.objects.exists()


def test_canceling_keeps_what_has_ended(api):
    batch = api.post("/batches", {"jobs": [PRODUCT, {}, PRODUCT]}).json()
    batch = api.post(f"/batches/{batch['id']}/cancel").json()
    assert batch["status"] == "finished"
    assert [row["status"] for row in api.results(batch)] == ["canceled", "failed", "canceled"]


def test_a_repeat_goes_on_where_a_batch_was_cut_off(api, monkeypatch):
    body, enqueue = {"jobs": [PRODUCT, {}, PRODUCT, {}, PRODUCT]}, saving.enqueue

    def fail_later(jobs):
        if jobs[0].row > 2:
            raise OperationalError
        enqueue(jobs)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "enqueue", fail_later)
        assert problem(api.post("/batches", body, ONCE)) == (503, "unavailable")
    assert [batch["status"] for batch in api.get("/batches").json()["data"]] == ["receiving"]
    for _ in range(2):
        batch = api.post("/batches", body, ONCE).json()
        assert [row["row"] for row in api.results(batch)] == [1, 2, 3, 4, 5]
    assert (Batch.objects.count(), Job.objects.count()) == (1, 3)
    changed = {"jobs": [*body["jobs"][:4], {}]}
    assert problem(api.post("/batches", changed, ONCE)) == (422, "idempotency_key_reused")


def test_a_cancel_also_stops_the_rows_that_are_not_yet_stored(api, monkeypatch):
    save = batching.save_products

    def cancel_before_row_three(*, uploads, batch, **rest):
        if uploads[0].row == 3:
            api.post(f"/batches/{batch.uid}/cancel", {})
        save(uploads=uploads, batch=batch, **rest)

    monkeypatch.setattr(batching, "CHUNK", 2)
    monkeypatch.setattr(batching, "save_products", cancel_before_row_three)

    batch = api.post("/batches", {"jobs": [PRODUCT] * 5}).json()

    rows = api.results(batch)
    assert batch["status"] == "finished"
    assert [row["status"] for row in rows[:2]] == ["canceled"] * 2
    assert [row["error"]["code"] for row in rows[2:]] == ["canceled"] * 3


def test_a_price_unit_that_makes_a_claim_is_refused(api):
    jobs = [PRODUCT | {"price": 9, "price_unit": unit} for unit in ("斤", "斤降血压")]

    lawful, claim = api.results(api.post("/batches", {"jobs": jobs}).json())

    assert (lawful["status"], claim["error"]["code"]) == ("queued", "invalid_price")


def test_a_batch_that_was_cut_off_ends_when_it_is_canceled(api):
    batch = api.post("/batches", {"jobs": [PRODUCT] * 2}).json()
    Batch.objects.update(total=5)

    ended = api.post(f"/batches/{batch['id']}/cancel", {}).json()

    assert ended["status"] == "finished"
    assert (ended["counts"]["canceled"], ended["counts"]["failed"]) == (2, 3)
