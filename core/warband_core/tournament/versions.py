"""The versions of the plugins that a tournament rests on, so that none changes in silence."""

from collections.abc import Iterable, Mapping

from warband_core.errors import PluginFailed, WrongMoment
from warband_core.game.audit.rule_changes import is_bundled
from warband_core.game.setup import RulesVersion
from warband_core.game.start import versions_of
from warband_core.rules.interface.messages import Value
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament
from warband_core.wording import listed


class VersionChange(Value):
    """A plugin that is not what the tournament recorded."""

    before: RulesVersion | None
    """None if it was installed after the tournament began."""
    now: RulesVersion

    def __str__(self) -> str:
        before, now = self.before, self.now
        if before is None:
            return f"{now.name} is new, at version {now.version}"
        if before.version == now.version:
            return f"{now.name} has other code, but is still version {now.version}"
        return f"{now.name} went from version {before.version} to version {now.version}"


def versions_at_start(setup: Setup, catalogue: Catalogue) -> tuple[RulesVersion, ...]:
    """With every pairing system and tiebreak, since the organiser may choose any of them later."""
    systems, tiebreaks = contributions.pairing_systems, contributions.tiebreaks
    names = [each.plugin for kind in (systems, tiebreaks) for each in kind(catalogue).values()]
    return _installed([*(setup.game.rules if setup.game else ()), *names], setup, catalogue)


def differences(
    recorded: Mapping[str, RulesVersion], now: Iterable[RulesVersion]
) -> list[VersionChange]:
    changes = (VersionChange(recorded.get(each.name), each) for each in now)
    return [change for change in changes if change.before != change.now]


def unaccepted_changes(t: Tournament) -> list[VersionChange]:
    """What has changed among the installed plugins that the tournament uses."""
    offered, cut = contributions.pairing_systems(t.catalogue), t.state.cut
    systems = [t.setup.system, *([cut.system] if cut else [])]
    pairing = [offered[name].plugin for name in systems if name in offered]
    rules = t.setup.game.rules if t.setup.game else ()
    return _changes_among([*rules, *pairing, *_tiebreak_plugins(t)], t)


def check_rules_accepted(t: Tournament, action: a.AnyAction) -> None:
    """Nothing is paired, begun or ranked under rules that the organiser has not accepted."""
    match action:
        case (
            a.PairRound()
            | a.SwapPlayers()
            | a.TakeByeSeat()
            | a.MakeCut()
            | a.Finish(True)
            | a.ArrangeGame()
            | a.SetBoards()
        ):
            if changes := unaccepted_changes(t):
                raise WrongMoment("rules-changed", changed_rules_warning(changes))


def changed_rules_warning(changes: list[VersionChange]) -> str:
    return (
        f"The rules on this host have changed: {in_words(changes)}. The organiser must accept "
        "that with a reason, at the desk, or the host must put the old rules back."
    )


def in_words(changes: Iterable[VersionChange]) -> str:
    return listed([str(change) for change in changes])


def changes_accepted_in(t: Tournament, seq: int) -> list[VersionChange]:
    *earlier, accepted = (
        entry.action.versions or ()
        for entry in t.entries[: seq + 1]
        if isinstance(entry.action, Setup | a.AcceptVersions)
    )
    return differences({each.name: each for some in earlier for each in some}, accepted)


def accepted_plugins(t: Tournament) -> list[str]:
    """Those whose change the organiser accepted at some time."""
    accepted = (entry.action for entry in t.entries if isinstance(entry.action, a.AcceptVersions))
    return [each.name for action in accepted for each in action.versions]


def replaced_plugins(t: Tournament, state: State) -> list[str]:
    """Those of them that are not here as they were in `state`."""
    here = _installed(accepted_plugins(t), t.setup, t.catalogue)
    return [change.now.name for change in differences(state.versions, here)]


def check_same_tiebreaks(t: Tournament) -> None:
    """An audit cannot hold a ranking against other tiebreaks than those that made it."""
    for change in _changes_among(_tiebreak_plugins(t), t):
        raise PluginFailed(change.now.name, "is not the version that ranked the players")


def accept_versions(_: Tournament, requester: Requester, __: a.AcceptVersions) -> None:
    requester.need_organiser("accept changed rules")
    requester.need_reason("accept changed rules")


def _tiebreak_plugins(t: Tournament) -> list[str]:
    offered = contributions.tiebreaks(t.catalogue)
    return [offered[name].plugin for name in t.state.tiebreaks if name in offered]


def _changes_among(names: Iterable[str], t: Tournament) -> list[VersionChange]:
    """An upgrade of Warband is none: its plugins keep to the recorded version."""
    if not t.state.versions:
        return []
    theirs = [name for name in names if not is_bundled(t.catalogue.plugins.get(name))]
    return differences(t.state.versions, _installed(theirs, t.setup, t.catalogue))


def _installed(
    names: Iterable[str], setup: Setup, catalogue: Catalogue
) -> tuple[RulesVersion, ...]:
    plugins = [catalogue.plugins[n] for n in dict.fromkeys(names) if n in catalogue.plugins]
    return versions_of(plugins, setup.format)
