"""`warband plugin list`, `new` and `check`"""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from warband_service.cli import common

if TYPE_CHECKING:
    from warband_core.testing import PluginFault

_SCAFFOLD = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "rule.py": "$module/__init__.py",
    "rules.md": "$module/rules.md",
    "pack.toml": "$module/pack.toml",
    "test_rule.py": "tests/test_$module.py",
}


@click.group()
def plugin() -> None:
    """List, start and check rule plugins."""


@plugin.command("list")
@common.plugin_option
@common.json_option
def list_(plugin_files: Sequence[Path], as_json: bool) -> None:
    """Show what loaded, from where, and why anything did not."""
    from warband_core.testing.spelling import hook_mistakes

    with contextlib.redirect_stdout(sys.stderr):
        catalogue = common.load_catalogue(plugin_files)
    rows: list[dict[str, Any]] = [
        {"name": each.name, "version": each.manifest.version, "origin": each.origin}
        | {"summary": each.manifest.summary, "loaded": True}
        | {"faults": [f"It {mistake}" for mistake in hook_mistakes(each, catalogue)]}
        for each in catalogue.plugins.values()
    ] + [
        {"name": each.name, "version": None, "origin": each.origin, "summary": "", "loaded": False}
        | {"faults": [f"{each.why} ({each.where})" if each.where else each.why]}
        for each in catalogue.broken
        if not each.hook
    ]
    for broken in catalogue.broken:
        if broken.hook:
            next(row for row in rows if row["name"] == broken.name)["faults"].append(broken.why)
    if as_json:
        return common.print_json({"plugins": rows})
    for row in rows:
        status = f"rules version {row['version']}" if row["loaded"] else "DID NOT LOAD"
        lines = [f"{row['name']}: {status}, from {row['origin']}", row["summary"]]
        lines += [f"FAULT: {fault}" for fault in row["faults"]]
        click.echo(common.printable("\n    ".join(filter(None, lines))))
    return None


@plugin.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a package with a working rule and its test, in a new folder called NAME."""
    import tempfile
    from importlib.resources import files
    from importlib.util import find_spec
    from string import Template

    from warband_core.rules.loading.catalogue import PLUGIN_NAME

    name = "-".join(name.lower().replace("_", " ").split())
    module, folder = f"warband_{name.replace('-', '_')}", Path(name)
    if not PLUGIN_NAME.fullmatch(name) or len(name) > 40:
        raise common.Unusable("NAME is up to 40 letters, digits and hyphens, such as last-stand.")
    if name in common.load_catalogue(()).plugins or find_spec(module):
        raise common.Unusable(f"The name '{name}' is taken by something installed; choose another.")
    with common.plain_errors():
        if folder.exists():
            raise common.Unusable(f"{folder} exists already; move it, or choose another name.")
        with tempfile.TemporaryDirectory(dir=".") as draft:
            for template, place in _SCAFFOLD.items():
                text = files(__package__).joinpath(f"scaffold/{template}.in").read_text("utf-8")
                file = Path(draft, name, Template(place).substitute(module=module))
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(Template(text).substitute(name=name, module=module), "utf-8")
            Path(draft, name).rename(folder)
    click.echo(f"Wrote {folder}. Its rule is in {folder / module / '__init__.py'}.")
    click.echo(f"Next, in the environment that holds Warband ({sys.prefix}):\n")
    click.echo(f'  pip install -e "./{name}[test]"\n  pytest {name}\n  warband plugin check {name}')


@plugin.command()
@click.argument("name", required=False)
@common.plugin_option
@click.option("--rules", metavar="A,B", help="The ruleset to try it in. By default, one is found.")
@click.option("--options", metavar="JSON", help="The games' options, by plugin.")
@click.option("--pack", "packs", type=common.FILE, multiple=True, help="A TOML pack to play with.")
@click.option("--games", type=click.IntRange(1), default=20, help="How many games to play.")
@click.option("--seed", type=int, default=0, help="Another seed gives other games.")
@click.option(
    "--most-actions", type=click.IntRange(1), default=2000, help="A longer game counts as endless."
)
@common.json_option
def check(
    name: str | None,
    plugin_files: Sequence[Path],
    rules: str | None,
    options: str | None,
    packs: Sequence[Path],
    games: int,
    seed: int,
    most_actions: int,
    as_json: bool,
) -> None:
    """Hold a plugin to the laws of all plugins, in seeded random games.

    Without NAME, it checks the last --plugin file.
    """
    from warband_core.decoding import decode
    from warband_core.testing import PluginFault, check_plugin

    if not (name or plugin_files):
        raise click.UsageError("Give an installed plugin's NAME, or --plugin FILE.")
    try:
        with common.plain_errors(), contextlib.redirect_stdout(sys.stderr):
            checked = check_plugin(
                name or plugin_files[-1],
                rules=(rules or "").replace(",", " ").split(),
                options=decode((options or "{}").encode(), dict[str, Any], "--options"),
                packs=[file.read_bytes() for file in packs],
                files=plugin_files,
                games=games,
                seed=seed,
                most_actions=most_actions,
            )
    except PluginFault as fault:
        _print_fault(fault, as_json)
        raise SystemExit(1) from None
    if as_json:
        found = {"tried": checked.tried, "untried": checked.untried}
        return common.print_json({"ok": True, "plugin": checked.plugin, **found})
    lines = [f"OK: no fault found in '{checked.plugin}'.", *(f"  {x}" for x in checked.tried)]
    if checked.untried:
        lines += ["Not reached; try --games, --rules, --options or --pack:"]
        lines += [f"  {line}" for line in checked.untried]
    return click.echo(common.printable("\n".join(lines)))


def _print_fault(fault: "PluginFault", as_json: bool) -> None:
    if not as_json:
        return click.echo(common.printable(f"FAILED: {fault}"))
    moves = [{"seat": move.seat, "action": move.action} for move in fault.moves]
    return common.print_json(
        {"ok": False, "plugin": fault.plugin, "law": fault.law, "detail": fault.detail}
        | {"cause": fault.cause, "setting": fault.setting, "moves": moves}
    )
