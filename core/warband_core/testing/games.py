"""Seeded random games, and the shortest one that shows a fault."""

import contextlib
from collections.abc import Iterator, Sequence
from random import Random

from warband_core.decoding import encode
from warband_core.errors import Illegal, Malformed, WarbandError
from warband_core.game.referee.offers import waiting_for
from warband_core.rules.interface.bots import Bot, Turn
from warband_core.testing.faults import Move, PluginFault, crash
from warband_core.testing.playout import Playout, PlayoutConfig
from warband_core.testing.spy import Spy

_SHORTENINGS = 150


class Unplayable(WarbandError):
    """The rules refuse the setting: its seats, options or packs."""


def play_games(
    spy: Spy, settings: Sequence[PlayoutConfig], most_actions: int, bot: Bot | None = None
) -> list[Playout]:
    """Play seeded games, and raise the fault of the shortest that has one."""
    played: list[Playout] = []
    found: tuple[PluginFault, PlayoutConfig] | None = None
    for setting in settings:
        playout = Playout(spy, setting)
        try:
            with _blamed(playout):
                _play(playout, len(found[0].moves) - 1 if found else most_actions, bot)
                if not (found or playout.game.progress.result):
                    fault = f"lets a game go on for {most_actions} actions with no result"
                    raise playout.fault("endless-game", fault)
            played.append(playout)
        except Unplayable:
            if setting is settings[0]:
                raise
        except PluginFault as fault:
            if fault.law in ("endless-game", "bot") or not fault.moves:
                raise
            if not found or len(fault.moves) < len(found[0].moves):
                found = fault, setting
            if fault.law == "mutated-state":
                break  # What it changed may be shared with the games to come.
    if found:
        raise _shortened(spy, *found)
    return played


@contextlib.contextmanager
def _blamed(playout: Playout) -> Iterator[None]:
    try:
        yield
    except Unplayable:
        raise
    except (Exception, SystemExit) as error:
        spy = playout.spy
        fault = error if isinstance(error, PluginFault) else crash(spy.name, error, spy.folder)
        fault.setting, fault.moves = str(playout.setting), list(playout.moves)
        raise fault from None


def _play(playout: Playout, most_actions: int, bot: Bot | None) -> None:
    random = Random(playout.setting.seed)
    try:
        playout.start()
    except (Illegal, Malformed) as refusal:
        raise Unplayable(refusal.code, f"No game could begin. {refusal}") from None
    game = playout.game
    while True:
        # The costly laws are sampled.
        thorough = len(playout.moves) % 4 == 0 or game.progress.result is not None
        offers = playout.look(thorough)
        if game.progress.result or len(playout.moves) >= most_actions:
            return playout.check_replay()
        playout.try_others(random)
        willing = [seat for seat in offers if offers[seat]]
        seat = random.choice(willing if random.random() < 0.1 else waiting_for(game, game.seq))
        # Now and then a kind first, or the one pass among fifty strikes would never be taken.
        kind = random.choice(list(dict.fromkeys(type(offer.action) for offer in offers[seat])))
        of_kind = [offer for offer in offers[seat] if type(offer.action) is kind]
        offer = random.choice(of_kind if random.random() < 0.2 else offers[seat])
        move = Move(seat, offer.action, offer.needs_narration)
        plain = [offer for offer in offers[seat] if not offer.needs_narration]
        if bot and plain and seat[0] == "ab"[playout.setting.seed % 2]:
            position, seed = playout.position(seat), random.random()
            once, twice = (bot.choose(Turn(seat, plain, position, Random(seed))) for _ in range(2))
            if once != twice:
                fault = f"has a bot '{bot.id}' that chooses by chance; use only `turn.random`"
                raise playout.fault("bot", fault)
            try:
                position.check(seat, game.codec.action(encode(once)), False, False)
            except (Illegal, Malformed) as refusal:
                fault = f"has a bot '{bot.id}' that chose what {seat} may not do"
                raise playout.fault("bot", fault, f"{once!r}\n{refusal}") from None
            move = Move(seat, once)
        playout.take_checked(move, thorough)


def _shortened(spy: Spy, fault: PluginFault, setting: PlayoutConfig) -> PluginFault:
    """Leave out runs of moves for as long as the same law is still broken."""
    attempts, run = _SHORTENINGS, max(1, len(fault.moves) // 2)
    while run and attempts:
        start = len(fault.moves) - run
        while start >= 0 and attempts:
            attempts -= 1
            moves = [*fault.moves[:start], *fault.moves[start + run :]]
            shorter = _fault_of(Playout(spy, setting), moves)
            if shorter and (shorter.law, shorter.detail) == (fault.law, fault.detail):
                fault = shorter
            start = min(start - 1, len(fault.moves) - run)
        run //= 2
    return fault


def _fault_of(playout: Playout, moves: Sequence[Move]) -> PluginFault | None:
    try:
        with _blamed(playout), contextlib.suppress(Illegal):
            playout.start()
            for move in moves[:-1]:
                playout.take(move)
            for move in moves[-1:]:
                playout.look(drawn=True)
                playout.position(move.seat).check(move.seat, move.action, move.narrated, False)
                playout.take_checked(move, undone=True)
            playout.look(drawn=True)
            playout.check_replay()
    except PluginFault as fault:
        return fault
    return None
