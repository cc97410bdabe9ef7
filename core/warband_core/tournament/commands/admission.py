"""Whether an action that the referee accepts is also written.

These rules bind new entries only. An audit never asks them, since older logs did not keep them.
"""

from msgspec.structs import replace

from warband_core.errors import Illegal, NotYours
from warband_core.log.log import share_used
from warband_core.log.sealing import Sealed
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.folding.entries import fold
from warband_core.tournament.setup import GUEST, MOST_PLAYERS
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament

GUESTS_SHARE = MOST_PLAYERS // 2
OWN_ENTRIES, OWN_ENTRIES_A_ROUND = 16, 2
"""What each player may write, whatever the others do."""
COMMON_ENTRIES, MOST_COMMON_EACH = 25_000, 500
"""What players may write beyond that: all together, and each."""
_A_SEASON = 20


def is_disqualified(state: State, holder: str | None) -> bool:
    player = state.players.get(holder or "")
    team = state.teams.get(state.team_of(holder) or "")
    return any(each and each.status == "disqualified" for each in (player, team))


def check_not_disqualified(state: State, holder: str | None) -> None:
    if is_disqualified(state, holder):
        raise NotYours("disqualified", "You are disqualified, so you can only watch. Ask a judge.")


def check_still_open(state: State, by: str, action: a.AnyAction) -> None:
    """Refuse the disqualified, and what only prepares play that is over. Appeals stay open."""
    if not isinstance(action, a.ReplaceToken):  # That is how a player opens their link.
        check_not_disqualified(state, by)
    runs_clock = isinstance(action, a.SetClock) and action.do != "pause"
    if runs_clock or isinstance(action, a.CheckIn | a.PinTable | a.SubmitList):
        state.check_not_finished()


def check_has_opponent(state: State, action: a.AnyAction) -> None:
    """A late player is not sent to a table that its player has left."""
    if isinstance(action, a.TakeByeSeat):
        waiting = state.round(action.round).table(action.table).entrants[0]
        if (status := state.entrants[waiting].status) != "active":
            detail = f"{{{waiting}}}, who had the bye, is {status}: there is nobody to play there"
            fix = f"Bring them back, or let {{{action.player}}} start in the next round"
            raise Illegal("plays-once", f"{detail} (plays-once). {fix}.", "cannot-pair")


def changes_nothing(drafting: Drafting, entry: TournamentEntry) -> bool:
    t, state = drafting.tournament, drafting.tournament.state
    match entry.action:
        case a.ReplaceToken() | a.Erase() | a.Restore() | a.GameResult():
            return False  # What they change is not, or not only, in the state.
        case a.EditPlayer(person):
            was, now = state.players[person.player].person.seals(), person.seals()
            return was.keys() == now.keys() and all(_same(drafting, was[s], now[s]) for s in now)
        case a.SubmitList(player, sealed):
            return any(_same(drafting, was, sealed) for was in state.players[player].lists[-1:])
        case a.Dispute(number, table_number):
            table = state.round(number).table(table_number)
            opened = t.entries[table.disputed_at]
            said = opened.by, t.log.text(opened.reason)
            return table.dispute == "raised" and said == (entry.by, drafting.reason)
    # A fresh nonce alone is no change, or each repeated request would take an entry.
    return replace(fold(state, t.setup, entry), lots=state.lots) == state


def _same(drafting: Drafting, stored: Sealed, new: Sealed) -> bool:
    """Never for a secret of somebody else's, or the answer would confirm a guess at it."""
    t = drafting.tournament
    old = t.log.openings.get(stored.sealed)
    if old is None or not t.state.shows(drafting.requester.by, old):
        return False
    return any((o.digest, o.value) == (new.sealed, old.value) for o in drafting.sealer.openings)


def _rounds_allowed(t: Tournament) -> int:
    """Each game that a league allows counts as one, up to a long season's worth."""
    games = min(t.state.settings.most_games or _A_SEASON, _A_SEASON) if t.setup.is_league else 0
    return len(t.state.rounds) + games


def check_share(t: Tournament, by: str) -> None:
    """Leave room in the log for everybody else. Staff are trusted with it."""
    written, players = t.log.authors(t.entries), t.state.players
    if by == GUEST and written[by] >= GUESTS_SHARE:
        raise share_used("Sign-ups have", written[by], "Ask the organiser to enter you")
    own = OWN_ENTRIES + OWN_ENTRIES_A_ROUND * _rounds_allowed(t)
    if by in players and written[by] >= own:
        common = sum(max(0, written[player] - own) for player in players)
        if written[by] - own >= MOST_COMMON_EACH or common >= COMMON_ENTRIES:
            raise share_used("You have", written[by], "A judge can do this for you")
