"""Honest tournaments in which much goes wrong, each following from a seed."""

from contextlib import suppress
from random import Random

from tests.support.local_tournament import LocalTournament
from warband_core.errors import Illegal, WrongMoment
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.players import CorrectPlayer, Details
from warband_core.tournament.commands.results import GiveResult
from warband_core.tournament.commands.rounds import Publish, SeatLatePlayer, Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep
from warband_core.tournament.setup import Scoring

CLUBS = [None, "Große Straße", "GROSSE STRASSE", "Harbour"]
WHY = "It went wrong"


def busy_event(seed, players, rounds, system="swiss", cut=0, mishaps=2):
    random = Random(seed)
    tiebreaks = random.sample(["sos", "head-to-head", "opponent-win-rate", "vp"], seed % 3)
    event = LocalTournament(seed=seed, system=system, tiebreaks=tiebreaks)
    for number in range(players):
        player = event.enter(f"Entrant {number}", club=random.choice(CLUBS))
        if random.random() < 3 / players:
            event.do(a.ReplaceToken(player), player, nonce=random.randbytes(8).hex())
    for number in range(rounds + (max(cut, 1) - 1).bit_length()):
        with suppress(Illegal, WrongMoment):  # Too few may be left.
            if number == rounds:
                event.cut(cut)
            _round(event, random, mishaps)
    return event


def _round(event, random, mishaps):
    number = event.pair(draft=True).number
    for _ in range(random.randint(0, mishaps)):
        _mishap(event, random)
    try:
        event.do(Publish(number, override=True), reason=WHY)
    except (Illegal, WrongMoment):
        event.pair(override=True, reason=WHY)
    if mishaps and random.random() < 0.15:
        event.do(a.WithdrawRound(number), reason=WHY)
        _mishap(event, random)
        event.pair(override=True, reason=WHY)
    tables = list(event.state.round(number).tables.values())
    with suppress(Illegal, WrongMoment):
        if mishaps and random.random() < 0.15:
            two = random.sample([player for table in tables for player in table.seated], 2)
            event.do(Swap(number, *two, override=True), reason=WHY)
        elif mishaps and random.random() < 0.3 and tables[-1].is_bye:
            event.do(SeatLatePlayer(number, tables[-1].number, event.enter("Latecomer")))
    for table in event.state.round(number).tables.values():
        if not table.is_bye:
            vp = {player: random.randrange(4) for player in table.players}
            result = GiveResult(number, table.number, random.choice([*table.players * 4, None]), vp)
            for by in table.players if random.random() < 1 / len(tables) else ["organiser"]:
                event.do(result, by, nonce=random.randbytes(8).hex())


def _mishap(event, random):
    state = event.state
    player, other = random.sample(list(state.players), 2)
    played = [(r.number, t) for r in state.rounds for t in r.tables.values() if t.result]
    mishaps = [
        lambda: event.do(a.SetStatus(player, "dropped")),
        lambda: event.do(a.SetStatus(player, "active")),
        lambda: event.enter("Latecomer", club=random.choice(CLUBS)),
        lambda: len(state.players) > 2 and event.do(a.RemovePlayers((player,))),
        lambda: event.do(a.PinTable(player, random.randint(1, 4))),
        lambda: event.do(a.Penalise(player, points=0.1), reason=WHY),
        lambda: event.do(CorrectPlayer(player, Details("Renamed", random.choice(CLUBS)))),
        lambda: event.do(ChangeSettings({}, scoring=Scoring(win=1, draw=0.5)), reason=WHY),
        lambda: event.do(a.ReplaceToken(player), player, nonce="late"),
        lambda: event.do(a.Restore("2027-03-06T09:00:00Z"), HOST),
        lambda: state.draft and event.do(a.WithdrawRound(state.draft.number)),
        lambda: state.draft and event.pair(draft=True),
        lambda: event.do(EraseName(player)),
        lambda: event.do(UndoStep(event.tournament.last_steps["organiser"].entry.seq)),
    ]
    if state.draft and all(map(state.draft.table_of, (player, other))):
        mishaps.append(lambda: event.do(Swap(state.draft.number, player, other)))
    if played:
        number, table = random.choice(played)
        mishaps += [lambda: event.result(number, table.number, table.players[1], reason=WHY)] * 2
    with suppress(Illegal, WrongMoment):
        random.choice(mishaps)()
