"""The time of a log, which runs on when the machine's clock is stepped back."""

import math
from datetime import UTC, datetime
from time import monotonic, time

from warband_core.log.entry import timestamp


class SteadyClock:
    """The machine's time, unless that is earlier than a time which this clock has known.

    Then it runs on from that one, so that no deadline reopens and no round gains time.
    """

    def __init__(self) -> None:
        self._ahead_of_monotonic = -math.inf

    def now(self, not_before: str) -> str:
        known = max(time(), datetime.fromisoformat(not_before).timestamp())
        ticks = monotonic()
        ahead = self._ahead_of_monotonic = max(self._ahead_of_monotonic, known - ticks)
        # `max` again, since rounding may lose a millisecond.
        return max(timestamp(datetime.fromtimestamp(ticks + ahead, UTC)), not_before)
