"""What an organiser should know about a draft, a cut or a score. None changes by itself."""

import contextlib
from collections.abc import Callable
from itertools import pairwise
from statistics import median_low

from warband_core.errors import PluginFailed
from warband_core.tournament.lineups import pairs_in, usual_lineup
from warband_core.tournament.matches import pairings
from warband_core.tournament.pairing import clubs_of, parts_clubs
from warband_core.tournament.parts import Outcome
from warband_core.tournament.records import advancing, cut_rounds, to_be_paired
from warband_core.tournament.referee.rounds import seeding
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.phrases import some_players
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed

_DRAFT_RESTS_ON: dict[str, Callable[[State], object]] = {
    "results": lambda s: [[(t.players, t.result) for t in r.tables.values()] for r in s.rounds],
    "penalties": lambda s: sorted(
        (p.player, p.points, p.vp) for p in s.penalties.values() if p.points > 0 or p.vp > 0
    ),
    "bonuses": lambda s: sorted(
        (p.player, p.points, p.vp) for p in s.penalties.values() if p.is_bonus
    ),
    "the players to be paired": to_be_paired,
    "pinned tables": lambda s: {name: p.pinned for name, p in s.players.items() if p.pinned},
    "the teams' line-ups": lambda s: {team: usual_lineup(s, team) for team in s.teams},
    "the scoring": lambda s: (s.scoring, s.teaming),
    "the tiebreaks": lambda s: s.tiebreaks,
    "keeping clubmates apart": parts_clubs,
    "the cut": lambda s: s.cut,
}


def changes_since_draft(state: State) -> list[str]:
    """Why the draft is stale, if it is. What was changed and then changed back does not count."""
    if not (state.draft and (then := state.draft.drafted_on)):
        return []
    return changes_between(then, state)


def changes_between(then: State, now: State) -> list[str]:
    return [what for what, part in _DRAFT_RESTS_ON.items() if part(then) != part(now)]


def stale_draft_warning(changes: list[str]) -> str:
    return f"Since the draft was made, there are changes to {listed(changes)}. Draft it again."


def clubmate_warnings(t: Tournament) -> list[str]:
    """Clubmates who meet in the draft, though they are to be kept apart."""
    draft = t.state.draft
    if not (draft and parts_clubs(t.state)):
        return []
    clubs = clubs_of(t, t.state)
    return [
        f"{{{first}}} and {{{second}}} are clubmates, and meet {where} {number}."
        for where in ["in match" if t.state.boards > 1 else "at table"]
        for number, (first, second) in pairs_in(draft.tables.values()).items()
        if second and clubs.get(first) and clubs[first] == clubs.get(second)
    ]


def teamless(state: State) -> list[str]:
    """The active players who need a team, and have none."""
    teamed = {player for team in state.teams.values() for player in team.players}
    active = (name for name, player in state.players.items() if player.status == "active")
    return [player for player in active if player not in teamed] if state.teaming else []


def team_warnings(state: State) -> list[str]:
    """Who would be left out of the next round, and which teams would be short in it."""
    if not state.teaming or state.finished:
        return []
    alone, warnings = teamless(state), []
    if alone and not state.cut:
        are = "are" if alone[1:] else "is"
        warnings.append(f"{some_players(alone)} {are} in no team, and will not be paired.")
    if short := [team for team in to_be_paired(state) if None in usual_lineup(state, team)]:
        have = f"{'have' if short[1:] else 'has'} fewer than {state.teaming.size} players here"
        so = "forfeit each empty board" if state.teaming.on_boards else "play short-handed"
        warnings.append(f"{some_players(short)} {have}, and will {so}.")
    return warnings


def cut_warnings(t: Tournament) -> list[str]:
    state, warnings = t.state, list[str]()
    rounds, seeds = cut_rounds(state), state.cut.seeds if state.cut else ()
    with contextlib.suppress(PluginFailed):
        if seeds and not rounds and tuple(seeding(t)[: len(seeds)]) != seeds:
            return ["The standings have changed since the cut. Make it again to seed it afresh."]
    for before, after in pairwise(rounds):
        going_on = {p for each in pairings(state, before) for p in advancing(each, seeds)}
        earlier, later = state.round_name(before.number), state.round_name(after.number)
        warnings += [
            f"{{{player}}} plays in {later} but did not win in {earlier}. "
            f"Withdraw {later} and pair it again, so that the winner moves on."
            for pairing in pairings(state, after)
            for player in pairing.paired
            if player not in going_on
        ]
    return warnings


def scored_by_margin(state: State, table: Table) -> bool:
    """Whether a table's points depend on its VP. In a cut, only a team's boards earn any."""
    in_cut = any(round_.tables.get(table.number) is table for round_ in cut_rounds(state))
    return bool(state.scoring.margins) and not table.is_bye and (state.boards > 1 or not in_cut)


def lacks_vp(outcome: Outcome) -> bool:
    return bool(outcome.winner) and not outcome.forfeit and not any(outcome.vp.values())


def wins_without_vp(state: State) -> list[tuple[Round, Table]]:
    """Those that a margin table scores as the narrowest of wins, which may be a draw's points."""
    return [
        (round_, table)
        for round_ in (state.rounds if state.scoring.margins else ())
        for table in round_.tables.values()
        if table.result and lacks_vp(table.result) and scored_by_margin(state, table)
    ]


def vp_warnings(state: State) -> list[str]:
    places = [
        f"{state.round_name(r.number)} table {table.number}" for r, table in wins_without_vp(state)
    ]
    where = listed(places[:6] + ["others"] * bool(places[6:])) if places else ""
    return [f"A win with no VP scores as the narrowest. Give the VP for {where}."] * bool(places)


def unlikely_scores(state: State) -> list[tuple[str, str]]:
    """The player and category of each score so far above the usual that it may be 88 for 8."""
    unlikely = []
    for category in state.categories:
        given = {p: score for p in state.players if (score := state.score(p, category.id) or 0) > 0}
        limit = max(10, 4 * median_low(given.values())) if given else 0
        unlikely += [(player, category.id) for player, score in given.items() if score > limit]
    return unlikely
