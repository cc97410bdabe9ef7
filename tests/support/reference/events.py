"""Every event of play and every plugin's state, from their types."""

import importlib

import msgspec
from msgspec import inspect as types

from tests.support.reference.source import field_notes, one_line
from warband_core import Action, Event, Interruption
from warband_core.game.state.progress import STEPS
from warband_core.rules.interface.interrupts import INTERRUPT_EVENTS
from warband_core.rules.loading.catalogue import Catalogue

TITLES = {
    "warband": "Warband", "first-blood": "First Blood", "reported": "Reported combat",
    "bridge": "The bridge",
}  # fmt: skip
HEAD = """\
# Events and states

The fields of every event of play, and of each plugin's state. An event has its `type` in a \
[log](log-format.md), after its Python name if it can be imported. A field with `=` may be left \
out. A `cause` is a few words for the story.
"""
PLAIN = {
    types.IntType: "int", types.FloatType: "float", types.StrType: "str", types.BoolType: "bool",
    types.NoneType: "None", types.AnyType: "Action",
}  # fmt: skip


def reference():
    plugins = Catalogue.installed().plugins
    sections = [section("Core", "warband_core", [*STEPS, *INTERRUPT_EVENTS], Interruption)]
    for name, title in TITLES.items():
        manifest, package = plugins[name].manifest, f"warband_rules.{name.replace('-', '_')}"
        sections.append(section(title, package, manifest.events, manifest.state))
    return "\n".join([HEAD, *sections])


def section(title, package, events, state):
    """A table of events, and one of the state and whatever else the two hold."""
    module, kinds = importlib.import_module(package), [*events, state]
    public = {id(getattr(module, name)) for name in module.__all__}
    rows = {True: [], False: []}
    for kind in kinds:  # It grows as `spelt` meets further types.
        is_event, tag = issubclass(kind, Event), kind.__struct_config__.tag
        names = [kind.__name__] * (id(kind) in public or not is_event) + [tag] * bool(tag)
        cells = " ".join(f"`{name}`" for name in names), fields(kind, kinds), meaning(kind)
        rows[is_event].append(f"| {' | '.join(cells)} |\n")
    tables = [
        f"| {heading} | Fields | Meaning |\n|---|---|---|\n{''.join(rows[is_event])}"
        for heading, is_event in (("Event", True), ("State, and its parts", False))
    ]
    return "\n".join([f"## {title}\n\nIn `{package}`.\n", *tables])


def fields(kind, met):
    told = []
    for field in msgspec.structs.fields(kind):
        default = field.default
        if field.default_factory is not msgspec.NODEFAULT:
            default = field.default_factory()
        given = "" if field.required else f"={default!r}"
        told.append(f"`{field.name}:{spelt(types.type_info(field.type), met)}{given}`")
    return " ".join(told).replace("|", "\\|")


def spelt(kind, met):
    """A type as Python writes it. Structs that it names are added to `met`."""
    match kind:
        case types.Metadata():
            return spelt(kind.type, met)
        case types.StructType() if kind.cls is Action:
            return "Action"
        case types.StructType():
            met += [kind.cls] * (kind.cls not in met)
            return kind.cls.__name__
        case types.LiteralType():
            values = sorted(kind.values)
            return "Side" if values == ["a", "b"] else "|".join(map(repr, values))
        case types.UnionType():
            return "|".join(spelt(each, met) for each in kind.types)
        case types.VarTupleType():
            return f"tuple[{spelt(kind.item_type, met)},...]"
        case types.TupleType():
            return f"tuple[{','.join(spelt(each, met) for each in kind.item_types)}]"
        case types.DictType():
            return f"dict[{spelt(kind.key_type, met)},{spelt(kind.value_type, met)}]"
    return PLAIN[type(kind)]


def meaning(kind):
    """Its docstring, and then those under its fields."""
    notes = (f"`{name}`: {note}" for name, note in field_notes(kind).items())
    return one_line(" ".join([kind.__doc__ or "", *notes]))
