"""The wording that references and verdicts have shown. A small network cannot memorise it.

An entry is one bit, at its hash, so about one unknown entry in thirty passes for known.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from zlib import crc32

from mmsum.model.inputs import Role

BYTES = 2**21
TRIGRAM, ACCEPTED, REFUSED = "tar"


def trigrams(line: str) -> list[str]:
    """With spaces at the ends, which tell how a line may start and stop."""
    padded = f" {line} "
    return [padded[i : i + 3] for i in range(len(line))]


@dataclass
class Phrasebook:
    bits: bytearray = field(default_factory=lambda: bytearray(BYTES))

    def learn(self, lines: Iterable[tuple[Role, str, bool]]) -> None:
        """From lines, each with whether it was usable."""
        for role, line, usable in lines:
            self._add(ACCEPTED if usable else REFUSED, role, line)
            for trigram in trigrams(line) if usable else ():
                self._add(TRIGRAM, role, trigram)

    def unknown(self, role: Role, line: str) -> list[str]:
        """The trigrams that no usable line has had."""
        return [trigram for trigram in trigrams(line) if not self._has(TRIGRAM, role, trigram)]

    def standing(self, role: Role, line: str) -> int:
        """1 if this very line has been usable, -1 if it has only been refused, else 0."""
        return self._has(ACCEPTED, role, line) or -self._has(REFUSED, role, line)

    def _add(self, kind: str, role: Role, text: str) -> None:
        byte, bit = _place(kind, role, text)
        self.bits[byte] |= 1 << bit

    def _has(self, kind: str, role: Role, text: str) -> int:
        byte, bit = _place(kind, role, text)
        return self.bits[byte] >> bit & 1


def _place(kind: str, role: Role, text: str) -> tuple[int, int]:
    return divmod(crc32((kind + text).encode(), role) % (8 * BYTES), 8)
