import platform
from pathlib import Path

import pytest

from workers import memory


def resident_pages():
    return int(Path("/proc/self/statm").read_text().split()[1])


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
def test_freed_memory_below_something_kept_is_given_back(monkeypatch):
    monkeypatch.setattr(memory, "SECONDS", 0)
    blocks = [b"x" * size for size in range(60_000, 61_000)]
    del blocks[:-1]
    before = resident_pages()

    memory.Trimmer().trim_if_due()

    assert before - resident_pages() > 5000
