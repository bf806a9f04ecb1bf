"""The one task. Its message only says that there is work, so a repeat or a loss is harmless."""

# ruff: noqa: E402 (a spawned process must set Django up before it imports the models)

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "copygen.settings")
django.setup()

from celery.signals import worker_process_init
from celery.utils.log import current_process_index
from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections

from copygen.celery import WRITE_COPY, app
from copygen.jobs import bell, leases
from mmsum import InputError
from workers.batches import write_batch
from workers.devices import batch_size, device_for
from workers.memory import Trimmer
from workers.writer import Writer

SHIFT_SECONDS = 2  # a task hands over to the next this often, so that a worker can stop

logger = logging.getLogger(__name__)
trimmer = Trimmer()


@cache
def writer() -> Writer:
    return Writer(settings.COPYGEN_DEVICE or device_for(current_process_index(base=0) or 0))


@worker_process_init.connect
def load_model(**kwargs: Any) -> None:
    with explaining():
        writer().current()
        bell.wake_workers()


@app.task(name=WRITE_COPY)
def write_copy() -> None:
    close_old_connections()
    with explaining():
        drain(writer())


@contextmanager
def explaining() -> Iterator[None]:
    """The jobs stay queued, and the sweeper will ring again."""
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        logger.warning("Cannot use the database: %s", error)
    except InputError as error:
        logger.error("Check COPYGEN_ENGINE, COPYGEN_ENGINE_SETTINGS and COPYGEN_MODEL: %s", error)


def drain(writer: Writer) -> bool:
    """Work until the queue is empty, or return True on handing over to the next task."""
    shift_ends = time.monotonic() + SHIFT_SECONDS
    called_for_help = False
    while True:
        copywriter = writer.current()
        if not (lease := leases.claim(batch_size(writer.device))):
            return False
        if lease.more_waiting and not called_for_help:
            called_for_help = bell.wake_workers()
        write_batch(lease, copywriter)
        trimmer.trim_if_due()
        # With the broker down no next task would come, so this one goes on.
        if time.monotonic() > shift_ends and bell.wake_workers():
            return True
