"""`warband backup`, `restore`, `copy` and `new-key`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from warband_service.cli import common

if TYPE_CHECKING:
    from warband_service.hosting.backups import Tally


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@common.store_options
@common.json_option
def backup(file: Path, store: common.StoreFlags, as_json: bool) -> None:
    """Save every log and the signing keys to FILE, also while the service runs.

    Whoever holds FILE can see face-down cards and sign as this host: keep it safe.
    """
    from warband_service.hosting.backups import back_up

    with common.plain_errors():
        _tell(f"Saved to {file}:", common.run(back_up(store.config(), file)), as_json)


@click.command()
@click.argument("file", type=common.FILE)
@common.store_options
@common.json_option
def restore(file: Path, store: common.StoreFlags, as_json: bool) -> None:
    """Put a backup into an empty store. Each log's next entry declares the restore."""
    from warband_service.hosting import backups

    with common.plain_errors():
        _tell("Restored", common.run(backups.restore(store.config(), file)), as_json)


@click.command()
@common.store_options
@click.option(
    "--to",
    required=True,
    metavar="DIR|URL",
    help="The empty store to fill: a data folder, or a postgresql:// URL.",
)
@common.json_option
def copy(store: common.StoreFlags, to: str, as_json: bool) -> None:
    """Copy every log to another store, byte for byte. Stop the service first.

    A data folder gets the keys too. With a URL, the key file stays where it is.
    """
    from warband_service.hosting import backups

    target = store._replace(database=to) if "://" in to else common.StoreFlags(Path(to), None, None)
    with common.plain_errors():
        _tell("Copied", common.run(backups.copy(store.config(), target.config())), as_json)


@click.command("new-key")
@common.data_option
@common.key_file_option
def new_key(data: Path, key_file: Path | None) -> None:
    """Add a signing key, for new logs from the next start on. Old logs keep theirs."""
    from warband_service.hosting.keyring import add_fresh_key

    with common.plain_errors():
        file = common.StoreFlags(data, None, key_file).config().keys
        if not file.exists():
            click.echo(f"There was no key file at {file}, so this is its first key.", err=True)
        key = add_fresh_key(file)
    click.echo(key.verifier.text)


def _tell(done: str, tally: "Tally", as_json: bool) -> None:
    if as_json:
        return common.print_json(tally)
    for log in tally.damaged:
        click.echo(f"Warning: the log {log} is damaged, and was not signed again.", err=True)
    return click.echo(
        f"{done} {tally.logs} log{'s' * (tally.logs != 1)}, with {tally.entries} entries in all."
    )
