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
    """Name the file, place and fix of each mistake in packs that are to be used together."""
    from warband_core.rules.pack_check import check_packs
    from warband_core.rules.packs import BadContent, Pack, PackMistake, read_pack

    packs: list[Pack] = []
    mistakes: list[PackMistake] = []
    with common.plain_errors():
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        for file in files:
            try:
                packs.append(read_pack(file.read_bytes(), str(file)))
            except BadContent as bad:
                mistakes += bad.mistakes
        try:
            check_packs(packs, catalogue)
        except BadContent as bad:
            mistakes += bad.mistakes
    held = {each.origin: each.counts() for each in packs}
    if as_json:
        found = [
            {"file": each.pack.origin, "line": each.line, "place": ".".join(each.mistake.place)}
            | {"problem": each.mistake.problem, "fix": each.mistake.fix}
            for each in mistakes
        ]
        common.print_json({"ok": not mistakes, "mistakes": found, "holds": held})
    elif mistakes:
        click.echo(common.printable("\n".join(map(str, mistakes))))
    else:
        for file_name, counts in held.items():
            things = ", ".join(f"{count} in {section}" for section, count in counts.items())
            click.echo(common.printable(f"OK: {file_name} holds {things or 'nothing'}."))
    raise SystemExit(1 if mistakes else 0)
