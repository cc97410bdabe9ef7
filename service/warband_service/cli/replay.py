"""`warband replay`"""

from collections.abc import Sequence
from pathlib import Path

import click

from warband_service.cli import common


@click.command()
@click.argument("archive", type=common.FILE)
@click.option("--at", type=click.IntRange(0), metavar="SEQ", help="Stop just after this entry.")
@common.plugin_option
@common.json_option
def replay(archive: Path, at: int | None, plugin_files: Sequence[Path], as_json: bool) -> None:
    """Tell an archived game in sentences and draw its board, offline."""
    from warband_core.drawing.text import draw_text
    from warband_core.errors import PluginFailed
    from warband_core.game.game import ALL_SEEING
    from warband_core.game.story import Story
    from warband_core.log.archive import read_archive
    from warband_core.verify import intact_game

    with common.plain_errors():
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        game = intact_game(read_archive(archive.read_bytes()), catalogue)
        story, at = Story(game), game.history.position(at)
        undone = game.history.undone(0, at)
        # Whoever holds the file may see every opening in it.
        told = [(seq, story.tell(ALL_SEEING, seq), seq in undone) for seq in range(at + 1)]
        try:
            state, board = (
                game.named_states(ALL_SEEING, at),
                draw_text(story.scenes(ALL_SEEING, at)),
            )
        except PluginFailed as failure:
            if as_json:
                click.echo(common.printable(f"Warning: there is no state. {failure}"), err=True)
            state, board = {}, f"The board cannot be drawn. {failure}"
    if as_json:
        entries = [{"seq": seq, "text": text, "undone": gone} for seq, text, gone in told]
        result = game.history.progresses[at].result
        return common.print_json(
            {"id": game.log.id, "seq": at, "entries": entries, "result": result, "state": state}
        )
    lines = [f"{seq:>4}  {'(undone) ' * gone}{' '.join(text.split())}" for seq, text, gone in told]
    return click.echo(common.printable("\n".join([*lines, "", board])))
