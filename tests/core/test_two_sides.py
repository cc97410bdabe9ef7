"""A game has two sides, and a third one's id is never read as either."""

from types import SimpleNamespace

import pytest

from warband_core import (
    Ended,
    LocalGame,
    Malformed,
    PluginFailed,
    Result,
    RoundBegan,
    WarbandError,
    hookimpl,
    other_side,
    side_of,
)


@pytest.mark.parametrize("read", [side_of, other_side])
@pytest.mark.parametrize("given", ["c", "c1", "A1", "judge", ""])
def test_a_third_sides_id_is_refused(read, given):
    with pytest.raises(Malformed):
        read(given)


def test_the_two_sides_are_read_as_ever():
    assert [*map(side_of, ["a1", "b12", "b"]), *map(other_side, ["a", "b", None])] == [*"abbbaa"]


@pytest.mark.parametrize(
    "event",
    [RoundBegan(1, "c"), Ended(Result("c", "won", {})), Ended(Result("a", "won", {"c": 1}))],
)
def test_no_plugin_can_bring_in_a_third_side(event):
    rule = SimpleNamespace(__name__="third", react=hookimpl(lambda: [event]))
    with pytest.raises(PluginFailed) as failure:
        LocalGame(["warband", "third"], plugins=[rule])
    assert failure.value.plugin == "third"


def test_no_player_or_judge_can_bring_one_in():
    with pytest.raises(Malformed):
        LocalGame(["warband"], sides=[["Ann"], ["Bo"], ["Cy"]])
    game = LocalGame(["warband"])
    with pytest.raises(WarbandError):
        game.act("c1", {"type": "concede"})
    for result in (Result("c", "time", {}), Result("a", "time", {"c": 1})):
        with pytest.raises(WarbandError):
            game.rule("Time", result)
    assert game.seq == 0
