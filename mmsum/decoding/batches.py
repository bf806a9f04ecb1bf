"""Products in batches of like length, two at a time where a CPU has the threads.

Rules run in Python, and a search step is too small to share among threads. Either would leave
cores idle, which a second batch can use.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import ceil
from typing import TypeVar

import torch

LARGEST = {"cpu": 32, "cuda": 256}
LANES = 2
FEWEST_IN_LANE = 4

T = TypeVar("T")


def in_batches(
    work: Callable[[Sequence[int]], list[T]], lengths: Sequence[int], device: torch.device
) -> list[T]:
    """`work` takes the indices of a batch. Its results come back in the order of `lengths`."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    threads = torch.get_num_threads() // LANES
    lanes = (
        LANES if device.type == "cpu" and threads and len(order) >= LANES * FEWEST_IN_LANE else 1
    )
    rounds = ceil(len(order) / lanes / LARGEST.get(device.type, LARGEST["cpu"]))
    # The lanes take turns in each round, so that they finish together.
    batches = [
        order[len(order) * i // rounds : len(order) * (i + 1) // rounds][lane::lanes]
        for i in range(rounds)
        for lane in range(lanes)
    ]
    done = _pool(threads).map(work, batches) if lanes > 1 else map(work, batches)
    found = {
        i: result
        for batch, results in zip(batches, done, strict=True)
        for i, result in zip(batch, results, strict=True)
    }
    return [found[i] for i in range(len(order))]


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(LANES, initializer=torch.set_num_threads, initargs=(threads,))
