"""The state that each entry leaves."""

from msgspec.structs import asdict, replace

from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.draws.lots import Lots
from warband_core.tournament.events import (
    Ranked,
)
from warband_core.tournament.folding import players, rounds
from warband_core.tournament.folding.teams import (
    with_rosters,
)
from warband_core.tournament.league import fold as league
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import (
    Cut,
    Penalty,
    Player,
    State,
)


def first_state(setup: Setup) -> State:
    versions = {each.name: each for each in setup.versions or ()}
    state = State(setup.settings, setup.name, setup.scoring, setup.tiebreaks, versions=versions)
    state = replace(state, teaming=setup.teams or None, categories=setup.categories or ())
    return replace(state, lots=Lots(setup.log, (setup.commitment,))) if setup.commitment else state


def fold(state: State, setup: Setup, entry: TournamentEntry) -> State:
    action = entry.action
    if state.lots and (lots := _lots_after(state, state.lots, entry)):
        state = replace(state, lots=lots)
    match action:
        case a.Configure():
            if action.teaming and state.teaming and action.teaming.size != state.teaming.size:
                state = replace(state, draft=None)
            return replace(state, **{k: v for k, v in asdict(action).items() if v is not None})
        case a.AcceptVersions(versions):
            return replace(state, versions=state.versions | {each.name: each for each in versions})
        case a.Register(entering, changed):
            added = {p.player: Player(p, p.draw, entered_in=len(state.rounds)) for p in entering}
            state = players.edited(replace(state, players=state.players | added), changed)
            return with_rosters(state, action.teams)
        case a.SetTeams(rosters, dissolved):
            return with_rosters(state, rosters, dissolved)
        case a.EditPlayer(person):
            return players.edited(state, [person])
        case a.RemovePlayers(names):
            return players.without_players(state, names)
        case a.ReinstatePlayers(names):
            return players.reinstated(state, names)
        case a.SetStatus(player_id, status):
            return players.with_player(
                state, player_id, status=status, status_since=len(state.rounds)
            )
        case a.CheckIn(player_id, present):
            for member in state.members(player_id):
                state = players.with_player(state, member, checked_in=present)
            return state
        case a.PinTable(player_id, number):
            return players.with_player(state, player_id, pinned=number)
        case a.SubmitList(player_id, sealed, as_text):
            if as_text:
                state = replace(state, text_lists=state.text_lists | {sealed.sealed})
            return players.with_player(
                state, player_id, lists=(*state.players[player_id].lists, sealed)
            )
        case a.OpenLists():
            return players.open_lists(state, state.players)
        case a.AddJudge(judge, name):
            return replace(state, judges=state.judges | {judge: name})
        case a.PairRound():
            return rounds.paired(state, setup, action, entry)
        case a.WithdrawRound(number):
            return rounds.withdrawn(state, number, entry)
        case a.SwapPlayers():
            return rounds.swapped(state, setup, action, entry)
        case a.SetBoards():
            return rounds.boards_set(state, setup, action, entry)
        case a.GiveByeBack():
            return rounds.bye_given_back(state, action, entry)
        case a.TakeByeSeat() if action.tables:
            return rounds.late_team_seated(state, setup, action)
        case a.ArrangeGame():
            return league.arranged(state, setup, action, entry)
        case a.CallOffGames(tables):
            return league.called_off(state, tables, entry.seq)
        case a.ReinstateGames(seq):
            return league.reinstated(state, seq)
        case a.TableAction():
            return league.after_table_action(rounds.at_table(state, action, entry), action, entry)
        case a.Penalise(player_id, points, vp):
            penalty = Penalty(players.charged(state, player_id), len(state.rounds), points, vp)
            return replace(state, penalties=state.penalties | {entry.seq: penalty})
        case a.GiveBonus(player_id, points, vp):
            bonus = Penalty(players.charged(state, player_id), len(state.rounds), -points, -vp)
            return replace(state, penalties=state.penalties | {entry.seq: bonus})
        case a.SetScore(player_id, category, score):
            return players.scored(state, player_id, category, score)
        case a.ReversePenalty(seq) | a.ReverseBonus(seq):
            return replace(state, penalties={s: p for s, p in state.penalties.items() if s != seq})
        case a.SetClock():
            return rounds.clock_set(state, action, entry.at)
        case a.MakeCut(_, system):
            seeds = [event.players for event in entry.events if isinstance(event, Ranked)]
            return replace(state, cut=Cut(system, seeds[0]) if seeds else None, draft=None)
        case a.Finish(finished):
            return replace(state, finished=finished, draft=None)
        case Setup() | a.ReplaceToken() | a.Erase() | a.Restore():
            return state


def _lots_after(state: State, lots: Lots, entry: TournamentEntry) -> Lots | None:
    match action := entry.action:
        case a.PairRound(secret=str(secret)):
            return lots.freezing(action.round).opening(action.round, secret, state.cut is not None)
        case a.ArrangeGame(secret=str(secret)):
            return lots.opening(1, secret, cut=False)
        case a.PairRound() | a.Restore():
            # What a restore lost may have shown the next secret, to which nonces could be fitted.
            return lots.freezing(len(state.rounds) + 1)
    if isinstance(action, a.WithNonce) and action.nonce:
        return lots.with_nonce(entry.by, action.nonce)
    return None
