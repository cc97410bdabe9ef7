"""What an audit found."""

from typing import Literal

from msgspec import Struct, field


class Fault(Struct, frozen=True):
    """Something that is wrong with an entry from `first` to `last`, where that can be known."""

    detail: str
    first: int | None = None
    last: int | None = None

    def __str__(self) -> str:
        if self.first is None:
            return self.detail
        if self.first == self.last:
            return f"Entry {self.first}: {self.detail}"
        return f"Entries {self.first} to {self.last}: {self.detail}"


class Note(Struct, frozen=True):
    """An entry that is in order, but that somebody settling a dispute should see."""

    seq: int
    kind: str
    text: str
    flagged: bool
    at: str
    log: str | None = None
    """In a tournament's audit: the game whose entry it is."""


class Rank(Struct, frozen=True):
    rank: int
    player: str
    name: str
    points: float
    tiebreaks: dict[str, float]


class AuditReport(Struct):
    ok: bool = True
    """Nothing was found wrong."""
    complete: bool = False
    """Every action was refereed again."""
    signatures: Literal["good", "bad"] = "good"
    rules: Literal["checked", "partly checked", "not checked", "broken"] = "not checked"
    kind: str | None = None
    log: str | None = None
    key: str | None = None
    seq: int | None = None
    receipts: int = 0
    """How many of the receipts given agree with the log."""
    receipted: int | None = None
    """The last entry that those receipts cover."""
    terms: list[str] = field(default_factory=list)
    """What entry 0 says was agreed. Everything else is judged by it."""
    result: str | None = None
    games: int = 0
    """For a tournament: how many of its games were audited."""
    standings: list[Rank] = field(default_factory=list)
    """For a tournament: worked out again from the results."""
    faults: list[Fault] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    proved: list[str] = field(default_factory=list)
    not_proved: list[str] = field(default_factory=list)

    def fail(self, detail: str, first: int | None = None, last: int | None = None) -> None:
        self.ok = self.complete = False
        self.faults.append(Fault(detail, first, first if last is None else last))

    def break_rules(self, detail: str, seq: int | None) -> None:
        self.rules = "broken"
        # A line that is out of place breaks the rules too, which is not worth saying.
        if all((known.first, known.last) != (seq, seq) for known in self.faults):
            self.fail(detail, seq)

    def name_restores(self) -> None:
        """A receipt from after a backup still fails; the reader should know the likely cause."""
        restores = [note for note in self.notes if note.kind == "restore" and note.log is None]
        for index, fault in enumerate(self.faults):
            since = [note for note in restores if note.seq <= (fault.last or 0)]
            if since and fault.detail.startswith("Receipt"):
                why = f"Entry {since[-1].seq} declares a restore. {since[-1].text}"
                self.faults[index] = Fault(f"{fault.detail} {why}", fault.first, fault.last)
