"""The pen that every SVG scene is drawn with. Only this file writes angle brackets."""

from collections.abc import Iterable
from html import escape
from math import isfinite
from typing import NamedTuple, NewType

from warband_core.drawing.lettering import CharacterWidth, clip, columns, plain
from warband_core.rules.interface.messages import Side

Markup = NewType("Markup", str)
"""Finished SVG. Any other string has yet to be escaped."""

PAPER = "#f7f3ea"
CARD = "#fffdf8"
SHADE = "#ede7d8"
LINE = "#d5ccb8"
FAINT = "#675f51"
INK = "#26221c"


class SideColours(NamedTuple):
    """The two tones in which a side is drawn."""

    strong: str
    pale: str


# Blue and rust stay apart under the common kinds of colour blindness.
SIDE_COLOURS: dict[Side | None, SideColours] = {
    "a": SideColours("#1f5490", "#dce8f6"),
    "b": SideColours("#a8440f", "#fbe4d0"),
    None: SideColours("#5c564b", "#e6e1d5"),
}


class Drawn(NamedTuple):
    """Markup whose top left corner is the origin."""

    markup: Markup
    height: float


def element(name: str, /, *children: Markup, **attributes: str | float) -> Markup:
    """An SVG element. `stroke_width=2` is written as `stroke-width="2"`."""
    written = "".join(
        f' {key.replace("_", "-")}="{_quoted(value)}"' for key, value in attributes.items()
    )
    inside = "".join(children)
    return Markup(f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>")


def _quoted(value: str | float) -> str:
    return escape(plain(value)) if isinstance(value, str) else _number(value)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isfinite(value) else "0"


def _escaped(words: str) -> Markup:
    return Markup(escape(plain(words), quote=False))


def title(words: str) -> Markup:
    """A name for the parent element, which browsers show as a tooltip."""
    return element("title", _escaped(clip(words, 400)))


def text(words: str, x: float, y: float, size: float, **look: str | float) -> Markup:
    """A line of text whose middle height is `y`."""
    # Not every renderer knows dominant-baseline.
    return element("text", _escaped(words), x=x, y=y + 0.35 * size, font_size=size, **look)


def rect(x: float, y: float, width: float, height: float, **look: str | float) -> Markup:
    return element("rect", x=x, y=y, width=width, height=height, **look)


def line(x1: float, y1: float, x2: float, y2: float, **look: str | float) -> Markup:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **look)


def polygon(points: Iterable[tuple[float, float]], **look: str | float) -> Markup:
    pairs = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
    return element("polygon", points=pairs, **look)


def group(x: float, y: float, *children: Markup, **look: str | float) -> Markup:
    return element("g", *children, transform=f"translate({_number(x)} {_number(y)})", **look)


def badge(side: Side, x: float, y: float) -> Markup:
    """A side's letter. Here and on a Plan, side a is dark and side b is light in a dark rim."""
    strong = SIDE_COLOURS[side].strong
    fill, ink = (strong, CARD) if side == "a" else (CARD, strong)
    return group(
        x,
        y,
        element("circle", r=7.5, fill=fill, stroke=strong, stroke_width=1.5),
        text(side.upper(), 0, 0, 10, fill=ink, font_weight="bold", text_anchor="middle"),
    )


def font(size: float, *, bold: bool = False) -> CharacterWidth:
    """A generous guess at Helvetica's widths: the real font is the reader's."""
    scale = size * (1.07 if bold else 1)

    def measure(character: str) -> float:
        if character in " !'(),-./:;I[]fijlrt|":
            return 0.32 * scale
        if character in "%@MWmw…—":
            return 0.98 * scale
        if character.isascii():
            return (0.74 if character.isupper() else 0.58) * scale
        return (0, 0.76, 1.2)[columns(character)] * scale

    return measure
