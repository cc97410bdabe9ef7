"""`warband serve`"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from warband_service.cli import common

Command = Callable[..., None]


def _flag(name: str, *names: str, **details: Any) -> Callable[[Command], Command]:
    variable = f"WARBAND_{name[2:].upper().replace('-', '_')}"
    return click.option(name, *names, envvar=variable, show_envvar=True, **details)


@click.command()
@_flag("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for the whole LAN.")
@_flag("--port", type=click.IntRange(0, 65535), default=8000, help="0 picks a free one.")
@common.data_option
@common.key_file_option
@_flag("--host-key", help="Ask for this bearer token of whoever creates or imports a game.")
@common.plugin_option
@_flag(
    "--pack",
    "pack_files",
    type=common.FILE,
    multiple=True,
    help="A TOML pack of content for new games. May be repeated.",
)
@_flag(
    "--rate-limit",
    type=click.IntRange(0),
    default=1000,
    help="Requests a second for each caller; 0 is off.",
)
def serve(
    host: str,
    port: int,
    data: Path,
    key_file: Path | None,
    host_key: str | None,
    plugin_files: Sequence[Path],
    pack_files: Sequence[Path],
    rate_limit: int,
) -> None:
    """Run the service until Ctrl-C."""
    from warband_core.rules.pack_check import check_packs
    from warband_core.rules.packs import read_pack
    from warband_service.api import logs
    from warband_service.hosting.addresses import addresses_for_others
    from warband_service.hosting.host import Settings
    from warband_service.web import server

    def ready(port: int) -> None:
        address = f"[{host}]" if ":" in host else host
        click.echo(f"Warband is serving at http://{address}:{port}")
        for other in others:
            click.echo(f"Phones on the same network should use http://{other}:{port}")
        sys.stdout.flush()

    # A key that comes from a file ends in a newline, which no header could carry.
    if host_key is not None and not (host_key := host_key.strip()):
        raise click.BadParameter("it is empty", param_hint="--host-key")
    others = addresses_for_others(host)
    logs.configure_logging()
    with common.plain_errors():
        catalogue = common.load_catalogue(plugin_files)
        packs = [read_pack(file.read_bytes(), file.name) for file in pack_files]
        check_packs(packs, catalogue)
        settings = Settings(data, catalogue, key_file, packs, host_key, rate_limit, others)
        common.run(server.serve(settings, host, port, ready))
