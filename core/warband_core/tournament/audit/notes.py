"""Which of a tournament's entries an audit lists, and which of those it flags."""

from collections.abc import Iterator

from warband_core.game.setup import is_staff
from warband_core.log.entry import HOST
from warband_core.log.report import AuditReport, Note, NoteCode
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.events import (
    ReportsDiffer,
    ResultChanged,
    RulesBroken,
    ScoreChanged,
)
from warband_core.tournament.story.entries import tell_players
from warband_core.tournament.story.pairings import discards_draft
from warband_core.tournament.story.phrases import are_duplicates
from warband_core.tournament.tournament import Tournament

_NOTED: dict[type, tuple[str, NoteCode]] = {
    a.PairRound: ("pairing", "round-paired"),
    a.WithdrawRound: ("withdrawal", "round-withdrawn"),
    a.Register: ("late-entry", "registered-late"),
    a.TakeByeSeat: ("late-entry", "bye-seat-taken"),
    a.GiveByeBack: ("late-entry", "bye-given-back"),
    a.ArrangeGame: ("pairing", "game-arranged"),
    a.CallOffGames: ("withdrawal", "games-called-off"),
    a.ReinstateGames: ("withdrawal", "games-reinstated"),
    a.SwapPlayers: ("pairing", "players-swapped"),
    a.SetBoards: ("pairing", "boards-rearranged"),
    a.SetTeams: ("player", "teams-changed"),
    a.RemovePlayers: ("player", "players-removed"),
    a.ReinstatePlayers: ("player", "players-reinstated"),
    a.ClearResult: ("result", "result-cleared"),
    a.ReportResult: ("report", "result-reported"),
    a.SetResult: ("result", "result-set"),
    a.GameResult: ("result", "game-result"),
    a.Dispute: ("dispute", "dispute-opened"),
    a.CloseDispute: ("dispute", "dispute-closed"),
    a.Penalise: ("penalty", "penalty-given"),
    a.ReversePenalty: ("penalty", "penalty-reversed"),
    a.GiveBonus: ("bonus", "bonus-given"),
    a.ReverseBonus: ("bonus", "bonus-reversed"),
    a.SetScore: ("score", "score-set"),
    a.SetStatus: ("status", "status-set"),
    a.ReplaceToken: ("token", "token-replaced"),
    a.Erase: ("erasure", "erased"),
    a.Restore: ("restore", "restored"),
    a.MakeCut: ("cut", "cut-made"),
    a.Finish: ("finish", "finished"),
    a.EditPlayer: ("player", "player-edited"),
    a.Configure: ("settings", "settings-changed"),
    a.AcceptVersions: ("rules", "rules-accepted"),
    a.AddJudge: ("judge", "judge-added"),
    a.SubmitList: ("list", "list-handed-in"),
}
"""The kind and code of the note on each action."""
_FLAGGED = (
    a.WithdrawRound, a.Dispute, a.Penalise, a.EditPlayer, a.SwapPlayers,
    a.GiveByeBack, a.ReinstateGames, a.ClearResult, a.AcceptVersions, a.GiveBonus,
)  # fmt: skip


def notes_on(t: Tournament, report: AuditReport) -> Iterator[Note]:
    by_hand = {change.seq for draw in report.draws for change in draw.changes}
    begun = False
    for entry in t.entries:
        action = entry.action
        begun |= isinstance(action, a.PairRound) and not action.draft
        begun |= isinstance(action, a.ArrangeGame)
        usual = isinstance(action, a.Register | a.SubmitList | a.SetTeams) and not (
            begun or entry.reason
        )
        edits = isinstance(action, a.Register) and bool(action.changed)
        if type(action) in _NOTED and (edits or not usual):
            kind, code = _NOTED[a.EditPlayer if edits else type(action)]
            flagged = edits or _is_flagged(entry)
            if isinstance(action, a.PairRound) and action.swapped and entry.seq in by_hand:
                code, flagged = "players-swapped", True
            elif isinstance(action, a.PairRound) and action.draft:
                code = "round-drafted"
            elif isinstance(action, a.WithdrawRound) and discards_draft(t, entry.seq):
                code, flagged = "draft-discarded", False
            elif isinstance(action, a.RemovePlayers):
                flagged = not are_duplicates(t, action.players)
            told = tell_players(t, entry.seq)
            by_player = not (is_staff(entry.by) or entry.by == HOST)
            yield Note(entry.seq, kind, code, told, flagged, entry.at, by_player=by_player)


def _is_flagged(entry: TournamentEntry) -> bool:
    match entry.action, entry.events:
        case a.ReplaceToken(holder), _:
            return holder != entry.by
        case a.SubmitList(player), _:
            return player != entry.by
        case a.SetStatus(_, status), _:
            return status == "disqualified"
        case a.CallOffGames(), _:
            return is_staff(entry.by)
        case a.PairRound(draft=True), _:
            return False
        case a.Configure(_, _, scoring, tiebreaks), _:
            terms = scoring, tiebreaks, entry.action.teaming, entry.action.categories
            return any(each is not None for each in terms)
        case a.SetBoards(tables=tables), _:
            return any(seat.game for seat in tables) and entry.reason is not None
        case _, (ResultChanged(before),):
            return before is not None
        case _, (RulesBroken() | ReportsDiffer() | ScoreChanged(),):
            return True
    return isinstance(entry.action, _FLAGGED)
