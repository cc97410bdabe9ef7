"""Typed pictures of a game. Plugins give these, never markup; core draws them.

Every string is plain text, in which `{a1}` or `{a}` stands for that seat's or side's name.
"""

from typing import Literal

from warband_core.rules.interface.faces import Face, Icon
from warband_core.rules.interface.messages import Side, Value


class Counter(Value):
    """A stack of tokens on a piece."""

    name: str
    value: int
    most: int | None = None
    icon: Icon | None = None
    """It stands for the name where room is short."""
    detail: str = ""
    """A line on what it means."""


class Piece(Value):
    """Something that stands in a cell of a grid."""

    id: str
    side: Side | None
    title: str
    counters: tuple[Counter, ...] = ()
    notes: tuple[str, ...] = ()
    active: bool = False
    """Whether it is this piece's turn."""
    cards: tuple[Face, ...] = ()
    """What it holds, for anybody who taps it to read."""
    icon: Icon | None = None
    spent: str = ""
    """If it is out of play, a word such as `Fallen`. It is then dimmed."""


class Cell(Value):
    row: int
    column: int
    pieces: tuple[Piece, ...]


class Heading(Value):
    """A title over `span` neighbouring columns."""

    title: str
    span: int = 1
    side: Side | None = None


class Grid(Value, tag="grid"):
    """A board of named rows and columns. Cells that are not listed are empty."""

    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[Cell, ...]
    headings: tuple[Heading, ...] = ()
    row_details: tuple[str, ...] = ()
    """A few words on what each row means, in their order."""
    column_details: tuple[str, ...] = ()
    beside: tuple[tuple[str, tuple[Piece, ...]], ...] = ()
    """Pieces off the board, in groups with a title each, such as the fallen."""


Role = Literal["area", "ground", "solid", "marker", "token", "figure"]
"""What a shape is, which decides its look: a side's or neutral region, passable ground, an
obstacle, a point of interest, something flat that lies on the table, or something that stands."""


class Polygon(Value, tag="polygon"):
    role: Role
    points: tuple[tuple[float, float], ...]
    side: Side | None = None
    label: str = ""


class Circle(Value, tag="circle"):
    role: Role
    x: float
    y: float
    radius: float
    side: Side | None = None
    label: str = ""


class Plan(Value, tag="plan"):
    """A table seen from above, to scale: x runs east and y north. Later shapes lie on top."""

    title: str
    width: float
    height: float
    unit: str
    shapes: tuple[Polygon | Circle, ...]
    key: tuple[tuple[Role, str], ...] = ()
    """What this game calls the shapes of each role. Figures that stand together share a label."""


class Facts(Value, tag="facts"):
    """A short list of names and values, such as the score."""

    title: str
    items: tuple[tuple[str, str], ...]


Scene = Grid | Plan | Facts
