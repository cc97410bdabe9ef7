"""What a benchmark reports."""

import statistics
import time
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str = "ms"
    under: float | None = None
    over: float | None = None
    remark: str = ""

    @property
    def missed(self):
        too_high = self.under is not None and self.value >= self.under
        return too_high or (self.over is not None and self.value <= self.over)

    def __str__(self):
        targets = {"under": self.under, "over": self.over}
        said = [f"target {side} {limit:g}" for side, limit in targets.items() if limit is not None]
        notes = "; ".join(filter(None, [*said, "MISSED" * self.missed, self.remark]))
        return f"{self.what:<58}{self.value:>9.2f} {self.unit}  {notes}".rstrip()


def milliseconds(call):
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def latency(what, times):
    """The median, with the tail beside it."""
    tail = sorted(times)[int(len(times) * 0.99)]
    return Figure(what, statistics.median(times), remark=f"p99 {tail:.1f}, of {len(times)}")
