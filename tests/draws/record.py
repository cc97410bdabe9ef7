"""`python -m tests.draws.record` stores an event of each kind that is not stored yet.

Never record one again: a change that fails it would accuse hosts of what they drew before.
"""

from pathlib import Path

from tests.support.busy_events import busy_event

EVENTS = {
    "swiss": {"seed": 5, "players": 13, "rounds": 5, "cut": 6},
    "rematches": {"seed": 7, "players": 5, "rounds": 7, "mishaps": 0},
    "round-robin": {"seed": 4, "players": 8, "rounds": 7, "system": "round-robin", "mishaps": 3},
    "blocks": {"seed": 2, "players": 101, "rounds": 3, "mishaps": 0},
}

if __name__ == "__main__":
    for name, terms in EVENTS.items():
        if not (file := Path(__file__).with_name(f"{name}.warband")).exists():
            file.write_bytes(busy_event(**terms).archive())
