"""`warband pack check`"""

from collections.abc import Sequence
from pathlib import Path

import click

from warband_service.cli import common


@click.group()
def pack() -> None:
    """Work with TOML packs of content."""


@pack.command()
@click.argument("files", metavar="FILE...", type=common.FILE, nargs=-1, required=True)
@common.plugin_option
@common.json_option
def check(files: Sequence[Path], plugin_files: Sequence[Path], as_json: bool) -> None:
    """Name the file, line, place and fix of each mistake in packs that are used together."""
    from warband_core.presets import installed_presets
    from warband_core.rules.packs.check import check_packs
    from warband_core.rules.packs.pack import BadContent, NotToml, Pack, PackMistake, read_pack

    packs: list[Pack] = []
    mistakes: list[PackMistake] = []
    unreadable = False
    with common.plain_errors():
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        for file in files:
            try:
                packs.append(read_pack(file.read_bytes(), str(file)))
            except (BadContent, NotToml) as bad:
                mistakes += bad.mistakes
                unreadable |= isinstance(bad, NotToml)
        try:
            check_packs(packs, catalogue)
        except BadContent as bad:
            mistakes += bad.mistakes
        if not mistakes:  # Faulty content would fail every preset that is played with it.
            found_in_presets = installed_presets(catalogue, tuple(packs)).mistakes
            mistakes += (each for each in found_in_presets if each.pack in packs)
    held = {each.origin: each.counts() for each in packs}
    if as_json:
        found = [
            {"file": each.pack.origin, "line": each.line, "place": ".".join(each.mistake.place)}
            | {"problem": each.mistake.problem, "fix": each.mistake.fix}
            for each in mistakes
        ]
        common.print_json({"ok": not mistakes, "mistakes": found, "holds": held})
    elif mistakes:
        for mistake in mistakes:
            click.echo(common.printable(" ".join(str(mistake).splitlines())))
    else:
        for file_name, counts in held.items():
            things = ", ".join(f"{count} in {section}" for section, count in counts.items())
            click.echo(common.printable(f"OK: {file_name} holds {things or 'nothing'}."))
    raise SystemExit(2 if unreadable else 1 if mistakes else 0)
