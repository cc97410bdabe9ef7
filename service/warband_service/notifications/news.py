"""Which of a tournament's entries are news, and how to say it.

News is put into words when it is sent, from how the tournament stands then. So a slip that was
undone at once is never told, nor is a name that has been erased since.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.events import Ranked, ResultChanged
from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.pairings import discards_draft
from warband_core.tournament.story.phrases import outcome_in_words
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed


class Topic(NamedTuple):
    """What some entries are about. However many there are, it is told once."""

    kind: Literal["round", "seating", "game", "result", "finish"]
    round: int = 0
    table: int = 0

    @property
    def is_rare(self) -> bool:
        """Whether an event has so few that they need no limit."""
        return not self.table


class Span(NamedTuple):
    """The first and the last entry on a topic that this process wrote, and has yet to tell."""

    first: int
    last: int


def topics_of(t: Tournament, seq: int) -> list[Topic]:
    entry = t.entries[seq]
    match action := entry.action:
        case a.PairRound(draft=False):
            return [Topic("round", action.round)]
        case a.WithdrawRound() if not discards_draft(t, seq):
            return [Topic("round", action.round)]
        case a.SwapPlayers() | a.SetBoards() | a.TakeByeSeat() if action.tables:
            return [Topic("seating", action.round, seat.table) for seat in action.tables]
        case a.TakeByeSeat() | a.GiveByeBack():
            return [Topic("seating", action.round, action.table)]
        case a.ArrangeGame():
            return [Topic("game", 1, action.table)]
        case a.CallOffGames(tables):
            return [Topic("game", 1, table) for table in tables]
        case a.ReinstateGames(called_off):
            return topics_of(t, called_off)
        case a.TableAction() if _result_change(t, seq):
            return [Topic("result", action.round, action.table)]
        case a.Finish():
            return [Topic("finish")]
    return []


def news_in_words(t: Tournament, topics: Mapping[Topic, Span]) -> list[str]:
    """With `{p1}` for names. A topic that another node has taken up since is left to that node."""
    state, start = t.state, min((span.last for span in topics.values()), default=t.seq)
    latest = {topic: seq for seq in range(start, t.seq + 1) for topic in topics_of(t, seq)}
    ours = {topic: span for topic, span in topics.items() if latest[topic] == span.last}
    lines: list[str] = []
    matches: set[tuple[int, int]] = set()
    results: list[str] = []
    for topic, span in ours.items():
        round_ = state.rounds[topic.round - 1] if 0 < topic.round <= len(state.rounds) else None
        table = round_.tables.get(topic.table) if round_ else None
        first = t.entries[span.first].action
        if topic.kind == "finish":
            lines += _finish(t, span)
        elif topic.kind == "round":
            lines += _round(state, topic.round, round_, first)
        elif topic.kind == "game":
            lines += _league_game(state, topic.table, table, first)
        elif table and topic.kind == "result":
            if told := _result(t, t.table_name(topic.round, table.number, span.last), table, span):
                results += told
                matches |= {(topic.round, table.match)} if table.match else set()
        elif table and Topic("round", topic.round) not in ours:
            place = t.table_name(topic.round, table.number, span.last)
            lines.append(f"{place} has changed: {_at_table(table)}.")
    decided = [
        f"Round {number}, match {match.number}: {_match_result(match)}."
        for number in sorted({number for number, _ in matches})
        for match in pairings(state, state.round(number))
        if (number, match.number) in matches and match.result
    ]
    # What players must act on comes first, since a long message is cut short.
    return lines + decided + results


def _round(state: State, number: int, round_: Round | None, first: a.AnyAction) -> list[str]:
    was_known = isinstance(first, a.WithdrawRound)
    called = state.round_name(number).capitalize()
    if round_ is None:
        return [f"{called} was withdrawn. Wait for the new pairings."] * was_known
    lines = [f"{called} is paired{' again' * was_known}."]
    for pairing in pairings(state, round_):
        if pairing.is_bye:
            lines.append(f"{_pair(pairing.entrants)}.")
            continue
        if pairing.tables[0].match:
            lines.append(f"Match {pairing.number}: {_pair(pairing.entrants)}.")
        lines += [f"Table {table.number}: {_at_table(table)}." for table in pairing.tables]
    return lines


def _pair(pair: Pair) -> str:
    first, second = pair
    return f"{{{first}}} against {{{second}}}" if second else f"A bye for {{{first}}}"


def _at_table(table: Table) -> str:
    if table.is_walkover:
        return outcome_in_words(table.result)
    return _pair(table.entrants if table.is_bye else table.players)


def _league_game(state: State, number: int, table: Table | None, first: a.AnyAction) -> list[str]:
    was_standing = isinstance(first, a.CallOffGames)
    if table is None:
        gone = state.called_off[number]
        return [f"Game {number} is called off: {_pair(gone.players)}."] * was_standing
    if isinstance(first, a.ReinstateGames):
        return [f"Game {number} stands again: {_pair(table.players)}."]
    is_news = not (was_standing or table.result)
    return [f"Game {number} is arranged: {_pair(table.players)}."] * is_news


def _match_result(match: Pairing) -> str:
    """By game points, which decide it. Its VP may well point the other way."""
    assert match.result
    winner = match.result.winner
    order = sorted(match.paired, key=lambda team: team != winner)
    score = "–".join(f"{float(match.game_points[team]):g}" for team in order)
    told = outcome_in_words(replace(match.result, vp=dict.fromkeys(order, 0)))
    return told if match.result.forfeit else f"{told}, {score} in game points"


def _result(t: Tournament, place: str, table: Table, span: Span) -> list[str]:
    change = _result_change(t, span.first)
    before = change.before if change else None
    if table.result == before:
        return []
    return [f"{place}{', corrected' * bool(before)}: {outcome_in_words(table.result)}."]


def _result_change(t: Tournament, seq: int) -> ResultChanged | None:
    return next((each for each in t.entries[seq].events if isinstance(each, ResultChanged)), None)


def _finish(t: Tournament, span: Span) -> list[str]:
    if not t.state.finished:
        return ["The event was reopened."] * (t.entries[span.first].action == a.Finish(False))
    ranked = [each.players for each in t.entries[span.last].events if isinstance(each, Ranked)]
    best = [f"{{{entrant}}}" for order in ranked for entrant in order[:3]]
    podium = f" {best[0]} won, ahead of {listed(best[1:])}." if len(best) > 1 else ""
    return [f"The event is finished.{podium}"]
