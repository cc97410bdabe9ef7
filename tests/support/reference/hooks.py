"""Every hook, and the types that hooks take and give, from their docstrings."""

import ast
import importlib
import inspect
from typing import get_args

import warband_core
from tests.support.reference.source import field_notes, one_line, page, paragraphs, parsed
from warband_core import Action, Event
from warband_core.rules.interface import hooks
from warband_rules import warband

HEAD = """\
# Hooks

A [plugin](writing-plugins.md) implements a hook with a function of the hook's name, marked \
`@hookimpl`. [Events and states](../reference/events.md) has the events that hooks give.

[Core's hooks](#cores-hooks) · [Warband's](#warbands-hooks) · \
[First Blood's](#first-bloods-hooks) · [Types](#types)"""
PUBLISHERS = {
    "Core": hooks.__name__,
    "Warband": "warband_rules.warband.hooks",
    "First Blood": "warband_rules.first_blood.hooks",
}


def reference():
    blocks = [HEAD]
    for title, name in PUBLISHERS.items():
        module = importlib.import_module(name)
        blocks += [f"## {title}'s hooks", *paragraphs(module.__doc__)]
        for spec in vars(module).values():
            if hasattr(spec, "warband_spec"):
                blocks += [f"### `{spec.__name__}`", f"`{signature(parsed(spec))}`"]
                blocks += paragraphs(inspect.getdoc(spec))
    blocks += ["## Types", "From `warband_core`, except Warband's `CardPlay` and `Effect`."]
    for kind in sorted(types(), key=lambda kind: kind.__name__):
        blocks += [f"### `{kind.__name__}`", *paragraphs(ast.get_docstring(parsed(kind)))]
        blocks.append("\n".join(members(kind)))
    icons = ", ".join(f"`{name}`" for name in get_args(warband_core.Icon))
    return page(*blocks, "## Icons", f"An `Icon` is one of {icons}.")


def types():
    exported = [getattr(warband_core, name) for name in warband_core.__all__]
    for kind in [*filter(inspect.isclass, exported), warband.CardPlay, warband.Effect]:
        is_message = {Action, Event} & {*kind.__mro__[1:]} and kind is not warband_core.Answer
        if not is_message and "rules." in kind.__module__:
            yield kind


def members(kind):
    notes = field_notes(kind)
    for part in parsed(kind).body:
        if isinstance(part, ast.AnnAssign):
            name = part.target.id
            spelt, note = ast.unparse(part), notes.get(name)
        elif isinstance(part, ast.FunctionDef):
            name = part.name
            spelt, note = signature(part), one_line(ast.get_docstring(part))
        else:
            continue
        if not name.startswith("_"):
            yield f"- `{spelt}`" + (f": {note}" if note else "")


def signature(function):
    gives = ast.unparse(function.returns)
    if "property" in map(ast.unparse, function.decorator_list):
        return f"{function.name}: {gives}"
    arguments = ast.unparse(function.args)
    for receiver in ("self, ", "self", "cls, "):
        arguments = arguments.removeprefix(receiver)
    return f"{function.name}({arguments}) -> {gives}"
