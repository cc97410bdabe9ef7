"""The Python API beyond what its page shows, and given, when, then."""

import pytest

from tests.support.outside import ROOT
from warband_core import LocalGame, PluginFailed, WarbandError
from warband_core.testing import given
from warband_rules.warband import Fielded, Muster, Pass, Struck

MUSTER = Muster("reaver")


def test_then_fails_for_a_missing_event_a_refusal_or_another_rule():
    def when(action):
        return given(LocalGame(["warband"])).when("a1", action)

    when(MUSTER).then(Fielded)
    for wrong in (
        lambda: when(MUSTER).then(Struck),
        lambda: when(MUSTER).then(Fielded, Fielded),
        lambda: when(MUSTER).then_refused("W7"),
        lambda: when(Pass("a1-1")).then(),
        lambda: when(Pass("a1-1")).then_refused("X1"),
    ):
        with pytest.raises(AssertionError):
            wrong()


def test_a_hosted_export_opens_audits_and_never_changes():
    opened = LocalGame.open(ROOT / "tests/games/duel.warband")
    assert opened.audit().ok
    with pytest.raises(WarbandError, match="fork"):
        opened.rule("No")
    fork = opened.fork(at=0)
    fork.act("a1", fork.offers("a1")[0].action)
    assert fork.audit().complete


def test_a_board_shows_itself_in_a_notebook():
    picture = given(LocalGame(["warband"]), ("a1", MUSTER)).game._repr_svg_()
    assert picture.startswith("<svg")
    assert "Reaver" in picture


def test_a_file_never_quietly_loses_to_an_installed_plugin_of_its_name(tmp_path):
    (tmp_path / "warband.py").write_text("")
    with pytest.raises(PluginFailed, match="is taken by"):
        LocalGame(["warband"], plugins=[tmp_path / "warband.py"])
