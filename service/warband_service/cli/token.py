"""`warband token`"""

from urllib.parse import urlsplit

import click

from warband_service.cli import common


@click.command()
@click.argument("log")
@click.argument("holder")
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    envvar="WARBAND_PUBLIC_URL",
    show_envvar=True,
    help="Where its holder reaches the host.",
)
@common.store_options
@common.json_option
def token(log: str, holder: str, url: str, store: common.StoreFlags, as_json: bool) -> None:
    """Issue a lost link again, also while the service runs. Its token follows the #.

    LOG is a game's id, with HOLDER a seat (a1, b1, …) or judge; or a tournament's, with
    organiser, a player (p1, …) or a judge (j1, …). The old token ends at once, and the log
    records that the host replaced it.
    """
    from warband_core.log.entry import HOST
    from warband_service.hosting.addresses import is_own
    from warband_service.hosting.host import open_host
    from warband_service.hosting.hosted import Submission
    from warband_service.hosting.tokens import Caller

    holder = holder.lower()
    try:
        only_here = is_own(urlsplit(url).hostname or "")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--url") from None

    async def replace() -> dict[str, object]:
        async with open_host(store.config(), create=False) as host:
            hosted = await host.cache.get_any(log)
            submission = Submission(Caller(acting_as=HOST), hosted.replace_token(holder))
            _, seq, receipt, tokens, _ = await host.writer.write(hosted, submission)
            link = f"{url.rstrip('/')}/{hosted.kind}s/{log}/join#{tokens[holder]}"
            return {"link": link, "token": tokens[holder], "seq": seq, "receipt": receipt}

    with common.plain_errors():
        answer = common.run(replace())
    if as_json:
        common.print_json(answer)
    else:
        click.echo(answer["link"])
        if only_here:
            fix = "For a phone, change its start to the address that `warband serve` printed"
            click.echo(f"Warning: this link works only on this computer. {fix}.", err=True)
