"""What a player must be told: that something which they had already seen has been changed."""

from itertools import takewhile
from typing import Literal

from warband_core.rules.interface.messages import Value
from warband_core.tournament import actions as a
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.state import State, Upset, UpsetKind
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament

_MOST_TOLD = 3
_WAIT = "Its games do not count; wait for the new pairings."


class Notice(Value):
    seq: int
    kind: UpsetKind | Literal["called-off"]
    round: int
    text: str


def notices_for(t: Tournament, player: str | None) -> list[Notice]:
    """The latest change to each round that concerns a player, until they have its result."""
    state = t.state
    if t.setup.is_league and player and not (state.finished or state.cut):
        return _of_league(t, player)
    latest = {upset.round: upset for upset in state.upsets if player in upset.players}
    if t.setup.is_league:
        latest.pop(1, None)
    return [
        Notice(upset.seq, upset.kind, upset.round, text)
        for upset in latest.values()
        if player and not state.finished and (text := _in_words(state, upset, player))
    ]


def _of_league(t: Tournament, player: str) -> list[Notice]:
    """Games that somebody else has called off or reopened since the player's own last step."""
    state, told = t.state, dict[int, Notice]()
    void, standing = state.called_off, state.rounds[0].tables if state.rounds else {}
    for entry in takewhile(lambda entry: entry.by != player, reversed(t.entries)):
        match entry.action, entry.events:
            case a.CallOffGames(numbers), _:
                for table in (void[n] for n in numbers if n in void and player in void[n].players):
                    text = f"{{{entry.by}}} called off your game against {_other(table, player)}."
                    told.setdefault(table.number, Notice(entry.seq, "called-off", 1, text))
            case a.ResultAction(1, number), (ResultChanged(_, None),) if number in standing:
                if player in (table := standing[number]).players and table.awaits_result:
                    game = f"Your game against {_other(table, player)}"
                    text = f"{game} was reopened: it has no result now."
                    told.setdefault(number, Notice(entry.seq, "reopened", 1, text))
    return [*told.values()][:_MOST_TOLD]


def _other(table: Table, player: str) -> str:
    return "".join(f"{{{other}}}" for other in table.seated if other != player)


def _in_words(state: State, upset: Upset, player: str) -> str | None:
    number, latest, called = upset.round, len(state.rounds), state.round_name(upset.round)
    if number > latest:
        return f"{called.capitalize()} was withdrawn. {_WAIT}"
    table = state.round(number).table_of(player)
    if (table and table.result) or (number < latest and not (table and table.awaits_result)):
        return None
    if table is None:
        now = "You have no table in it now"
    elif table.is_bye:
        now = "You now have the bye"
    elif table.is_walkover:
        now = "Nobody sits opposite you now, so you win by forfeit"
    else:
        opponent = table.against(player)
        if upset.kind == "reopened":
            game = f"Your game of {called} against {{{opponent}}}"
            return f"{game} was reopened: it has no result now."
        now = f"You now play {{{opponent}}} at table {table.number}"
    what = "was withdrawn and paired again" if upset.kind == "withdrawn" else "was changed"
    return f"{called.capitalize()} {what}. {now}."
