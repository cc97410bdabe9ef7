"""`warband recheck`"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from warband_service.cli import common

if TYPE_CHECKING:
    from warband_core.game.audit.recheck import Recheck
    from warband_core.log.archive import Archive


@click.command()
@click.argument("archives", metavar="[ARCHIVE]...", type=common.FILE, nargs=-1)
@common.data_option
@common.database_option
@common.plugin_option
@common.json_option
def recheck(
    archives: Sequence[Path],
    data: Path,
    database: str | None,
    plugin_files: Sequence[Path],
    as_json: bool,
) -> None:
    """Say which games the installed plugins would referee otherwise. Changes nothing.

    It reads the ARCHIVEs, or without any the games in the store.
    """
    from warband_core.errors import DamagedLog, Malformed
    from warband_core.game.audit import recheck as rechecking
    from warband_core.game.setup import KIND
    from warband_core.log.archive import read_archive

    found: list[Recheck] = []

    def referee(name: str, game: "Archive") -> None:
        try:
            if (log := game.log()).header.kind == KIND:
                found.append(rechecking.recheck(log, catalogue))
        except (DamagedLog, Malformed) as error:
            found.append(rechecking.Recheck(name, "unreadable", why=f"It is damaged. {error}"))

    sources = map(click.get_current_context().get_parameter_source, ("data", "database"))
    with common.plain_errors():
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        for file in archives:
            archive = read_archive(file.read_bytes())
            for name, game in {str(file): archive, **archive.games}.items():
                referee(name, game)
        if not archives or ParameterSource.COMMANDLINE in sources:
            common.run(_each_stored(data, database, referee))
    ok = all(each.verdict in ("same", "sealed") and not each.stranded for each in found)
    if as_json:
        common.print_json({"ok": ok, "games": found})
    else:
        click.echo(common.printable("\n".join(_in_words(found))))
    raise SystemExit(0 if ok else 1)


async def _each_stored(
    data: Path, database: str | None, visit: Callable[[str, "Archive"], None]
) -> None:
    """No host is opened: reading needs no key, and must wake no bot."""
    from warband_service.hosting.archives import whole_archive
    from warband_service.store.connect import open_store
    from warband_service.store.contract import Append

    store = await open_store(data, database, create=False)
    try:
        async for log in store.dump():
            if isinstance(log, Append):
                visit(log.log, whole_archive(log))
    finally:
        await store.close()


def _in_words(found: Sequence["Recheck"]) -> Iterator[str]:
    verdicts = {
        "same": "the same",
        "differs": "would differ",
        "unreadable": "cannot be read",
        "sealed": "the same until a secret",
    }
    for each in found:
        if each.verdict != "same":
            place = "" if each.seq is None else f" at entry {each.seq}"
            yield f"Game {each.game}: {verdicts[each.verdict]}{place}. {each.why}"
        if each.recorded or each.now:
            yield f"  recorded: {each.recorded[0] if each.recorded else 'no further event'}"
            yield f"  now:      {each.now[0] if each.now else 'no further event'}"
        if each.stranded:
            yield f"Game {each.game} has no result, and could not be played on. {each.stranded}"
    counts = Counter[str](each.verdict for each in found)
    tally = "".join(f"; {words}: {counts[v]}" for v, words in verdicts.items() if counts[v])
    yield f"Games: {len(found)}{tally}."
