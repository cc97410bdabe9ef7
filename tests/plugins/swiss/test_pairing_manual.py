"""docs/organisers/pairing.md is held to the installed plugins, and its example is run."""

import re

from tests.plugins.swiss.rehearsal import Rehearsal
from tests.support.outside import ROOT
from warband_core import Measure, Ranking
from warband_core.rules.interface.tournaments import HARD_RULES
from warband_core.rules.loading.catalogue import Catalogue

PAGE = (ROOT / "docs/organisers/pairing.md").read_text(encoding="utf-8")


def offered(catalogue, hook):
    calls = [getattr(plugin.hooks, hook, list) for plugin in catalogue.plugins.values()]
    return {each.id: each for call in calls for each in call()}


def test_the_manual_names_exactly_the_systems_rules_and_tiebreaks():
    catalogue = Catalogue.installed()
    ids = {*offered(catalogue, "pairing_systems"), *offered(catalogue, "tiebreaks"), *HARD_RULES}
    tables = PAGE.partition("\n## Adding your own")[0]
    assert set(re.findall(r"^\| `([a-z-]+)`", tables, re.MULTILINE)) == ids


def test_the_manuals_plugin_pairs_and_ranks(tmp_path):
    [code] = re.findall(r"^```python\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    (tmp_path / "ladder.py").write_text(code, encoding="utf-8")
    catalogue = Catalogue.installed(files=[tmp_path / "ladder.py"])
    ladder = offered(catalogue, "pairing_systems")["ladder"]
    wins = offered(catalogue, "tiebreaks")["wins"]

    for size in (4, 5):
        event = Rehearsal(size)
        field = event.field()
        a, b, c, d, *odd = (player.id for player in field.players)
        assert event.play(ladder.pair(field)) == [(a, b), (c, d), *((id, None) for id in odd)]
    lucky = event.entrants[odd[0]]
    assert wins.measure(Ranking(event.entrants, 3), lucky, [lucky]) == Measure(1, "Wins: a bye")
