"""`warband serve` and `warband demo`"""

import contextlib
import dataclasses
import math
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from warband_service.cli import common
from warband_service.cli.common import Command, setting
from warband_service.cli.notify import notify_option

if TYPE_CHECKING:
    from warband_service.hosting.host import Host

Prepare = Callable[["Host", str], Awaitable[None]]
"""Runs once the address is known, before the first request is answered."""


def _serving_options(command: Command) -> Command:
    options = [
        setting("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for a LAN."),
        setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 picks a free one."),
        setting(
            "--public-url",
            type=common.Origin(),
            help="What every link and QR code starts with; by default, this machine's address.",
        ),
        common.store_options,
        setting(
            "--host-key", help="Ask for this bearer token of whoever creates or imports a game."
        ),
        common.plugin_option,
        setting(
            "--pack",
            "pack_files",
            type=common.FILE,
            multiple=True,
            help="A TOML pack of content for new games. May be repeated.",
        ),
        setting(
            "--rate-limit",
            type=click.IntRange(0),
            default=1000,
            help="Requests a second for each caller; 0 is off.",
        ),
        notify_option,
        setting(
            "--notify-after",
            metavar="MINUTES",
            type=click.FloatRange(0, 100_000, min_open=True),
            default=15,
            help="How long a turn waits before the channel is told.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@_serving_options
def serve(**flags: Any) -> None:
    """Run the service until Ctrl-C."""
    _serve(None, **flags)


@click.command()
@_serving_options
@click.option("--rules", default="first-blood,warband", help="The plugins that the games use.")
@click.option("--bot", default="look-ahead", help="The bot that plays them.")
def demo(rules: str, bot: str, store: common.StoreFlags, **flags: Any) -> None:
    """Serve a finished bot tournament to browse and audit, and a game that waits for you.

    Unless --data or --database is given, it is all gone when you stop it.
    """
    from warband_service.hosting.demo import set_up_demo

    async def prepare(host: "Host", url: str) -> None:
        made = await set_up_demo(host, rules.split(","), bot, lambda s: click.echo(s, err=True))
        event = f"{url}/tournaments/{made.tournament}"
        click.echo(f"Play against a bot:    {url}/games/{made.game}/join#{made.seat}")
        click.echo(f"Browse the tournament: {event}")
        click.echo(f"Audit it:              {event}/audit")
        click.echo(f"Be its organiser:      {event}/join#{made.organiser}")

    with contextlib.ExitStack() as stack:
        usual = click.get_current_context().get_parameter_source("data") is ParameterSource.DEFAULT
        if usual and store.database is None:
            store = store._replace(data=Path(stack.enter_context(tempfile.TemporaryDirectory())))
        _serve(prepare, store=store, **flags)


def _serve(
    prepare: Prepare | None,
    host: str,
    port: int,
    public_url: str | None,
    store: common.StoreFlags,
    host_key: str | None,
    plugin_files: Sequence[Path],
    pack_files: Sequence[Path],
    rate_limit: int,
    notify: str | None,
    notify_after: float,
) -> None:
    from warband_core.rules.loading.snapshot import snapshot_of
    from warband_core.rules.packs.check import check_packs
    from warband_core.rules.packs.pack import read_pack
    from warband_service.hosting.addresses import find_reach, origin_at
    from warband_service.hosting.channel import Channel
    from warband_service.server import run as server
    from warband_service.server.logging import service_log

    async def ready(running: "Host", port: int) -> None:
        url = origin_at("http", host, port)
        reach = find_reach(host, public_url, url)
        if prepare:
            await prepare(running, reach.origin)
        click.echo(f"Warband is serving at {url}")
        if reach.doubt not in ("only-here", "no-network"):
            who = "Phones" if public_url else "Phones on the same network"
            click.echo(f"{who} should use {reach.origin}")
        if reach.warning:
            click.echo(reach.warning)
        elif reach.looked_up:
            click.echo("If they cannot open that, as with Docker, name another with --public-url.")
        if notify is not None:
            click.echo("Events whose organisers choose so send their news to your channel.")
            if host_key is None:
                click.echo("Anybody who gets here can start such an event: consider --host-key.")

    # A key that comes from a file ends in a newline, which no header could carry.
    if host_key is not None and not (host_key := host_key.strip()):
        raise click.BadParameter("it is empty", param_hint="--host-key")
    if math.isnan(notify_after):
        raise click.BadParameter("give a number of minutes", param_hint="--notify-after")
    with service_log(), common.plain_errors():
        config = dataclasses.replace(
            store.config(plugin_files),
            packs=[read_pack(file.read_bytes(), file.name) for file in pack_files],
            host_key=host_key,
            rate_limit=rate_limit,
            listening_on=host,
            public_url=public_url,
            channel=None if notify is None else Channel(notify),
            notify_after=notify_after,
        )
        config = dataclasses.replace(config, plugin_snapshot=snapshot_of(config.catalogue))
        check_packs(config.packs, config.catalogue)
        common.run(server.serve(config, host, port, ready))
