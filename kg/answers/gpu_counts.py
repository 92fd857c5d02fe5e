"""What `--gpus` means: `8`, `8+` or `2-8`."""

import re
from dataclasses import dataclass

from kg.errors import UsageError
from kg.wording import counted

_TYPED = re.compile(r"([0-9]{1,9})(?:(\+)|[-–]([0-9]{1,9}))?")


@dataclass(frozen=True)
class GpuCount:
    least: int
    most: int | None

    @classmethod
    def from_typed(cls, typed: int | str) -> "GpuCount":
        if found := _TYPED.fullmatch(re.sub(r"\s*([+–-])\s*", r"\1", str(typed).strip())):
            least, most = int(found[1]), None if found[2] else int(found[3] or found[1])
            if 1 <= least <= (least if most is None else most):
                return cls(least, most)
        raise UsageError(
            f"--gpus takes a count such as 8, a least count such as 8+ or a range such as 2-8, not {typed!r}."
        )

    def covers(self, count: int | None) -> bool:
        return count is not None and self.least <= count <= (self.most or count)

    def describe(self) -> str:
        if self.most is None:
            return f"on {self.least:,} or more GPUs"
        if self.most == self.least:
            return f"on {counted(self.least, 'GPU')}"
        return f"on {self.least:,} to {self.most:,} GPUs"
