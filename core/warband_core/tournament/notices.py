"""What a player must be told: that something which they had already seen has been changed."""

from warband_core.rules.interface.messages import Value
from warband_core.tournament.state import State, Upset, UpsetKind
from warband_core.tournament.tournament import Tournament


class Notice(Value):
    seq: int
    kind: UpsetKind
    round: int
    text: str


def notices_for(t: Tournament, player: str | None) -> list[Notice]:
    """The latest change to each round that concerns a player, until they have its result."""
    state = t.state
    latest = {upset.round: upset for upset in state.upsets if player in upset.players}
    return [
        Notice(upset.seq, upset.kind, upset.round, text)
        for upset in latest.values()
        if player and not state.finished and (text := _in_words(state, upset, player))
    ]


def _in_words(state: State, upset: Upset, player: str) -> str | None:
    number, latest = upset.round, len(state.rounds)
    if number > latest:
        return f"Round {number} was withdrawn. Its games do not count; wait for the new pairings."
    table = state.round(number).table_of(player)
    if (table and table.result) or (number < latest and not (table and table.awaits_result)):
        return None
    if table is None:
        now = "You have no table in it now"
    elif table.is_bye:
        now = "You now have the bye"
    else:
        [opponent] = [other for other in table.seated if other != player]
        if upset.kind == "reopened":
            game = f"Your game of round {number} against {{{opponent}}}"
            return f"{game} was reopened: it has no result now."
        now = f"You now play {{{opponent}}} at table {table.number}"
    what = "was withdrawn and paired again" if upset.kind == "withdrawn" else "was changed"
    return f"Round {number} {what}. {now}."
