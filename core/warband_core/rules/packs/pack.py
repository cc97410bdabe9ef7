"""Packs: content as data. Each plugin owns one table, made of sections of things by id."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from warband_core.decoding import as_id, text_of
from warband_core.errors import Illegal, Malformed
from warband_core.rules.interface.answers import Mistake
from warband_core.rules.packs.lines import Path, key_lines, loosely
from warband_core.toml_reading import read_toml

PackSource = bytes | str | Mapping[str, Any]
"""TOML, or the same data already parsed."""
PRESETS = "presets"
"""The one table that is no plugin's."""


@dataclass(frozen=True, eq=False)
class Pack:
    """A file of content, parsed into tables but not yet read as any plugin's types."""

    origin: str
    """What to call it in a message: its file, or its place in a request."""
    tables: Mapping[str, Mapping[str, Mapping[str, Any]]]
    """Things by plugin, section and id."""
    requires: tuple[str, ...] = ()
    text: str = ""
    presets: object = field(default_factory=dict)
    """As it was written, since a mistake in it must not spoil the content."""

    def counts(self) -> dict[str, int]:
        presets = len(self.presets) if isinstance(self.presets, Mapping) else 0
        return ({PRESETS: presets} if presets else {}) | {
            f"{plugin}.{section}": len(things)
            for plugin, table in self.tables.items()
            for section, things in table.items()
        }

    def line_of(self, place: Path) -> int | None:
        """The line that sets `place`, or else the nearest table around it."""
        path = tuple(map(loosely, place))
        around = (path[:depth] for depth in range(len(path), 0, -1))
        return next(filter(None, map(self._lines.get, around)), None)

    @cached_property
    def _lines(self) -> dict[Path, int]:
        try:
            return key_lines(self.text)
        except RecursionError:
            return {}


@dataclass(frozen=True, slots=True)
class PackMistake:
    """A mistake with the pack that it is in, which tells its file and line."""

    pack: Pack
    mistake: Mistake
    """Its place starts with the plugin's table; it has none if the text is not TOML."""
    known_line: int | None = None

    @property
    def line(self) -> int | None:
        return self.known_line or self.pack.line_of(self.mistake.place)

    def __str__(self) -> str:
        where = f"{self.pack.origin}, line {line}" if (line := self.line) else self.pack.origin
        problem, fix = self.mistake.problem.rstrip("."), self.mistake.fix.rstrip(".")
        told = ": ".join(filter(None, [where, ".".join(self.mistake.place), problem]))
        return f"{told}. {fix[:1].upper()}{fix[1:]}."


class NotToml(Malformed):
    """A pack cannot be parsed."""

    def __init__(self, mistake: PackMistake) -> None:
        self.mistakes = [mistake]
        super().__init__("bad-pack", str(mistake))


class BadContent(Illegal):
    """Packs parse, but have mistakes."""

    def __init__(self, mistakes: Iterable[PackMistake]) -> None:
        self.mistakes = list(mistakes)
        told = " ".join(map(str, self.mistakes[:10]))
        more = f" And {len(self.mistakes) - 10} more." if len(self.mistakes) > 10 else ""
        super().__init__("packs", told + more, "bad-pack")


def read_pack(source: PackSource, origin: str) -> Pack:
    text = ""
    if isinstance(source, bytes | str):
        text = text_of(source if isinstance(source, bytes) else source.encode(errors="replace"))
        try:
            source = read_toml(text)
        except (ValueError, RecursionError) as error:
            raise NotToml(_syntax_mistake(error, text, origin)) from None
    bare = Pack(origin, {}, text=text)
    mistakes: list[Mistake] = []
    top = by_id(source, (), mistakes)
    if not isinstance(top.pop("name", ""), str):
        mistakes.append(Mistake(("name",), "This is no title", 'write it as name = "My pack"'))
    requires = top.pop("requires", [])
    if not isinstance(requires, list) or not all(isinstance(name, str) for name in requires):
        mistakes.append(Mistake(("requires",), "This is no list of names", 'write it as ["name"]'))
    presets = top.pop(PRESETS, {})
    tables = {
        plugin: {
            section: by_id(things, (plugin, section), mistakes)
            for section, things in by_id(table, (plugin,), mistakes).items()
        }
        for plugin, table in top.items()
    }
    if mistakes:
        raise BadContent(PackMistake(bare, mistake) for mistake in mistakes)
    return Pack(origin, tables, tuple(map(as_id, requires)), text, presets)


def choose_from(given: str, choices: Iterable[str]) -> str:
    """The fix for a name that is none of `choices`."""
    choices = list(choices)
    if near := nearest(given, choices):
        return f"use '{near}', if that is what you meant"
    more = ", …" if choices[16:] else ""
    return f"use one of {', '.join(choices[:16])}{more}" if choices else "remove it"


def nearest(given: str, choices: Iterable[str]) -> str | None:
    """The choice that `given` is a likely misspelling of."""
    return next(iter(difflib.get_close_matches(as_id(given[:80]), choices, 1)), None)


def by_id(table: object, place: Path, mistakes: list[Mistake]) -> dict[str, Any]:
    """A table with its keys as ids. What cannot be one is noted."""
    if not isinstance(table, Mapping):
        shape = (PRESETS, "id") if place == (PRESETS,) else ("plugin", "section", "id")
        example = ".".join([*place, *shape[len(place) :]])
        mistakes.append(Mistake(place, "This is no table", f"put each thing under [{example}]"))
        return {}
    found: dict[str, Any] = {}
    for key, value in table.items():
        if as_id(key) in found:
            problem = "This is given twice, in different letter case or spacing"
            mistakes.append(Mistake((*place, as_id(key)), problem, "remove or rename one"))
        elif not 0 < len(as_id(key)) <= 64 or not key.isprintable() or {"{", "}"} & set(key):
            fix = "use 1 to 64 printable characters, without { or }"
            mistakes.append(Mistake((*place, key[:64]), "This cannot be an id", fix))
        found[as_id(key)] = value
    return found


def _syntax_mistake(error: Exception, text: str, origin: str) -> PackMistake:
    why, _, where = str(error).partition(" (at ")
    at = re.match(r"line (\d+), column (\d+)", where)
    number = int(at[1]) if at else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1]
    fix = "write key = value, with text in quotes, commas between items and every bracket closed"
    if isinstance(error, RecursionError):
        why, fix = "it is nested too deeply", "use fewer brackets within brackets, or dots in a key"
    elif re.search("[“”‘’]", line) and why.startswith("Invalid"):
        fix = 'put text in straight quotes ("), not curly ones'
    elif "\N{NO-BREAK SPACE}" in line:
        fix = "replace this line's no-break spaces, which come with pasting, with ordinary ones"
    elif line.startswith("```"):
        fix = "remove the lines of backticks around the pack"
    elif why.startswith(("Cannot", "Duplicate")):
        fix = "give each table and key once"
    problem = f"This is not valid TOML: {why}{f' at column {at[2]}' if at else ''}"
    return PackMistake(Pack(origin, {}), Mistake((), problem, fix), number)
