from random import Random

import pytest

from warband_core.game.actions import Noted, WentBack
from warband_core.game.state.history import History
from warband_core.log.entry import Entry


@pytest.mark.parametrize("seed", range(20))
def test_an_entry_of_play_is_undone_if_it_does_not_stand(seed):
    random, history = Random(seed), History("")
    history.add(Entry(0, "", "host", None, ()))
    for seq in range(1, 40):
        back = WentBack(random.randrange(seq), "judge", (), False)
        history.add(Entry(seq, "", "a1", None, random.choice([(), (), (), (Noted(),), (back,)])))
    for at in range(40):
        run = range(start := random.randrange(at + 1), random.randint(start, at) + 1)
        played = set(filter(history.is_play, run))
        assert history.undone(run, at) == played - set(history.standing(at))
