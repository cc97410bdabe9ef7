"""A log in memory: its lines, their openings, and the tree over them."""

import base64
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from warband_core.decoding import decode
from warband_core.errors import DamagedLog, Malformed, TooLarge, WrongMoment
from warband_core.log.checkpoint import Checkpoint
from warband_core.log.entry import Draft, Entry
from warband_core.log.formats import ADDITIONS, FORMAT, Addition, too_new
from warband_core.log.merkle import Tree
from warband_core.log.sealing import WORDS, Opening, Sealed

LOG_ID = re.compile(r"[a-z2-7]{26}")
MOST_ENTRIES = 100_000
_SPARE_ENTRIES = 1000
MOST_LINES = MOST_ENTRIES + _SPARE_ENTRIES


def new_log_id(random: Callable[[int], bytes]) -> str:
    return in_base32(random(16))


def in_base32(data: bytes) -> str:
    """Lower-case letters and digits are safe in a URL, a file name and a command line."""
    return base64.b32encode(data).decode().rstrip("=").lower()


def equal_share(authors: int) -> int:
    return MOST_ENTRIES // authors


def share_used(who: str, entries: int, fix: str) -> TooLarge:
    """The refusal of somebody who would otherwise use up the room of others."""
    return TooLarge(
        "share-used", f"{who} written {entries:,} entries, a full share of this log. {fix}."
    )


class Header(Struct, frozen=True):
    """The part of entry 0's action that every kind of log has."""

    format: int
    kind: str
    log: str
    key: str


class _FirstLine(Struct):
    action: Header


class Log:
    """The lines of one game or tournament, with their openings and Merkle tree."""

    def __init__(self, lines: Iterable[bytes], openings: Iterable[Opening] = ()) -> None:
        self.lines = list(lines)
        self.openings = {opening.digest: opening for opening in openings}
        self.header = _header(self.lines)
        self.id = self.header.log
        self.origin = f"{self.header.key.partition('+')[0]}/{self.id}"
        self._tree = Tree()
        self._authors = Counter[str]()
        self._counted = 0

    @property
    def seq(self) -> int:
        return len(self.lines) - 1

    def check_room(self, privileged: bool) -> None:
        """Raise if the log is full. Judges and the host have entries to spare, to wind it up."""
        if len(self.lines) >= MOST_ENTRIES + _SPARE_ENTRIES * privileged:
            detail = f"This log is full: the limit is {MOST_ENTRIES:,} entries. A judge can end it."
            raise TooLarge("log-full", detail)

    def takes(self, addition: str) -> bool:
        """Whether its format has one of the `ADDITIONS`, such as `clear-result`."""
        return ADDITIONS[self.header.kind][addition].format <= self.header.format

    def check_format(self, line: bytes, openings: Iterable[Opening] = ()) -> None:
        """Refuse a new entry that the release which began this log could not read."""
        if lacking := self.too_new(line, openings):
            raise self._too_old_for(lacking)

    def too_new(self, line: bytes, openings: Iterable[Opening]) -> Addition | None:
        """The first thing in an entry, or in its openings, that this log's format lacks."""
        if self.header.format == FORMAT:
            return None
        kind = self.header.kind
        private = kind == "game" and any(each.to not in (None, "a", "b") for each in openings)
        if private and not self.takes("private-secret"):
            return ADDITIONS[kind]["private-secret"]
        return too_new(line, kind, self.header.format)

    def check_takes(self, addition: str) -> None:
        if not self.takes(addition):
            raise self._too_old_for(ADDITIONS[self.header.kind][addition])

    def _too_old_for(self, lacking: Addition) -> WrongMoment:
        began = f"This {self.header.kind} was begun with an older release of Warband"
        detail = f"{began}, so you cannot {lacking.lets_you}. {lacking.instead}."
        return WrongMoment("old-format", detail)

    def authors(self, entries: Sequence[Entry[Any, Any]]) -> Counter[str]:
        """How many of this log's `entries` each author wrote. Only new ones are counted."""
        self._authors.update(entry.by for entry in entries[self._counted :])
        self._counted = len(entries)
        return self._authors

    def append(self, draft: Draft) -> None:
        for digest in draft.erases:
            self.openings.pop(digest, None)
        for opening in draft.openings:
            self.openings[opening.digest] = opening
        self.lines.append(draft.line)

    def checkpoint(self, size: int | None = None) -> Checkpoint:
        size = len(self.lines) if size is None else size
        return Checkpoint(self.origin, size, self._grown_tree().root(size))

    def checkpoint_with(self, draft: Draft) -> Checkpoint:
        return Checkpoint(self.origin, draft.seq + 1, self._grown_tree().root_with(draft.line))

    def text(self, sealed: Sealed | None) -> str | None:
        """A sealed name or piece of free text; None once it has been erased."""
        opening = self.openings.get(sealed.sealed) if sealed else None
        if opening and opening.slot == WORDS:
            return " · ".join(decode(opening.value, dict[str, str], "A sealed text").values())
        return decode(opening.value, str, "A sealed text") if opening else None

    def openings_where(self, visible: Callable[[Opening], bool]) -> list[Opening]:
        chosen = filter(visible, list(self.openings.values()))
        return sorted(chosen, key=lambda opening: opening.place)

    def _grown_tree(self) -> Tree:
        # Grown on demand: replay alone needs no hashes.
        for line in self.lines[self._tree.size :]:
            self._tree.append(line)
        return self._tree


def _header(lines: list[bytes]) -> Header:
    if not lines:
        raise DamagedLog("unreadable-first-line", "The log is empty.", 0)
    try:
        header = decode(lines[0], _FirstLine, "It").action
    except Malformed as error:
        detail = f"The first line does not open a log. {error}"
        raise DamagedLog("unreadable-first-line", detail, 0) from None
    if not 1 <= header.format <= FORMAT:
        raise Malformed(
            "unknown-format",
            f"This log has format {header.format}, and this release reads 1 to {FORMAT}. "
            "Open it with a newer release.",
        )
    return header
