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

    LOG is a game's id, with HOLDER a seat (a1, b1, …) or judge; or a tournament's, with
    organiser, a player (p1, …) or a judge (j1, …). The old token ends at once, and the log
    records that the host replaced it.
    """
    from warband_core.errors import NotFound
    from warband_core.tournament.actions import ReplaceToken
    from warband_service.hosting.host import DATABASE_FILE, Settings, open_host
    from warband_service.hosting.tokens import Caller

    if not (data / DATABASE_FILE).exists():
        raise common.Unusable(f"{data} holds no Warband database. Name the folder with --data.")
    holder = holder.lower()

    async def replace() -> dict[str, object]:
        async with open_host(Settings(data, common.load_catalogue(()), key_file)) as host:
            try:
                hosted = await host.tournaments.get(log)
            except NotFound:
                _, seq, receipt, tokens = await host.games.replace_token(
                    Caller(), log, holder, True
                )
            else:
                _, seq, receipt, tokens = await host.tournaments.write(
                    Caller(), hosted, lambda _: ReplaceToken(holder), as_host=True
                )
            return {"token": tokens[holder], "seq": seq, "receipt": receipt}

    with common.plain_errors():
        answer = common.run(replace())
    if as_json:
        common.print_json(answer)
    else:
        click.echo(answer["token"])
