"""Finding the rows of a sign-up sheet among a tournament's players. No player answers for two.

No e-mail address is kept, so people are known by what they have been called here.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from warband_core.errors import Malformed
from warband_core.tournament import actions as a
from warband_core.tournament.commands.players import Details
from warband_core.tournament.parts import Person
from warband_core.tournament.spelling import are_near, is_poorer, name_key
from warband_core.tournament.tournament import Tournament

NEW = "new"
_MOST_COMPARED = 12

Doubt = Literal["other-club", "respelt", "namesake", "similar-name"]
"""The first two were taken for that player, and the others for somebody new."""


class SignUp(NamedTuple):
    """A row of a sign-up sheet."""

    details: Details
    player: str | None = None
    """An id such as `p7`, in a sheet that was exported from a tournament, perhaps another."""
    same_as: str | None = None
    """The organiser's word on who this is: an id, or `NEW`."""
    taken: bool | None = None
    """True also enters somebody who was removed. False only keeps their player from other rows."""
    team: str | int | None = None
    """Its name; or, if it has none, a number that its players share."""
    board: int | None = None


@dataclass
class Known:
    """A player, with all that they have been called."""

    player: str
    entry: int
    """The one that entered them. Those who share it came from one sheet."""
    removed: bool
    versions: list[Details] = field(default_factory=list)
    overruled: set[tuple[int, str | None]] = field(default_factory=set)
    """Each part of `Details`, by index, that was corrected by hand, as it was before."""
    erased: bool = False

    @property
    def now(self) -> Details:
        return self.versions[-1]

    def updated(self, given: Details) -> Details:
        """With what a sheet adds. It empties nothing, and undoes no correction."""
        name, *others = (
            old if not new or (n, new) in self.overruled or is_poorer(new, old or "") else new
            for n, (new, old) in enumerate(zip(given, self.now, strict=True))
        )
        return self.now if self.erased or not name else Details(name, *others)


class Match(NamedTuple):
    known: Known | None = None
    doubt: Doubt | None = None
    candidate: Known | None = None
    """The player whom the doubt is about."""


def match_rows(tournament: Tournament, rows: Sequence[SignUp], upto: int) -> list[Match]:
    """Who each row is, among those who were entered by entry `upto`."""
    matching = _Matching(_known_players(tournament, upto), rows)
    matching.as_told()
    # Two people may share a name, so the surest matches are made first.
    matching.by(lambda player, details: (player, name_key(details.name)))
    matching.by(lambda _, details: details)
    matching.by(lambda _, details: tuple(name_key(part or "") for part in details))
    matching.by(lambda _, details: (name_key(details.name), name_key(details.club or "")))
    matching.by_likeness()
    return [matching.found.get(index, Match()) for index in range(len(rows))]


def _known_players(tournament: Tournament, upto: int) -> dict[str, Known]:
    text, known, undone = tournament.log.text, dict[str, Known](), set[str]()

    def note(person: Person, by_hand: bool = False) -> None:
        each, name = known[person.player], text(person.name)
        details = Details(name or f"Player {each.player}", text(person.club), text(person.faction))
        if by_hand:
            each.overruled |= set(enumerate(each.now))
        each.overruled -= set(enumerate(details))
        each.versions.append(details)
        each.erased = name is None

    for entry in tournament.entries[: upto + 1]:
        if isinstance(action := entry.action, a.Register):
            for player in (person.player for person in action.players):
                known[player] = Known(player, entry.seq, player not in tournament.state.players)
            for person in (*action.players, *action.changed):
                note(person)
        elif isinstance(action, a.EditPlayer):
            note(action.person, by_hand=True)
        elif isinstance(action, a.RemovePlayers) and action.players[1:]:
            undone.update(action.players)  # A whole import was taken back, to be done again.
    kept = [each for each in known.values() if not (each.removed and each.player in undone)]
    return {each.player: each for each in sorted(kept, key=lambda each: each.removed)}


class _Matching:
    def __init__(self, known: dict[str, Known], rows: Sequence[SignUp]) -> None:
        self.free = known
        self.waiting = dict(sorted(enumerate(rows), key=lambda item: item[1].taken is False))
        self.found: dict[int, Match] = {}
        named = {name_key(row.details.name) for row in rows}
        self.sheets: dict[int, list[bool]] = {}
        """For each entry that entered players, which of them this sheet names."""
        for each in known.values():
            here = any(name_key(version.name) in named for version in each.versions)
            self.sheets.setdefault(each.entry, []).append(here)

    def settle(self, index: int, match: Match) -> None:
        self.found[index] = match
        del self.waiting[index]
        if match.known:
            del self.free[match.known.player]

    def as_told(self) -> None:
        for index, row in list(self.waiting.items()):
            if row.same_as == NEW:
                self.settle(index, Match())
            elif row.same_as in self.free and not self.free[row.same_as].removed:
                self.settle(index, Match(self.free[row.same_as]))
            elif row.same_as:
                why = "is no player of this tournament, or is chosen for two rows"
                raise Malformed("malformed", f"'{row.same_as}' {why}; choose another.")

    def players_by(self, keys: Callable[[str, Details], list[Hashable]]) -> "_Index":
        index: _Index = {}
        for player, each in self.free.items():
            for key in (key for version in each.versions for key in keys(player, version)):
                index.setdefault(key, {})[player] = each
        return index

    def still_free(self, index: "_Index", key: Hashable) -> Iterator[Known]:
        return (each for player, each in index.get(key, {}).items() if player in self.free)

    def by(self, key: Callable[[str | None, Details], Hashable]) -> None:
        players = self.players_by(lambda player, version: [key(player, version)])
        for index, row in list(self.waiting.items()):
            if same := next(self.still_free(players, key(row.player, row.details)), None):
                self.settle(index, Match(same))

    def by_likeness(self) -> None:
        def keys(_: str, details: Details) -> list[Hashable]:
            name = name_key(details.name)
            return [name, *name.split()]

        players, pairs = self.players_by(keys), []
        for index, row in self.waiting.items():
            near = (
                islice(self.still_free(players, k), _MOST_COMPARED) for k in keys("", row.details)
            )
            for each in {each.player: each for some in near for each in some}.values():
                if judged := self.judge(row, each):
                    pairs.append((judged[0], index, each, judged[1]))
        for _, index, each, match in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if index in self.waiting and each.player in self.free:
                self.settle(index, match)

    def judge(self, row: SignUp, known: Known) -> tuple[tuple[bool, ...], Match] | None:
        """How likely it is that they are one person, and what to make of that."""
        name, club, faction = (name_key(part or "") for part in row.details)
        names = {name_key(version.name) for version in known.versions}
        same_name = name in names
        if not (same_name or any(" " in name and " " in n and are_near(name, n) for n in names)):
            return None
        clubs = {name_key(version.club) for version in known.versions if version.club}
        same_club = any(are_near(club, each) for each in clubs)
        club_fits = same_club or not club or not clubs
        # In a newer version of their sheet, a player who has gone from it is likely to be this row.
        others = self.sheets[known.entry]
        newer = (sum(others) - same_name) * 2 >= len(others) - 1
        if same_name and club_fits:
            match = Match(known)
        elif same_name:
            match = Match(known, "other-club", known) if newer else Match(None, "namesake", known)
        elif club_fits and ((newer and len(others) > 1) or row.player == known.player):
            match = Match(known, "respelt", known)
        else:
            match = Match(None, "similar-name", known)
        if known.removed and not match.known:
            return None
        same_faction = faction == name_key(known.now.faction or "")
        return (bool(match.known), same_name, same_club, club_fits, same_faction), match


_Index = dict[Hashable, dict[str, Known]]
