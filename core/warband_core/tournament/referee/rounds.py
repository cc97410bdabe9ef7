"""Deciding a tournament's rounds: pairing, withdrawing, the clock, the cut and the finish."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.events import Ranked, RulesBroken
from warband_core.tournament.lineups import chosen_for_next, laid_out, lineups_in, pairs_in
from warband_core.tournament.parts import Seating
from warband_core.tournament.records import (
    as_if_played,
    can_play,
    cut_rounds,
    entrants,
    to_be_paired,
)
from warband_core.tournament.referee import hard_rules
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import MOST_ROUNDS
from warband_core.tournament.standings import standings
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


def unsettled(state: State) -> list[str]:
    """What must be put right before anything is built on the results."""
    problems = []
    for round_ in state.rounds:
        tables = round_.tables.values()
        for numbers, problem in (
            ([t.number for t in tables if t.awaits_result], "no result"),
            ([t.number for t in tables if t.dispute], "an open dispute"),
        ):
            if numbers:
                named = ", ".join(f"table {number}" for number in numbers)
                problems.append(f"{state.round_name(round_.number)} has {problem} at {named}")
    return problems


def _check_settled(state: State) -> None:
    state.check_not_finished()
    if problems := unsettled(state):
        unplayed = any(t.arrangement and t.awaits_result for t in state.rounds[0].tables.values())
        fix = " Call off the games that will not be played." * unplayed
        raise WrongMoment("results-open", f"Not yet: {'; '.join(problems)}.{fix}")


def check_may_pair(state: State, requester: Requester) -> None:
    requester.need_organiser("pair a round")
    state.check_not_finished()
    if state.cut or not state.settings.all_rounds_open:
        _check_settled(state)
    planned = state.settings.rounds or MOST_ROUNDS
    if not state.cut and len(state.rounds) >= planned:
        more = "make a cut, finish the tournament, or raise `rounds`"
        raise WrongMoment("no-more-rounds", f"All {planned} rounds are played: {more}.")
    if len(to_be_paired(state)) < 2:
        checked_in = " who have checked in" if state.settings.check_in else ""
        needs = f"A round needs two active {state.entrant_word}s{checked_in}"
        why = "The cut is over" if state.cut else needs
        raise WrongMoment("too-few-players", f"{why}.")


def pair_round(t: Tournament, requester: Requester, action: a.PairRound) -> RulesBroken | None:
    state, pairs = t.state, pairs_in(action.tables)
    check_may_pair(state, requester)
    if action.round != len(state.rounds) + 1:
        raise WrongMoment("stale", f"The next round is round {len(state.rounds) + 1}.")
    if len({seat.table for seat in action.tables}) < len(action.tables):
        raise Malformed("malformed", "Two pairs have one table.")
    hard_rules.check_everyone_plays_once(state, [*pairs.values()])
    if action.swapped and not (action.draft and action.by_hand and state.draft):
        raise Malformed("malformed", "Only a draft that follows another can be `swapped`.")
    if (action.draft and action.secret is not None) or (action.by_hand and action.drawn_by):
        raise Malformed("malformed", "A draft has no `secret`, and pairs by hand no `drawn_by`.")
    check_laid_out(action.tables, laid_out(state, pairs, chosen_for_next(state)))
    if (action.options is None) != (t.setup.game is None):
        raise Malformed("malformed", "A round has `options` only if the tournament has `rules`.")
    check_games(t, action.tables, action.draft)
    broken = hard_rules.broken_rules(state, t.setup, [*pairs.values()])
    if broken and not action.draft:
        certain = not action.override and hard_rules.rematch_is_certain(state)
        check_overridden(broken, requester, action.override, certain)
    return broken


def check_laid_out(tables: Sequence[Seating], due: Sequence[Seating]) -> None:
    if [replace(seat, game=None) for seat in tables] != list(due):
        raise Malformed("malformed", "The tables are not those that the teams' line-ups give.")


def check_seated_once(round_: Round, tables: Sequence[Seating]) -> None:
    """With these tables changed. Somebody may have moved to another team since it was paired."""
    after = round_.tables | {seat.table: Table.of(seat) for seat in tables}
    for player, count in Counter(p for table in after.values() for p in table.seated).items():
        if count > 1:
            detail = f"{{{player}}} cannot play twice in a round (plays-once)."
            raise Illegal("plays-once", detail, "cannot-pair")


def check_games(t: Tournament, tables: Sequence[Seating], draft: bool = False) -> None:
    playing = [seat.game for seat in tables if not draft and Table.of(seat).has_game]
    named = [seat.game for seat in tables]
    new = {game for game in playing if game} - t.state.games().keys()
    if not len(new) == sum(map(bool, named)) == (len(playing) if t.setup.hosted else 0):
        raise Malformed("malformed", "Each hosted table, and no other, has a game of its own.")


def check_overridden(
    broken: RulesBroken, requester: Requester, override: bool, unavoidable: bool
) -> None:
    if not override:
        raise hard_rules.refusal(broken, unavoidable)
    requester.need_reason("override a hard rule")


def withdraw_round(t: Tournament, requester: Requester, action: a.WithdrawRound) -> None:
    state = t.state
    requester.need_organiser("withdraw a round")
    if state.draft and action.round == state.draft.number:
        return
    round_ = state.round(action.round)
    if round_ is not state.rounds[-1]:
        raise WrongMoment("not-latest", f"Withdraw {state.round_name(len(state.rounds))} first.")
    if state.finished or (state.cut and not round_.cut):
        first = "Reopen the tournament" if state.finished else "Take back the cut"
        raise WrongMoment("too-late", f"{first} first.")
    requester.need_reason("withdraw a published round")


def take_bye_seat(t: Tournament, requester: Requester, action: a.TakeByeSeat) -> RulesBroken | None:
    state, name = t.state, action.player
    requester.need_organiser("seat a late player")
    round_ = state.round(action.round)
    table = round_.table(action.table)
    state.team(name) if state.teaming else state.player(name)
    is_open = round_ is state.rounds[-1] or state.settings.all_rounds_open
    if not is_open or state.cut or state.finished:
        raise WrongMoment("too-late", "A late player can join only the latest round before a cut.")
    if not table.is_bye:
        raise WrongMoment("seat-taken", f"Table {table.number} is no bye.")
    if round_.table_of(name) or name not in to_be_paired(state):
        detail = f"{{{name}}} already has a table, has dropped, or has not checked in (plays-once)."
        raise Illegal("plays-once", detail, "cannot-pair")
    waiting, due = table.entrants[0], with_late_entrant(state, round_, table, name)
    check_laid_out(action.tables, due if state.teaming else ())
    check_seated_once(round_, due)
    if action.game and action.tables:
        raise Malformed("malformed", "A late team's games are those of its `tables`.")
    check_games(t, action.tables or [replace(due[0], game=action.game)])
    if "no-rematch" in t.setup.keeps and name in entrants(as_if_played(state))[waiting].met:
        broken = RulesBroken(("no-rematch",), (f"{{{waiting}}} and {{{name}}} have already met",))
        check_overridden(broken, requester, action.override, unavoidable=False)
        return broken
    return None


def with_late_entrant(state: State, round_: Round, bye: Table, name: str) -> tuple[Seating, ...]:
    return laid_out(state, {bye.pairing: (bye.entrants[0], name)}, lineups_in(state, round_))


def set_clock(t: Tournament, requester: Requester, action: a.SetClock) -> None:
    requester.need_staff("run the clock")
    round_ = t.state.round(action.round)
    if action.do == "extend" and action.minutes is None:
        raise Malformed("malformed", "Say by how many `minutes` to extend.")
    if action.table is not None:
        round_.table(action.table)
        if action.do != "extend":
            raise Malformed("malformed", "One table's time can only be extended.")
    running = round_.clock.running_since is not None
    if action.do == ("start" if running else "pause"):
        raise WrongMoment("no-change", f"The clock is {'already' if running else 'not'} running.")


def make_cut(t: Tournament, requester: Requester, action: a.MakeCut) -> Ranked | None:
    state = t.state
    requester.need_organiser("make a cut")
    if cut_rounds(state):
        raise WrongMoment("too-late", "The cut has begun; withdraw its rounds to change it.")
    if action.size == 0:
        if not state.cut:
            raise WrongMoment("no-change", "There is no cut to take back.")
        return None
    _check_settled(state)
    active = seeding(t)
    if not 2 <= action.size <= len(active):
        detail = f"A cut has from 2 {state.entrant_word}s to the {len(active)} who are active."
        raise Illegal("cut-size", detail, "cannot-pair")
    return Ranked(tuple(active[: action.size]))


def seeding(t: Tournament) -> list[str]:
    """Everybody who could be in a cut, best first."""
    return [name for name in _order(t) if can_play(t.state, name)]


def finish(t: Tournament, requester: Requester, action: a.Finish) -> Ranked | None:
    requester.need_organiser("finish or reopen the tournament")
    if not action.finished:
        if not t.state.finished:
            raise WrongMoment("no-change", "The tournament is not finished.")
        requester.need_reason("reopen the tournament")
        return None
    _check_settled(t.state)
    if not t.state.rounds:
        raise WrongMoment("too-early", "No round has been played.")
    return Ranked(tuple(_order(t)))


def _order(t: Tournament) -> list[str]:
    return [row.entrant.id for row in standings(t.state, t.setup, t.catalogue)]
