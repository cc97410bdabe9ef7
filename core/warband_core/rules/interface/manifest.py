"""What a plugin says about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from warband_core.rules.interface.messages import Action, Event, Value
from warband_core.rules.interface.rulebook import Rulebook

StoredAs = Literal["action", "event", "options", "content"]


@dataclass(frozen=True, slots=True)
class Stage:
    """Hook implementations (a module will do) and actions that exist only where they fill it."""

    hooks: object
    actions: Sequence[type[Action]] = ()
    requires: Sequence[str] = ()
    """Plugins that must be in the game for this stage to be used."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    """A plugin that needs none of this, as most house rules, may leave its manifest out."""

    name: str
    summary: str = ""
    version: int = 1
    """Raise it whenever the same action could give other events or another refusal."""
    also_referees: Sequence[int] = ()
    """Older versions whose games it can still referee; hooks ask `game.version(name)`."""
    upcast: Callable[[StoredAs, dict[str, Any]], Mapping[str, Any]] | None = None
    """Today's JSON for something of this plugin's that a log holds in a shape that no longer fits.

    It goes by shape, not version: a game that outlives an upgrade holds both shapes.
    """

    deployment: Stage | None = None
    combat: Stage | None = None
    requires: Sequence[str] = ()
    """Plugins that must be in the same game."""
    joins: tuple[str, str] | None = None
    """Add this plugin wherever the first fills deployment and the second combat."""
    default_for: str | None = None
    """Add this plugin wherever the one named leaves empty a stage that this one provides."""

    actions: Sequence[type[Action]] = ()
    events: Sequence[type[Event]] = ()
    state: type[Value] | None = None
    """Called with no arguments, it gives the state before the first event."""
    options: type[Value] | None = None
    tournament_options: Mapping[str, object] | None = None
    """Options whose default is another in a tournament."""
    content: type[Value] | None = None
    """The shape of this plugin's table in a pack: sections, each a dict by id."""
    packs: Sequence[bytes] = ()
    """TOML packs that come with the plugin."""
    publishes: object | None = None
    """A module of `@hookspec` functions, each named `<plugin>_…`."""
    heavy: bool = False
    """Its hooks may take milliseconds, so a service should keep them off its event loop.

    For a plugin that only deploys, this holds until the first round begins, so its `react` must be
    quick from then on. Every plugin's `evolve`, `describe` and `waiting_for` must be quick.
    """
    rulebook: Rulebook | None = None
    """The text and pictures of its rules page."""
    goal: str = ""
    """How a game that it deploys is won, in one short line."""
    version_in_format: Mapping[int, int] | None = None
    """By log format, one of `also_referees`: the version for an older tournament's further games,
    so that the release which began it can still audit them."""
    options_from_format: Mapping[str, int] | None = None
    """By option, the first log format that may hold it. An older tournament's games go without."""


def all_actions(manifest: Manifest) -> list[type[Action]]:
    stages = [stage for stage in (manifest.deployment, manifest.combat) if stage]
    return [*manifest.actions, *(kind for stage in stages for kind in stage.actions)]
