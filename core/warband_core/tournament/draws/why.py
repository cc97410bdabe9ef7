"""Why a player got their opponent, in a sentence or two. Nothing is drawn again for it."""

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.draws.origins import Origin, origins, standing
from warband_core.tournament.pairing import clubs_of, parts_clubs
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.phrases import named, some_players
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


def why_this_opponent(t: Tournament, state: State, player: str, number: int) -> str | None:
    """As things stood when the round was paired. None if the player has no table in it."""
    if state.round(number).arranged:
        return None
    [(round_, origin)] = (each for each in standing(origins(t), state) if each[0].number == number)
    if (table := round_.table_of(player)) is None:
        return None
    player = table.entrants[table.side_of(player)] or player  # In a team, it was the team's draw.
    by_hand = [seq for seq, tables in origin.by_hand(round_).items() if table.number in tables]
    if by_hand:
        return named(t, _as_drawn(origin, table, player)) + _by_hand(t, origin, by_hand[-1])
    if round_.cut:
        return named(t, _by_bracket(origin.state, table))
    reasons = _by_system(t, origin, round_, table, player), _by_club(t, origin.state, table, player)
    return named(t, " ".join(filter(None, reasons)))


def _paired(table: Table) -> list[str]:
    return [entrant for entrant in table.entrants if entrant]


def _as_drawn(origin: Origin, table: Table, player: str) -> str:
    """What the player would have had, beside what they have."""
    if origin.pairing.by_hand:
        return ""

    def opponent(pair: Pair) -> str:
        return next((f"{{{each}}}" for each in pair if each and each != player), "the bye")

    drawn = [seat.entrants for seat in origin.pairing.tables if player in seat.entrants]
    source, now = "bracket" if origin.state.cut else "draw", opponent(table.entrants)
    if not drawn:
        return f"{{{player}}} was not in the {source}, and was given {now}. "
    if opponent(drawn[0]) == now:
        return f"For {{{player}}}, the {source} gave {now}: only the table or the sides differ. "
    return f"For {{{player}}}, the {source} gave {opponent(drawn[0])}, not {now}. "


def _by_hand(t: Tournament, origin: Origin, seq: int) -> str:
    entry = t.entries[seq]
    did = "paired this round" if seq == origin.seq else "changed this table"
    reason = t.log.text(entry.reason)
    why = f": “{reason}”" if reason else ", and gave no reason."
    return f"{t.name_of(entry.by)} {did} by hand{why}"


def _by_bracket(state: State, table: Table) -> str:
    seeds = state.cut.seeds if state.cut else ()
    first, *second = (f"{{{each}}} (seed {seeds.index(each) + 1})" for each in _paired(table))
    gives = f"sets {first} against {second[0]}" if second else f"gives {first} a bye"
    return f"The cut's bracket {gives}."


def _by_club(t: Tournament, state: State, table: Table, player: str) -> str | None:
    if table.is_bye or not parts_clubs(state):
        return None
    clubs = clubs_of(t, state)
    mates = [other for other, club in clubs.items() if other != player and club == clubs[player]]
    if not (clubs[player] and mates):
        return "Clubmates were kept apart in this round, which goes before level scores."
    if any(mate in table.entrants for mate in mates):
        return "They are clubmates, but it found no way to keep all clubmates apart."
    return f"Clubmates were kept apart in this round, which ruled out {some_players(mates)}."


def _by_system(t: Tournament, origin: Origin, round_: Round, table: Table, player: str) -> str:
    drew = f"The pairing system ({t.setup.system}) {'drew' if origin.pairing.drawn_by else 'chose'}"
    if "lowest-bye" not in t.setup.keeps:  # Such a system need not go by points at all.
        other = next((f"{{{each}}}" for each in _paired(table) if each != player), "the bye")
        return f"{drew} {other} for {{{player}}}. Nobody changed that by hand."
    everybody = t.entrants_before(origin.seq)
    own = everybody[player]
    groups = t.score_groups_before(origin.seq)
    level = groups.get(own.points, [])
    points = f"{float(own.points):g} point{'s' * (own.points != 1)}"
    group = f"{{{player}}} was {f'one of {len(level)}' if level[1:] else 'alone'} on {points}"
    if round_.number == 1 and level and len(groups) == 1:
        group = f"All {len(level)} {origin.state.entrant_word}s began level"
    if table.is_bye:
        return f"{group}. {drew} {{{player}}} for the bye."
    [opponent] = (everybody[other] for other in _paired(table) if other != player)
    rivals = {*own.met} - {opponent.id}
    met = [p for p in level if p in rivals and "no-rematch" in t.setup.keeps]
    ruled_out = f"; a rematch ruled out {some_players(met)}" if met else ""
    came_from = "from the same score group"
    if opponent.points != own.points:
        way = "down" if opponent.points < own.points else "up"
        came_from = f"who had {float(opponent.points):g}, so {{{player}}} was paired {way}"
    return f"{group}{ruled_out}. {drew} {{{opponent.id}}}, {came_from}."
