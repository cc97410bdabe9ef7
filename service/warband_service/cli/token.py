"""`warband token`"""

from pathlib import Path

import click

from warband_service.cli import common


@click.command()
@click.argument("log")
@click.argument("holder")
@common.data_option
@common.key_file_option
@common.json_option
def token(log: str, holder: str, data: Path, key_file: Path | None, as_json: bool) -> None:
    """Issue a lost token again, also while the service runs.

    LOG is a game's id, and HOLDER a seat (a1, b1, …) or judge. The old token ends at once, and
    the log records that the host replaced it.
    """
    from warband_service.hosting.host import DATABASE_FILE, Settings, open_host
    from warband_service.hosting.tokens import Caller

    if not (data / DATABASE_FILE).exists():
        raise common.Unusable(f"{data} holds no Warband database. Name the folder with --data.")
    holder = holder.lower()

    async def replace() -> dict[str, object]:
        async with open_host(Settings(data, common.load_catalogue(()), key_file)) as host:
            written = await host.games.replace_token(Caller(), log, holder, as_host=True)
            return {"token": written.tokens[holder], "seq": written.seq, "receipt": written.receipt}

    with common.plain_errors():
        answer = common.run(replace())
    if as_json:
        common.print_json(answer)
    else:
        click.echo(answer["token"])
