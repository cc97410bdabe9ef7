"""`plugin check` tries a pairing system's claim to be reproducible."""

import pytest

from warband_core.testing import PluginFault, check_plugin

pytestmark = pytest.mark.process

LOTS = """
from warband_core import PairingSystem, hookimpl

def pair(field):
    ids = {order}({{player.id for player in field.players}})
    ids = [*field.random.sample(ids, len(ids)), None]
    return list(zip(ids[::2], ids[1::2]))

@hookimpl
def pairing_systems():
    terms = dict(id="lots", name="Lots", rounds=lambda players: 2, keeps=())
    return [PairingSystem(pair=pair, reproducible=1, **terms)]
"""


def test_a_system_passes_unless_it_goes_by_the_order_of_a_set(tmp_path):
    (sound := tmp_path / "sound.py").write_text(LOTS.format(order="sorted"))
    (faulty := tmp_path / "faulty.py").write_text(LOTS.format(order="list"))
    check_plugin(sound, games=1)
    with pytest.raises(PluginFault) as caught:
        check_plugin(faulty, games=1)
    assert (caught.value.plugin, caught.value.law) == ("faulty", "pairing")
