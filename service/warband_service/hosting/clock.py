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
        self._noted = ""

    def note(self, not_before: str) -> float:
        """Take in a time that has been, and give the time now in seconds."""
        known = time()
        if not_before != self._noted:  # Each entry's time comes again, with the next entry.
            known = max(known, datetime.fromisoformat(not_before).timestamp())
            self._noted = not_before
        ticks = monotonic()
        self._ahead_of_monotonic = max(self._ahead_of_monotonic, known - ticks)
        return ticks + self._ahead_of_monotonic

    def now(self, not_before: str) -> str:
        # `max` again, since rounding may lose a millisecond.
        return max(timestamp(datetime.fromtimestamp(self.note(not_before), UTC)), not_before)
