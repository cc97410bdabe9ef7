"""Which of an audit's notes a player cares about: what staff changed, and what is about them."""

from collections.abc import Iterator
from typing import Any

from warband_core.game.actions import TokenReplaced
from warband_core.game.state.game import Game
from warband_core.log.report import AuditReport, Note, NoteCode
from warband_core.tournament import actions as a
from warband_core.tournament.state import Round
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.hosted import Hosted

_CHANGES: set[NoteCode] = {
    "went-back", "ruling", "erased", "settings-changed", "penalty-reversed", "dispute-closed",
    "registered-late", "bye-seat-taken", "players-reinstated", "status-set",
    "teams-changed", "boards-rearranged", "clock-set", "bonus-reversed",
}  # fmt: skip


def changes_in(report: AuditReport) -> list[Note]:
    """What was put right, overruled or taken back, as against the usual run of play."""
    by_hand = _by_hand(report)
    return [
        note
        for note in report.notes
        if note.flagged or note.code in _CHANGES or (note.log is None and note.seq in by_hand)
    ]


def _by_hand(report: AuditReport) -> set[int]:
    """The entries that chose pairs which stand."""
    return {change.seq for draw in report.draws for change in draw.changes}


def notes_about(
    player: str | None, hosted: Hosted[Any] | None, report: AuditReport
) -> list[Note] | None:
    """None for staff and spectators."""
    subject = hosted.subject if hosted else None
    if isinstance(subject, Tournament) and player in subject.state.players:
        games = {g for g, (_, table) in subject.state.games().items() if table.holds(player)}
        own = set(_entries_about(player, subject, _by_hand(report)))
        return [n for n in report.notes if (n.log in games if n.log else n.seq in own)]
    if isinstance(subject, Game) and player in subject.setup.seats:
        return [note for note in changes_in(report) if _touches(player, subject, note)]
    return None


def _touches(seat: str, game: Game, note: Note) -> bool:
    """An undo or a ruling touches every seat."""
    if note.seq > game.seq:
        return True
    entry = game.entries[note.seq]
    holders = [event.holder for event in entry.events if isinstance(event, TokenReplaced)]
    return seat in holders if holders else entry.for_seat in (None, seat)


def _is_moved(player: str, before: Round | None, action: a.PairRound) -> bool:
    was = before and before.table_of(player)
    now = next((seat for seat in action.tables if Table.of(seat).holds(player)), None)
    return (was and was.entrants) != (now and now.entrants)


def _entries_about(player: str, t: Tournament, by_hand: set[int]) -> Iterator[int]:
    tables: dict[int, int] = {}  # By round: where the player sat at the time.
    for entry in t.entries:
        action = entry.action
        if isinstance(action, a.ReversePenalty):
            action = t.entries[action.penalty].action
        elif isinstance(action, a.ReverseBonus):
            action = t.entries[action.bonus].action
        match action:
            case (
                a.PairRound(draft=False)
                | a.SwapPlayers()
                | a.SetBoards()
                | a.TakeByeSeat(tables=(_, *_))
            ):
                seated = [seat.table for seat in action.tables if Table.of(seat).holds(player)]
                if concerned := bool(seated):
                    tables[action.round] = seated[0]
            case a.PairRound() if entry.seq in by_hand:
                concerned = _is_moved(player, t.before_seatings[entry.seq].draft, action)
            case a.WithdrawRound(number):
                concerned = tables.pop(number, None) is not None
            case a.TakeByeSeat() if action.player == player:
                tables[action.round], concerned = action.table, True
            case a.TableAction():
                concerned = tables.get(action.round) == action.table
            case a.Register(entering, changed):
                concerned = any(each.player == player for each in (*entering, *changed))
            case a.RemovePlayers(players) | a.ReinstatePlayers(players):
                concerned = player in players
            case a.EditPlayer(person):
                concerned = person.player == player
            case a.SetStatus(who) | a.SubmitList(who) | a.Penalise(who) | a.ReplaceToken(who):
                concerned = player in t.state.members(who)
            case a.GiveBonus(who) | a.SetScore(who):
                concerned = player in t.state.members(who)
            case a.SetTeams(rosters):
                concerned = any(player in roster.players for roster in rosters)
            case _:
                concerned = False
        if concerned:
            yield entry.seq
