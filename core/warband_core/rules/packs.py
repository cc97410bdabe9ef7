"""Packs: content as data. Each plugin owns one table, made of sections of things by id."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from warband_core.decoding import as_id, text_of
from warband_core.errors import Illegal, Malformed
from warband_core.rules.answers import Mistake

PackSource = bytes | str | Mapping[str, Any]
"""TOML, or the same data already parsed."""


@dataclass(frozen=True, slots=True, eq=False)
class Pack:
    origin: str
    """What to call it in a message: its file, or its place in a request."""
    tables: Mapping[str, Mapping[str, Mapping[str, Any]]]
    """Things by plugin, section and id."""
    requires: tuple[str, ...] = ()
    text: str = ""

    def counts(self) -> dict[str, int]:
        return {
            f"{plugin}.{section}": len(things)
            for plugin, table in self.tables.items()
            for section, things in table.items()
        }

    def line_of(self, place: tuple[str, ...]) -> int | None:
        """The line that sets `place`, or else the nearest table around it."""
        best: tuple[int, int | None] = (0, None)
        table: list[str] = []
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(r"\s*\[+([^\]=,]+)\]+\s*(#.*)?$", line):
                keys = table = _keys(header[1])
            elif assignment := re.match(r"""\s*([\w"'. -]+)=""", line):
                keys = [*table, *_keys(assignment[1])]
            else:
                continue
            named = [as_id(key) for key in place if not key.isdigit() or key in keys]
            if keys == named[: len(keys)] and len(keys) > best[0]:
                best = (len(keys), number)
        return best[1]


@dataclass(frozen=True, slots=True)
class PackMistake:
    pack: Pack
    mistake: Mistake
    """Its place starts with the plugin's table."""

    @property
    def line(self) -> int | None:
        return self.pack.line_of(self.mistake.place)

    def __str__(self) -> str:
        where = f"{self.pack.origin}, line {line}" if (line := self.line) else self.pack.origin
        problem, fix = self.mistake.problem.rstrip("."), self.mistake.fix.rstrip(".")
        place = ".".join(self.mistake.place)
        return f"{where}: {place}: {problem}. {fix[:1].upper()}{fix[1:]}."


class BadContent(Illegal):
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
            source = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            why = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise Malformed("bad-pack", f"{origin} is not valid TOML: {why}.") from None
    bare = Pack(origin, {}, text=text)
    mistakes: list[Mistake] = []
    top = _by_id(source, (), mistakes)
    top.pop("name", None)
    requires = top.pop("requires", [])
    if not isinstance(requires, list) or not all(isinstance(name, str) for name in requires):
        mistakes.append(Mistake(("requires",), "This is no list of names", 'write it as ["name"]'))
    tables = {
        plugin: {
            section: _by_id(things, (plugin, section), mistakes)
            for section, things in _by_id(table, (plugin,), mistakes).items()
        }
        for plugin, table in top.items()
    }
    if mistakes:
        raise BadContent(PackMistake(bare, mistake) for mistake in mistakes)
    return Pack(origin, tables, tuple(map(as_id, requires)), text)


def choose_from(given: str, choices: Iterable[str]) -> str:
    """The fix for a name that is none of `choices`."""
    choices = list(choices)
    if near := difflib.get_close_matches(as_id(given), choices, 1):
        return f"use '{near[0]}', if that is what you meant"
    more = ", …" if choices[16:] else ""
    return f"use one of {', '.join(choices[:16])}{more}" if choices else "remove it"


def _by_id(table: object, place: tuple[str, ...], mistakes: list[Mistake]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        example = ".".join([*place, *("plugin", "section", "id")[len(place) :]])
        mistakes.append(Mistake(place, "This is no table", f"put each thing under [{example}]"))
        return {}
    found: dict[str, Any] = {}
    for key, value in table.items():
        if as_id(key) in found:
            problem = "This is given twice, in different letter case or spacing"
            mistakes.append(Mistake((*place, as_id(key)), problem, "remove or rename one"))
        elif not 0 < len(key.strip()) <= 64 or not key.isprintable():
            mistakes.append(Mistake(place, "An id is not 1 to 64 printable letters", "rename it"))
        found[as_id(key)] = value
    return found


def _keys(dotted: str) -> list[str]:
    return [as_id(key.strip().strip("\"'")) for key in dotted.split(".")]
