"""Honest events of doubles and teams in which much goes wrong, each following from a seed."""

from contextlib import suppress
from random import Random

from tests.support.local_tournament import LocalTournament
from warband_core.errors import Illegal, Malformed, NotFound, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import Publish, Rearrange, SeatLatePlayer, Swap
from warband_core.tournament.commands.teams import ChangeTeam
from warband_core.tournament.commands.undo import UndoStep, reversal_for

REFUSALS = Illegal, Malformed, NotFound, NotYours, WrongMoment
WHY = "It went wrong"


def busy_teams(seed, mishaps=4):
    random, size = Random(seed), 2 + seed % 3 // 2
    event = LocalTournament(
        random.randint(2 * size + 1, 6 * size),
        seed=seed,
        teams={"size": size, "play": "boards" if seed % 3 else "together"},
        system="swiss" if seed % 4 else "round-robin",
        rules=None if seed % 5 else ["warband"],
        **{"all_rounds_open": True} if seed % 8 == 0 else {},
    )
    event.make_teams()
    steps = [lambda: event.pair(draft=True), lambda: _publish(event), lambda: _play(event, random)]
    for step in [*steps * 3, lambda: event.cut(2 + seed % 2), *steps * 2]:
        with suppress(*REFUSALS):
            step()
        for _ in range(random.randint(0, mishaps)):
            with suppress(*REFUSALS):
                _mishap(event, random)
            if random.random() < 0.2 and (offered := reversal_for(event.tournament, "organiser")):
                event.do(UndoStep(offered[0]))
    return event


def _publish(event):
    try:
        event.do(Publish(len(event.state.rounds) + 1, override=True), reason=WHY)
    except REFUSALS:
        event.pair(override=True, reason=WHY)


def _play(event, random):
    for round_ in event.state.rounds:
        for table in [table for table in round_.tables.values() if table.awaits_result]:
            winner, vp = random.choice([*table.players, None]), {table.players[0]: 2}
            reporters = [side[-1] for side in table.sides] if random.random() < 0.2 else []
            for by in [*reporters, "organiser"]:
                with suppress(NotYours):  # They may be disqualified.
                    event.result(round_.number, table.number, winner, by, WHY, vp=vp)


def _mishap(event, random):
    state = event.state
    player, (team, other) = random.choice([*state.players]), random.choices([*state.teams], k=2)
    anybody, roster = random.choice([player, team]), state.members(team)
    shuffled = random.sample(roster, len(roster))

    def late_team():
        return event.team(None, [event.enter("Late") for _ in range(state.teaming.size)])

    def transfer():
        if old := state.team_of(player):
            event.do(ChangeTeam(old, players=[p for p in state.members(old) if p != player]))
        return ChangeTeam(team, players=[player, *(p for p in roster if p != player)])

    mishaps = [
        lambda: a.SetStatus(anybody, random.choice(["dropped", "dropped", "disqualified"])),
        lambda: a.SetStatus(anybody, "active"),
        lambda: ChangeTeam(team, players=[*roster, event.enter("Reserve")]),
        lambda: ChangeTeam(team, random.choice([None, f"Renamed {state.teams[team].draw}"])),
        lambda: ChangeTeam(team, players=shuffled),
        lambda: a.SetTeams(dissolved=(team if len(state.teams) > 2 else late_team(),)),
        lambda: a.RemovePlayers((player,)),
        lambda: a.PinTable(player, random.randint(1, 6)),
        lambda: a.Penalise(anybody, points=0.5),
        lambda: EraseName(anybody),
        transfer,
    ]
    if round_ := state.draft or (state.rounds and state.rounds[-1]):
        number, table = round_.number, random.choice([*round_.tables])
        bye = max(round_.tables.values(), key=lambda table: table.is_bye).number
        mishaps += [
            lambda: Swap(number, team, other, override=True),
            lambda: Swap(number, player, random.choice(state.members(state.team_of(player)))),
            lambda: Rearrange(number, team, shuffled[: random.randint(1, state.teaming.size)]),
            lambda: Rearrange(number, team, shuffled[: state.teaming.size]),
            lambda: SeatLatePlayer(number, bye, late_team()),
            lambda: Clear(number, table),
            lambda: a.WithdrawRound(number),
        ]
    event.do(random.choice(mishaps)(), reason=WHY)
