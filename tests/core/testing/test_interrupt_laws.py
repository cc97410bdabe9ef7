"""`check_plugin` holds an interrupt to its laws: each fault here is one edit to Riposte."""

import pytest

from tests.support.interrupts import RIPOSTE
from warband_core.testing import PluginFault, check_plugin

SOURCE = RIPOSTE.read_text(encoding="utf-8")
PAID = '[ActionsLost(strike.target, 1, "Riposte"), wound]'
IMPORT = "from warband_core import ActionCancelled, Refusal\n"
CANCELS_LATE = """
@hookimpl
def react(events):
    return [ActionCancelled()] if type(events[-1]).__name__ == "Struck" else None
"""
REFUSES_ITS_OWN = """
@hookimpl
def check(action):
    return Refusal("R1", "No") if isinstance(action, Riposte) else None
"""


def checked(tmp_path, old, new):
    assert old in SOURCE
    path = tmp_path / "riposte.py"
    path.write_text(SOURCE.replace(old, new, 1) + IMPORT, encoding="utf-8")
    return check_plugin(path, games=6)


@pytest.mark.process
def test_an_answer_may_cancel_at_a_price(tmp_path):
    assert checked(tmp_path, "wound]", "ActionCancelled()]").plugin == "riposte"


@pytest.mark.parametrize(
    ("old", "new", "law"),
    [
        (PAID, "[ActionCancelled()]", "interrupt"),
        ("wound]", "ActionChanged(replace(strike, target=strike.unit))]", "interrupt"),
        (PAID, PAID + CANCELS_LATE, "interrupt"),
        (PAID, PAID + REFUSES_ITS_OWN, "illegal-offer"),
        ("return target.seat", "return target.side", "crash"),
        ("Riposte(Answer", "Riposte(Answer.__base__", "crash"),
    ],
    ids=["free", "illegal change", "nothing held", "refused", "no seat", "no Answer"],
)
def test_a_broken_law_is_named_with_a_game_that_shows_it(tmp_path, old, new, law):
    with pytest.raises(PluginFault) as fault:
        checked(tmp_path, old, new)
    assert (fault.value.law, bool(fault.value.moves)) == (law, True)
