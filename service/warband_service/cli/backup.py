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
@common.store_options
def new_key(store: common.StoreFlags) -> None:
    """Add a signing key, for new logs from the next start on. Old logs keep theirs.

    Any key that signed the store's logs and is not in the key file is given up for lost.
    """
    from warband_service.hosting.keyring import Keyring, add_fresh_key

    with common.plain_errors():
        config = store.config()
        lost = Keyring(config.keys, common.run(_signers(store)), serving=False).lost
        if not config.keys.exists():
            click.echo(f"There was no key file at {config.keys}, so this is its first.", err=True)
        key = add_fresh_key(config.keys, giving_up=lost)
    common.warn_of_lost_keys(lost)
    click.echo(key.verifier.text)


async def _signers(flags: common.StoreFlags) -> set[str]:
    from warband_service.store.connect import open_store, sqlite_file

    if (file := sqlite_file(flags.data, flags.database)) and not file.exists():
        return set()
    store = await open_store(flags.data, flags.database)
    try:
        return await store.signers()
    finally:
        await store.close()


def _tell(done: str, tally: "Tally", as_json: bool) -> None:
    common.warn_of_lost_keys(tally.lost_keys)
    if as_json:
        return common.print_json(tally)
    for log in tally.damaged:
        click.echo(f"Warning: the log {log} is damaged, and was not signed again.", err=True)
    return click.echo(
        f"{done} {tally.logs} log{'s' * (tally.logs != 1)}, with {tally.entries} entries in all."
    )
