"""The public surface, a line for each thing. `python -m tests.releases.surface` prints it."""

import dataclasses
import importlib
import inspect
from typing import get_args

import click
import msgspec

from warband_core.game import actions
from warband_core.game.setup import Setup
from warband_core.game.state.progress import STEPS
from warband_core.rules.interface import hooks, interrupts
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing.given import Given, When
from warband_core.tournament.actions import AnyAction
from warband_core.tournament.events import AnyEvent
from warband_service.app import create_litestar
from warband_service.cli import main
from warband_service.web.openapi import operations

PACKAGES = (
    "warband_core",
    "warband_core.testing",
    "warband_rules.warband",
    "warband_rules.first_blood",
    "warband_rules.reported",
    "warband_rules.bridge",
)
NEVER_MADE = ("View", "Outlook", "PluginFailed", "PluginFault", "Given", "When")
"""Programs are handed these, so their constructors are not public."""


def surface():
    plugins = Catalogue.installed().plugins.values()
    bundled = [plugin.manifest for plugin in plugins if plugin.origin.startswith("warband ")]
    lines = [*python_names(), *hook_names(bundled), *flags(main, "warband"), *routes()]
    return sorted({*lines, *written_types(bundled), *logged_types()})


def python_names():
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            yield from described(f"python {package}.{name}", getattr(module, name))
    yield from described("python warband_core.testing.given gives Given", Given)
    yield from described("python warband_core.testing.given gives Outcome", When)


def described(title, thing):
    if inspect.isfunction(thing):
        yield f"{title}({', '.join(parameters(thing))})"
    elif inspect.isclass(thing) and thing.__module__.startswith("warband_"):
        made = fields(thing) or parameters(thing.__init__)
        yield title if thing.__name__ in NEVER_MADE else f"{title}({', '.join(made)})"
        for name, member in vars(thing).items():
            if not name.startswith("_") and name not in fields(thing):
                yield from described(f"{title}.{name}", getattr(member, "__func__", member))
    else:
        yield title


def parameters(function):
    if not inspect.isfunction(function):
        return []
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    if not hasattr(kind, "__struct_fields__"):
        return ()
    # Beside fields that can only be given by keyword, order is no promise: optional ones go last.
    given = inspect.signature(kind).parameters.values()
    return [p.name for p in sorted(given, key=lambda p: (p.kind, p.default is not p.empty))]


def hook_names(manifests):
    for module in (hooks, *(manifest.publishes for manifest in manifests if manifest.publishes)):
        for name, spec in vars(module).items():
            if inspect.isfunction(spec) and hasattr(spec, "warband_spec"):
                yield f"hook {name}({', '.join(parameters(spec))})"


def flags(command, title):
    yield f"command {title}"
    for parameter in command.params:
        names = parameter.opts if isinstance(parameter, click.Option) else [parameter.name.upper()]
        variable = [f"${parameter.envvar}"] if parameter.envvar else []
        yield from (f"command {title} {name}" for name in (*names, *variable))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{title} {name}")


def routes():
    for route in operations(create_litestar()):
        taken = [*(f"?{field.name}" for field in route.query), *json_fields(route.body)]
        yield f"route {route.method} {route.path} {route.handler.status_code}({', '.join(taken)})"
        if route.answer:
            answer = msgspec.inspect.type_info(route.answer)
            yield f"answer {route.method} {route.path}({', '.join(answered(answer))})"


def answered(kind, within="", outer=()):
    """Every field of an answer, as `tables.result.winner`. One that nests itself is told once."""
    if any(kind is each for each in outer):
        return
    outer = (*outer, kind)
    for inner in (getattr(kind, each, None) for each in ("item_type", "value_type")):
        yield from answered(inner, within, outer) if inner else ()
    for inner in getattr(kind, "types", ()):
        yield from answered(inner, within, outer)
    for field in getattr(kind, "fields", ()):
        yield within + field.encode_name
        yield from answered(field.type, f"{within}{field.encode_name}.", outer)


def written_types(manifests):
    kinds = [*actions.SEAT_ACTIONS, *actions.RECORD_ACTIONS, *actions.RECORD_EVENTS, *STEPS]
    kinds += [interrupts.GoOn, *interrupts.INTERRUPT_EVENTS]
    for manifest in manifests:
        kinds += [*all_actions(manifest), *manifest.events]
        yield f"plugin {manifest.name}({', '.join(json_fields(manifest.options))})"
    for kind in kinds:
        yield f"type {kind.__struct_config__.tag}({', '.join(json_fields(kind))})"


def logged_types():
    """A tournament's actions and events, and a game's entry 0, with all that they hold."""
    kinds = [("tournament", kind) for kind in (*get_args(AnyAction), *get_args(AnyEvent))]
    for log, kind in [*kinds, ("game", Setup)]:
        members = dict.fromkeys(answered(msgspec.inspect.type_info(kind)))
        yield f"logged {log} {kind.__struct_config__.tag}({', '.join(members)})"


def json_fields(kind):
    return [field.encode_name for field in msgspec.structs.fields(kind)] if kind else []


if __name__ == "__main__":
    print("\n".join(surface()))
