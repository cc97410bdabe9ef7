"""`warband notify-test`"""

import click

from warband_service.cli import common

notify_option = common.setting(
    "--notify",
    metavar="ADDRESS",
    help="The channel for events' rounds, results and waiting turns, as an Apprise address.",
)


@click.command()
@notify_option
def notify_test(notify: str | None) -> None:
    """Send a test message to the channel for notifications."""
    from warband_service.hosting.channel import Channel, NotSent

    if notify is None:
        raise click.UsageError("Give the channel's address in WARBAND_NOTIFY, or with --notify.")
    with common.plain_errors():
        channel = Channel(notify)
    try:
        channel.send("Warband", "This is a test. Rounds, results and waiting turns can come here.")
    except NotSent as error:
        raise click.ClickException(error.detail) from None
    click.echo("The channel took the message. Look for it there.")
