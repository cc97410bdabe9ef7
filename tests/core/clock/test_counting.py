"""Whose time runs, what a move earns, and what going back does not give."""

import pytest

from tests.support.clocks import TimedGame, reading
from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE, passing
from tests.support.gambit import GAMBIT, PAIRS, ROLL
from tests.support.local_tournament import installed, refused
from tests.support.outside import ROOT
from warband_core import Action, Event, Manifest, Stage, Value, hookimpl
from warband_core.errors import Malformed
from warband_core.game.actions import Erase, ReplaceToken, Ruling
from warband_core.game.commands import End
from warband_core.game.fork import fork_game
from warband_core.game.referee.entries import draft_restore
from warband_core.game.rematch import rematch_of
from warband_core.game.state.game import Game
from warband_core.log.log import Log

BUDGET, PER_MOVE = {"seconds": 100, "increment": 10}, {"per_move": 100}
each_kind = pytest.mark.parametrize("clock", [BUDGET, PER_MOVE], ids=["budget", "per-move"])


def in_battle(clock, **terms):
    """Ann has two actions. No time has passed, so each side has had two increments."""
    game = TimedGame(clock, **terms)
    game.act("a1", MUSTER)
    game.act("b1", MUSTER | {"loadout": "mender"})
    for seat in ("a1", "b1"):
        place = {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        game.act(seat, place)
    return game


def test_time_runs_for_whoever_is_waited_for_and_stops_with_the_result():
    game = TimedGame({"seconds": 100})
    assert game.wait(7).clocks == (93, 93, "ab")
    game.act("a1", MUSTER)
    assert game.wait(20.5).clocks == (93, 72.5, "b")
    game.act("a1", CONCEDE)
    assert game.wait(500).clocks == (93, 72.5, "")


def test_a_team_has_one_clock_which_runs_until_its_last_player_has_acted():
    game = TimedGame(BUDGET, sides=PAIRS)
    game.wait(5).act("a1", MUSTER)
    assert game.clocks == (105, 95, "ab")
    game.wait(5).act("a2", MUSTER)
    assert game.wait(5).clocks == (100, 85, "b")


def test_time_runs_for_a_side_whose_nonce_is_wanted():
    game = TimedGame({"seconds": 100}, ["gambit"], plugins=[GAMBIT])
    game.wait(1).act("b1", ROLL)
    assert game.wait(30).clocks == (69, 99, "a")


def test_an_interrupt_is_answered_on_the_time_of_the_side_that_is_asked():
    riposte = ROOT / "docs/authors/examples/riposte/riposte.py"
    game = in_battle({"seconds": 100}, rules=["warband", "riposte"], plugins=[riposte])
    game.wait(3).act("a1", STRIKE)
    assert game.wait(40).clocks == (97, 60, "b")
    game.act("b1", {"type": "go-on"})
    assert game.wait(1).clocks == (96, 60, "a")


def test_a_turn_earns_one_increment_however_many_actions_it_has():
    game = in_battle(BUDGET)
    game.wait(30).act("a1", STRIKE)
    assert game.clocks == (100, 120, "a")
    game.wait(30).act("a1", STEP_BACK)
    assert game.clocks == (70, 120, "b")


def test_the_time_for_a_move_covers_a_whole_turn_and_is_then_renewed():
    game = in_battle(PER_MOVE)
    game.wait(30).act("a1", STRIKE)
    assert game.wait(30).clocks == (40, 100, "a")
    game.act("a1", STEP_BACK)
    assert game.wait(80).clocks == (100, 20, "b")
    game.act("b1", passing("b1"))
    assert game.wait(1).clocks == (99, 100, "a")


def test_whoever_is_last_in_a_stage_that_both_play_has_a_whole_move_for_the_next():
    game = TimedGame(PER_MOVE)
    game.act("a1", MUSTER)
    game.wait(99).act("b1", MUSTER)
    assert game.clocks[:2] == (100, 100)


class Flip(Action, tag="dither.flip"):
    pass


class Flipped(Event, tag="dither.flipped"):
    pass


class Dithering(Value):
    handed_over: bool = False


class DitherRules:
    @hookimpl
    def waiting_for(self, game):
        return ["b1" if game.state(Dithering).handed_over else "a1"]

    @hookimpl
    def decide(self, action):
        return [Flipped()]


class Dither:
    """Ann may hand play to Bo and take it back, as often as she likes."""

    @hookimpl
    def manifest(self):
        stage = Stage(DitherRules(), [Flip])
        return Manifest(name="dither", deployment=stage, events=[Flipped], state=Dithering)

    @hookimpl
    def evolve(self, state, events):
        return Dithering(state.handed_over != (Flipped() in events))


@each_kind
def test_free_actions_earn_time_only_once(clock):
    game = TimedGame(clock, ["dither"], plugins=[Dither()])
    for _ in range(5):
        game.wait(10).act("a1", Flip())
        game.act("a1", Flip())
    assert game.clocks[0] == 60


def test_an_undo_takes_back_increments_and_returns_no_time():
    game = TimedGame(BUDGET)
    for _ in range(3):
        game.wait(20).act("a1", MUSTER)
        assert game.undo("a1")
    assert game.clocks == (40, 40, "ab")
    game.wait(5).redo("a1")
    assert game.clocks == (45, 35, "b")


def test_a_rewind_takes_back_every_increment_of_both_sides():
    game = in_battle(BUDGET).wait(15)
    game.undo("judge", 0, reason="Wrong lists")
    assert game.clocks == (85, 100, "ab")


def test_an_undo_resets_no_timer_and_nor_does_a_redo():
    game = in_battle(PER_MOVE)
    game.wait(70).act("a1", passing("a1"))
    game.wait(40).undo("a1")
    assert game.clocks == (30, 60, "a")
    game.wait(10).redo("a1")
    assert game.clocks == (20, 60, "b")


def test_a_rewind_of_several_turns_resets_no_timer_and_keeps_what_a_judge_gave():
    game = in_battle(PER_MOVE, undo="free")
    game.wait(70).act("a1", passing("a1"))
    game.wait(10).act("b1", passing("b1"))
    game.wait(5).set_clock("extend", "a", 7)
    game.undo("b1", 4)
    assert game.clocks == (37, 90, "a")


@each_kind
def test_a_request_stops_no_clock_and_nothing_else_that_is_not_play_disturbs_one(clock):
    game = in_battle(clock)
    a, b, _ = game.clocks
    assert not game.wait(1).undo("a1", 2)
    game.wait(1).decline("b1", game.seq)
    game.wait(1).do("a1", End(), "A draw?")
    game.wait(1).do("judge", Ruling(), "Play on")
    game.wait(1).do("a1", ReplaceToken("a1"))
    game.wait(1).do("judge", Erase((game._game.setup.names["a1"].sealed,)))
    assert game.wait(1).clocks == (a - 7, b, "a")


def test_a_side_that_is_out_gains_nothing_by_a_move_or_a_redo():
    game = TimedGame(BUDGET)
    game.act("a1", MUSTER)
    game.undo("a1")
    game.wait(100).redo("a1")
    game.act("b1", MUSTER)
    assert game.clocks[:2] == (0, 0)


def test_clocks_wait_for_an_invited_player_whose_arrival_the_log_shows():
    game = TimedGame(BUDGET, sides=PAIRS, clock_awaits=["a2", "b1", "b2"], bots={"b2": "random"})
    game.wait(500).act("a1", MUSTER)
    game.do("judge", ReplaceToken("b1"))
    game.wait(500).act("a2", MUSTER)
    assert game.wait(500).clocks == (100, 100, "")
    game.do("b1", ReplaceToken("b1"))
    assert game.wait(8).clocks == (100, 92, "b")


def test_a_log_that_is_read_again_after_its_secrets_have_opened_gives_the_same_clocks():
    game = TimedGame(BUDGET, ["gambit"], plugins=[GAMBIT])
    while not game.result:
        seat = game.waiting_for[0]
        game.wait(game.seq % 7).act(seat, game.offers(seat)[0].action)
        live = game.clocks
    log = game._game.log
    again = Game(Log(log.lines, log.openings.values()), game._game.catalogue)
    assert reading(again, game.time()) == live
    assert again.clock_readings == game._game.clock_readings


def test_a_time_that_steps_back_is_not_counted_twice():
    game = TimedGame({"seconds": 100})
    game.wait(30).act("a1", MUSTER)
    game.wait(-3600).do("judge", Ruling(), "Noted")
    assert game.clocks == (70, 70, "b")
    assert game.wait(3605).clocks == (70, 65, "b")


def test_nobody_pays_for_the_time_between_a_backup_and_its_restore():
    game = TimedGame({"seconds": 100})
    backup = game.wait(10).time()
    game.wait(5000)._game.append(draft_restore(game._game, backup, game._notary))
    assert game.wait(1).clocks == (89, 89, "ab")


@each_kind
def test_a_fork_and_a_rematch_begin_with_all_their_time(clock):
    game = in_battle(clock, undo="free")
    game.wait(90).act("b1", CONCEDE)
    fork = fork_game(game.wait(900)._game, 4, None, "", "fork", game._notary)
    assert reading(fork, game.wait(1).time()) == (99, 100, "a")
    again = rematch_of(game._game)
    assert (again.clock, set(again.clock_awaits)) == (game._game.setup.clock, {"a1", "b1"})


@pytest.mark.parametrize(
    "clock", [{"increment": 5}, BUDGET | PER_MOVE, PER_MOVE | {"increment": 1}]
)
def test_a_clock_is_of_one_kind(clock):
    with refused(Malformed, "malformed"):
        TimedGame(clock)


def test_a_game_with_no_clock_logs_none_and_works_none_out():
    game = in_battle(None)
    assert b"clock" not in b"".join(game._game.log.lines)
    assert Game(game._game.log, installed()).clock_readings == game._game.clock_readings == []
