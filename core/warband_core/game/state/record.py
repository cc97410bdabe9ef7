"""The record: what core remembers of every entry, and undo never touches."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core.game.actions import Declined, EndingProposed, Restored, UndoRequested, WentBack
from warband_core.rules.interface.events import ChanceTaken, Ended, Rolled
from warband_core.rules.interface.messages import Value


class Record(Value, gc=False):
    """The dice commitment, open requests and opened secrets, as they are after one entry."""

    commitment: str
    """SHA-256 of the host's share in the next entry that takes chance."""
    committed_at: int = 0
    rolls: int = 0
    """How many shares have been spent."""
    opened_through: int = -1
    """The secrets of entries up to this one are open to all."""
    requests: dict[int, UndoRequested | EndingProposed] = {}
    """Those that wait for an answer, by entry."""
    redoable: int | None = None
    """The entry of the undo that a redo would reverse."""
    judged_at: int = -1
    """The last entry in which a judge went back."""


def after_play(record: Record, seq: int, events: Sequence[object]) -> Record:
    if record.requests or record.redoable is not None:
        record = replace(record, requests={}, redoable=None)
    for event in events:
        if type(event) is Ended:
            record = replace(record, opened_through=seq)
        elif type(event) is Rolled and event.proof:
            record = _share_spent(record, seq, event.proof.next_commitment)
        elif type(event) is ChanceTaken:
            record = _share_spent(record, seq, event.next_commitment)
    return record


def _share_spent(record: Record, seq: int, commitment: str) -> Record:
    return replace(record, commitment=commitment, committed_at=seq, rolls=record.rolls + 1)


def after_going_back(records: Sequence[Record], event: WentBack, has_result: bool) -> Record:
    seq, record = len(records), records[-1]
    redoable: int | None = seq
    if event.redo:
        # Several undos can be redone in turn.
        redoable = records[event.to].redoable
    return replace(
        record,
        requests={},
        redoable=redoable,
        opened_through=seq if has_result else record.opened_through,
        judged_at=seq if event.authority == "judge" else record.judged_at,
    )


def after_record_action(record: Record, seq: int, event: object) -> Record:
    if isinstance(event, UndoRequested | EndingProposed):
        kept = {
            at: request
            for at, request in record.requests.items()
            if (type(request), request.seat) != (type(event), event.seat)
        }
        return replace(record, requests=kept | {seq: event})
    if isinstance(event, Restored):
        return replace(record, commitment=event.commitment, committed_at=seq)
    if isinstance(event, Declined):
        kept = {at: request for at, request in record.requests.items() if at != event.request}
        return replace(record, requests=kept)
    return record
