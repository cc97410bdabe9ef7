"""Seeded events of each kind, in which players and staff do everything in no particular order."""

from contextlib import suppress
from random import Random

from tests.support.local_tournament import LocalTournament
from warband_core.errors import WarbandError
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.players import CorrectPlayer, Details
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import Publish, Rearrange, SeatLatePlayer, Swap
from warband_core.tournament.commands.scores import GiveScore, NewCategory
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.teams import MovePlayer
from warband_core.tournament.commands.undo import UndoStep
from warband_core.tournament.league.commands import Arrange, CallOff

KINDS = {
    "swiss": {"players": 7, "rules": ["warband"]},
    "boards": {"players": 8, "teams": {"size": 2, "play": "boards"}},
    "doubles": {"players": 8, "teams": {"size": 2, "play": "together"}},
    "league": {"players": 4, "system": "league", "most_games": 3},
    "open": {"players": 4, "system": "round-robin", "all_rounds_open": True},
}
WHY = "It went wrong"


def restless_event(kind, seed):
    """Gives the event anew after each step, which may have been refused."""
    terms = {"lists": True, "text_lists": True, "check_in": True, "registration": True}
    painting = NewCategory(name="Painting", weight=1)
    event = LocalTournament(seed=seed, categories=(painting,), **terms | KINDS[kind])
    if event.state.teaming:
        event.make_teams()
    for player in event.state.players:
        event.do(a.CheckIn(player, True))
        event.hand_in(player, "Spears")
    yield event
    for step in _steps(event, Random(seed)):
        with suppress(WarbandError):
            step()
        yield event


def _steps(event, random):
    def at_random():
        while True:
            yield from random.sample(mishaps := _mishaps(event, random), len(mishaps))

    def awaited():
        return [(r, t) for r in event.state.rounds for t in r.tables.values() if t.awaits_result]

    mishaps, league = at_random(), event.tournament.setup.is_league
    for number in (1, 2, 3):
        if number == 3:
            yield lambda: event.cut(2 if league else 4)
        if league and number < 3:
            for pair in (random.sample([*event.state.players], 2) for _ in range(3)):
                for by in pair[: random.randint(1, 2)]:
                    yield lambda pair=pair, by=by: event.do(Arrange(tuple(pair)), by)
        else:
            yield lambda: event.pair(draft=True, override=True, reason=WHY)
            yield lambda: event.do(Publish(len(event.state.rounds) + 1, override=True), reason=WHY)
        for round_, table in awaited():
            yield from (next(mishaps) for _ in range(4))
            if table.game and random.random() < 0.5:
                yield lambda game=event.games[table.game]: game.concede("a1")
            given = round_.number, table.number, random.choice(table.players)
            for by in filter(None, (side and side[0] for side in table.sides)):
                yield lambda given=given, by=by: event.result(*given, by)
        for round_, table in awaited():
            given = round_.number, table.number, None
            yield lambda given=given: event.result(*given, reason=WHY)
        yield from (next(mishaps) for _ in range(2))
    yield lambda: event.do(a.Finish(True))


def _mishaps(event, random):
    def do(command, by="organiser"):
        event.do(command, by, WHY)

    def who():
        return random.choice([*event.state.players])

    def entrant():
        return random.choice([*event.state.entrants])

    def latest():
        return len(event.state.rounds) or 1

    def place(number=None):
        number = number or random.randint(1, latest())
        return number, random.choice([*event.state.round(number).tables])

    def last_step():
        return event.tournament.last_steps["organiser"].entry.seq

    return [
        lambda: event.enter("Latecomer", by="guest"),
        lambda: event.appoint("Jo"),
        lambda: event.hand_in(who(), f"Bows {event.seq}", "organiser", WHY),
        lambda: do(a.CheckIn(random.choice([who(), entrant()]), False)),
        lambda: do(a.CheckIn(entrant(), True)),
        lambda: do(a.ReplaceToken(who())),
        lambda: do(a.PinTable(who(), random.randint(1, 3))),
        lambda: do(a.SetStatus(who(), random.choice(["dropped", "disqualified"]))),
        lambda: do(a.Penalise(entrant(), points=1)),
        lambda: do(a.GiveBonus(who(), points=4)),
        lambda: do(GiveScore(who(), "painting", random.randrange(9))),
        lambda: do(CorrectPlayer(who(), Details("Entrant 1", "Harbour"))),
        lambda: do(EraseName(who())),
        lambda: do(ChangeSettings({"round_minutes": event.seq})),
        lambda: do(a.SetClock(latest(), "extend", 5, place(latest())[1])),
        lambda: do(a.SetClock(latest(), "extend", 5)),
        lambda: do(a.Dispute(*place())),
        lambda: [
            do(a.CloseDispute(round_.number, table.number))
            for round_ in event.state.rounds
            for table in round_.tables.values()
            if table.dispute
        ],
        lambda: do(Clear(*place())),
        lambda: event.result(*place(), None, reason=WHY),
        lambda: do(Swap(latest(), entrant(), entrant(), override=True)),
        lambda: do(SeatLatePlayer(latest(), 4, event.enter("Late"))),
        lambda: do(Rearrange(latest(), team := entrant(), event.state.members(team)[::-1])),
        lambda: do(MovePlayer(who(), who())),
        lambda: do(CallOff(place()[1])),
        lambda: do(UndoStep(last_step())),
    ]
