"""A game keeps few states, and can still show any moment."""

from tests.bench.skirmish import played
from warband_core.game.state.game import ALL_SEEING, Game


def test_every_moment_is_as_a_fresh_fold_gives_it_though_few_are_kept():
    game = played(100)[0]._game
    assert len(game._states[ALL_SEEING]) < 15
    for at in reversed(range(game.seq + 1)):
        assert game.view(at=at) == Game(game.log, game.catalogue, upto=at).view()
