"""A tournament: its log, read as entries and folded."""

import unicodedata
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from warband_core.decoding import decode
from warband_core.errors import DamagedLog, Malformed, NotFound
from warband_core.game.setup import is_staff
from warband_core.log.entry import HOST, Draft
from warband_core.log.log import Log
from warband_core.log.sealing import WORDS, Sealed
from warband_core.rules.interface.tournaments import Entrant
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.folding.entries import first_state, fold
from warband_core.tournament.records import entrants, to_be_paired
from warband_core.tournament.setup import GUEST, KIND, ORGANISER, Setup
from warband_core.tournament.state import State
from warband_core.tournament.tables import stage_of

_UNMARKED = dict.fromkeys(range(0x300, 0x370)) | dict.fromkeys(map(ord, "\u2018\u2019\u02bc"), "'")
_ROLES = {ORGANISER: "The organiser", HOST: "The host", GUEST: "A guest"}


class Step(NamedTuple):
    """An entry by staff, with how the tournament stood on either side of it."""

    entry: TournamentEntry
    before: State
    after: State


class Tournament:
    """A tournament's log, read as entries and folded into its state."""

    def __init__(self, log: Log, catalogue: Catalogue, upto: int | None = None) -> None:
        self.log = log
        self.catalogue = catalogue
        self.entries: list[TournamentEntry] = []
        self.last_steps: dict[str, Step] = {}
        """By the organiser and by each judge: what an undo would reverse."""
        self.before_seatings: dict[int, State] = {}
        """By each entry that gave somebody a table: how the tournament stood just before it."""
        self.first_rosters: dict[str, int] = {}
        """By team: the entry that made it."""
        self._entrants_before: dict[int, dict[str, Entrant]] = {}
        self._score_groups: dict[int, dict[Fraction, list[str]]] = {}
        self._names_changed = 0
        self._apart: tuple[int, dict[str, str]] = (-1, {})
        setup = self.read_next().action
        if not isinstance(setup, Setup) or setup.kind != KIND:
            raise DamagedLog("unreadable-first-line", "It does not open a tournament.", 0)
        self.setup = setup
        self.state = first_state(setup)
        self.read_on(upto)

    @property
    def seq(self) -> int:
        return len(self.entries) - 1

    def append(self, draft: Draft) -> None:
        self.log.append(draft)
        self.read_on()

    def read_on(self, upto: int | None = None) -> None:
        while self.seq < (self.log.seq if upto is None else upto):
            self.add(self.read_next())

    def read_next(self) -> TournamentEntry:
        seq = self.seq + 1
        try:
            entry = decode(self.log.lines[seq], TournamentEntry, "The line")
        except Malformed as error:
            raise DamagedLog("unreadable-line", error.detail, seq) from None
        if entry.seq != seq:
            detail = f"The line in its place is numbered {entry.seq}."
            raise DamagedLog("misnumbered-line", detail, seq)
        return entry

    def add(self, entry: TournamentEntry) -> None:
        try:
            state = fold(self.state, self.setup, entry)
        except (LookupError, ValueError, TypeError, NotFound):
            detail = "It refers to something that is not there."
            raise DamagedLog("dangling-reference", detail, entry.seq) from None
        for roster in (
            entry.action.teams if isinstance(entry.action, a.Register | a.SetTeams) else ()
        ):
            self.first_rosters.setdefault(roster.team, entry.seq)
        self.entries.append(entry)  # First: a reader in another thread finds what a state names.
        if is_staff(entry.by) and not isinstance(entry.action, a.ReplaceToken):
            self.last_steps = self.last_steps | {entry.by: Step(entry, self.state, state)}
        if isinstance(entry.action, a.PairRound | a.SwapPlayers | a.TakeByeSeat):
            self.before_seatings = self.before_seatings | {entry.seq: self.state}
        self.state = state
        if not isinstance(entry.action, a.TableAction | a.CheckIn | a.ReplaceToken):
            self._names_changed = entry.seq

    def state_after(self, seq: int) -> State:
        """For the latest entry of a member of staff, at once; otherwise it is folded again."""
        for step in self.last_steps.values():
            if step.entry.seq == seq:
                return step.after
        return Tournament(self.log, self.catalogue, upto=seq).state

    def entrants_before(self, seq: int) -> dict[str, Entrant]:
        """The records that a pairing rested on. They are kept, since every player's page asks."""
        if seq not in self._entrants_before:
            self._entrants_before[seq] = entrants(self.before_seatings[seq])
        return self._entrants_before[seq]

    def score_groups_before(self, seq: int) -> dict[Fraction, list[str]]:
        """Those whom a pairing paired, by their points. They are kept too."""
        if seq not in self._score_groups:
            records, groups = self.entrants_before(seq), dict[Fraction, list[str]]()
            for entrant in to_be_paired(self.before_seatings[seq]):
                groups.setdefault(records[entrant].points, []).append(entrant)
            self._score_groups[seq] = groups
        return self._score_groups[seq]

    @property
    def name(self) -> str:
        return self.log.text(self.state.name) or "Tournament"

    def round_name(self, number: int, seq: int) -> str:
        """As it was called at an entry: a league's cut may since have been made anew."""
        if self.setup.is_league and number > 1:
            for paired in reversed(self.before_seatings):
                action = self.entries[paired].action
                if paired <= seq and isinstance(action, a.PairRound) and action.round == number:
                    return f"the {stage_of(action.tables)}"
        return self.state.round_name(number)

    def table_name(self, number: int, table: int, seq: int) -> str:
        """To begin a sentence with."""
        if self.setup.is_league and number == 1:
            return f"Game {table}"
        return f"{self.round_name(number, seq).capitalize()}, table {table}"

    def name_of(self, holder: str) -> str | None:
        """What to call a player, team or judge, also after an erasure or a removal."""
        state = self.state
        if holder in state.players or holder in state.removed:
            return self.log.text(state.ever_entered(holder).person.name) or f"Player {holder}"
        if team := state.teams.get(holder) or state.dissolved.get(holder):
            by_players = " & ".join(filter(None, map(self.name_of, team.players)))
            return (self.log.text(team.name) if team.name else by_players) or f"Team {holder}"
        if sealed := state.judges.get(holder):
            return f"Judge {self.log.text(sealed) or holder}"
        return _ROLES.get(holder)

    def earlier_namesakes(self, player: str) -> list[str]:
        """Those who entered before a player, under a name that reads the same."""
        state, name = self.state, folded(self.name_of(player) or player)
        earlier = (other for other in state.players if int(other[1:]) < int(player[1:]))
        return [other for other in earlier if folded(self.name_of(other) or other) == name]

    def names_apart(self) -> dict[str, str]:
        """Each player's name. Namesakes get their club, or else their id, beside it."""
        seq, players = self._names_changed, self.state.players
        if self._apart[0] != seq or len(self._apart[1]) != len(players):
            known = {
                p: (self.name_of(p) or p, self.log.text(players[p].person.club)) for p in players
            }
            alike = {p: (folded(name), folded(club or "")) for p, (name, club) in known.items()}
            names, clubs = Counter(name for name, _ in alike.values()), Counter(alike.values())
            apart = {}
            for player, (name, club) in known.items():
                beside = club if club and clubs[alike[player]] == 1 else player
                apart[player] = name if names[alike[player][0]] == 1 else f"{name} ({beside})"
            self._apart = seq, apart
        return self._apart[1]


def folded(text: str) -> str:
    """A key that is the same for spellings that differ in case, accents or apostrophes."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text.casefold()).translate(_UNMARKED)


def searchable(text: str) -> str:
    """Without the marks of any script: a search is broader than telling people apart."""
    return "".join(letter for letter in folded(text) if not unicodedata.combining(letter))


def texts_of(entry: TournamentEntry) -> dict[str, Sealed]:
    """An entry's sealed names and free text, by slot: all that everybody may read."""
    texts = {slot: seal for slot, seal in entry.texts().items() if slot != WORDS}
    match entry.action:
        case Setup(name=name) | a.Configure(name=Sealed() as name):
            texts["name"] = name
        case a.AddJudge(judge, name):
            texts[f"judges/{judge}"] = name
        case a.EditPlayer(person):
            texts |= person.seals()
        case a.Register(entering, changed):
            for person in (*entering, *changed):
                texts |= person.seals()
    if isinstance(entry.action, a.Register | a.SetTeams):
        for roster in entry.action.teams:
            texts |= roster.seals()
    return texts


def erasable_in(entry: TournamentEntry) -> list[Sealed]:
    """Its texts; and a list's words, or a list that is plain text, which start as secrets."""
    action, texts = entry.action, [*texts_of(entry).values(), *filter(None, [entry.words])]
    return [*texts, action.list] if isinstance(action, a.SubmitList) and action.as_text else texts
