"""How a page lets a player change an open-ended offer. Plugins give these, never markup.

An input sets the part of the action at its `path`; the rest stays as it was offered. An offer
with no inputs gets a form made from its action's schema. Nothing here decides what is legal.
"""

from typing import Any

from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.scene import Circle, Polygon, Role

Path = tuple[str, ...]


class Choice(Value, tag="choice"):
    path: Path
    label: str
    options: tuple[tuple[Any, str], ...]
    """Each a JSON value and its label."""
    group: str = ""
    """Inputs of one group stand together under it."""
    details: tuple[str, ...] = ()
    """A line on what each option means, in their order."""


class Count(Value, tag="count"):
    path: Path
    label: str
    least: int
    most: int
    group: str = ""


class Pick(Value):
    value: Any
    label: str
    detail: str = ""
    group: str = ""
    amounts: dict[str, int] = {}
    """What each one picked adds to the meters, by name."""
    face: Face | None = None
    """The card that it is drawn as."""


class Picks(Value, tag="picks"):
    """A list built from `items`, each as often as wanted, under running totals."""

    path: Path
    label: str
    items: tuple[Pick, ...]
    meters: tuple[tuple[str, int | None], ...]
    """Each total's name, and its limit if it has one. One named as a group stands over it."""
    own: dict[str, Any] | None = None
    """The JSON Schema of an item that the player may spell out instead."""
    own_label: str = "Add your own"
    own_amounts: dict[str, str] = {}
    """For such an item: the field that holds its amount, by meter."""
    own_group: str | None = None
    """For such an item: the field that names its group, to whose meter it adds one."""


class Guide(Value):
    """An area that is drawn on the game's plan while something is placed."""

    shape: Polygon | Circle
    keep_out: bool
    """Whether to stay out of it, or inside it."""
    label: str = ""
    """Its line in the key."""
    margin: float = 0
    """How far the area reaches beyond the shape."""


class Tile(Value, tag="tile"):
    """One rectangle to drag and turn on the plan. It sets the action's `x`, `y` and `angle`."""

    label: str
    width: float
    depth: float
    guides: tuple[Guide, ...] = ()


class Discs(Value, tag="discs"):
    """Circles of one size to drag on the plan. It sets a list of `[x, y]`."""

    path: Path
    label: str
    radius: float
    least: int
    most: int
    guides: tuple[Guide, ...] = ()


class Shapes(Value, tag="shapes"):
    """Shapes to add, drag, turn and remove on the plan.

    It sets a list of objects, each with a `shape`: `rectangle` (`x`, `y`, `width`, `depth`,
    `angle`), `circle` (`x`, `y`, `radius`) or `polygon` (`points`).
    """

    path: Path
    label: str
    switch: tuple[str, str] | None = None
    """One more field of each shape, true where it is passable ground; and that field's label."""
    replaces: tuple[Role, ...] = ()
    """The plan's own shapes of these roles are hidden meanwhile."""


Input = Choice | Count | Picks | Tile | Discs | Shapes
