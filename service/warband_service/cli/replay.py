"""`warband replay`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from warband_service.cli import common
from warband_service.cli.verify import standing_in_words

if TYPE_CHECKING:
    from warband_core.game.state.game import Game
    from warband_core.log.archive import Archive
    from warband_core.tournament.tournament import Tournament
    from warband_core.wording import Namer

_Told = Sequence[tuple[int, str, bool]]
"""Each entry's position and sentences, and whether it is undone."""


@click.command()
@click.argument("archive", type=common.FILE)
@click.option("--at", type=click.IntRange(0), metavar="SEQ", help="Stop just after this entry.")
@click.option("--game", "game_id", metavar="ID", help="Replay this game of a tournament.")
@click.option(
    "--html",
    "report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Write the game's battle report to this file: one page that needs no network.",
)
@common.plugin_option
@common.json_option
def replay(
    archive: Path,
    at: int | None,
    game_id: str | None,
    report: Path | None,
    plugin_files: Sequence[Path],
    as_json: bool,
) -> None:
    """Tell a game and draw its board, or a tournament with its standings, offline."""
    from warband_core.errors import DamagedLog
    from warband_core.log.evidence import read_evidence
    from warband_core.log.log import Log
    from warband_core.tournament.setup import KIND
    from warband_core.verify import intact_game, intact_tournament

    if report and as_json:
        raise common.Unusable("Give --html or --json, not both.")
    with common.plain_errors():
        if report and report.exists() and report.samefile(archive):
            raise common.Unusable("That would write over the archive. Give --html another name.")
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        files = read_evidence(archive.read_bytes()).archive
        try:
            is_tournament = Log(files.lines[:1]).header.kind == KIND
        except DamagedLog:
            is_tournament = False  # Reading it as a game says what is wrong.
        names = None
        if is_tournament:
            tournament = intact_tournament(files, catalogue)
            if game_id is None:
                if report:
                    fix = "Choose it with --game; replay without --html for the ids"
                    raise common.Unusable(f"A battle report is of one game. {fix}.")
                return _replay_tournament(tournament, at, as_json)
            game, names = _game_of(tournament, files, game_id), tournament.name_of
            files = files.games[game_id]
        else:
            game = intact_game(files, catalogue)
            if game_id not in (None, game.log.id):
                raise common.Unusable("This archive holds one game, with another id. Drop --game.")
        if report:
            return _write_report(game, names, at, files, report)
        return _replay_game(game, names, at, as_json)


def _write_report(
    game: "Game", names: "Namer | None", at: int | None, files: "Archive", out: Path
) -> None:
    from warband_core.game.state.game import ALL_SEEING
    from warband_core.game.story import Story
    from warband_service.games.report.document import Seal, battle_report

    story, seal = Story(game, names), Seal(files.checkpoint, files.key)
    html = battle_report(game, story, ALL_SEEING, game.history.position(at), seal)
    out.write_bytes(html.encode())
    click.echo(f"Wrote the battle report to {out}. Open it in a browser.")


def _game_of(tournament: "Tournament", files: "Archive", game_id: str) -> "Game":
    from warband_core.log.keys import VerifierKey
    from warband_core.verify import intact_game

    if game_id not in tournament.state.games():
        raise common.Unusable("This tournament has no such game. Replay it without --game for ids.")
    if part := files.games.get(game_id):
        game = intact_game(part, tournament.catalogue, VerifierKey.parse(files.key))
        if game.log.id == game_id:
            return game
    raise common.Unusable("The archive is damaged: that game is missing. Export it again.")


def _replay_game(game: "Game", names: "Namer | None", at: int | None, as_json: bool) -> None:
    from warband_core.drawing.text.scenes import draw_text
    from warband_core.errors import PluginFailed
    from warband_core.game.state.game import ALL_SEEING
    from warband_core.game.story import Story

    story, at = Story(game, names), game.history.position(at)
    undone = game.history.undone(range(at + 1), at)
    # Whoever holds the file may see every opening in it.
    told = [(seq, story.tell(ALL_SEEING, seq), seq in undone) for seq in range(at + 1)]
    try:
        state = story.with_words(game.named_states(ALL_SEEING, at))
        board = draw_text(story.scenes(ALL_SEEING, at))
    except PluginFailed as failure:
        if as_json:
            click.echo(common.printable(f"Warning: there is no state. {failure}"), err=True)
        state, board = {}, f"The board cannot be drawn. {failure}"
    if as_json:
        return _print_json(
            game.log.id, told, result=game.history.progresses[at].result, state=state
        )
    return _print_story(told, board)


def _replay_tournament(whole: "Tournament", at: int | None, as_json: bool) -> None:
    from warband_core.errors import PluginFailed
    from warband_core.tournament.audit.entries import ranks
    from warband_core.tournament.story.entries import tell
    from warband_core.tournament.tournament import Tournament

    if at is not None and at > whole.seq:
        raise common.Unusable(f"There is no entry {at}; the log ends at {whole.seq}.")
    t = whole if at is None else Tournament(whole.log, whole.catalogue, at)
    told = [(seq, tell(t, seq), False) for seq in range(t.seq + 1)]
    try:
        standings = ranks(t)
    except PluginFailed as failure:
        click.echo(common.printable(f"Warning: there are no standings. {failure}"), err=True)
        standings = []
    except (LookupError, ValueError):
        why = "a result names somebody who is not there. `warband verify` says where"
        raise common.Unusable(f"The archive is damaged: {why}.") from None
    games, lines = [], []
    for name, (round_, table) in t.state.games().items():
        players, place = table.players, {"round": round_.number, "table": table.number}
        withdrawn = t.state.table_of_game(name, round_.number, table.number) is None
        games.append({"game": name, **place, "players": players, "withdrawn": withdrawn})
        who = " against ".join(" & ".join(t.name_of(p) or p for p in side) for side in table.sides)
        where = t.table_name(round_.number, table.number, t.seq) + " (withdrawn)" * withdrawn
        lines.append(f"{name} {where}: {who}")
    if as_json:
        return _print_json(t.log.id, told, games=games, standings=standings)
    parts = {"Games, for --game": lines, "Standings": list(map(standing_in_words, standings))}
    blocks = [[f"{title}:", *map(_one_line, rows)] for title, rows in parts.items() if rows]
    return _print_story(told, "\n\n".join("\n  ".join(block) for block in blocks))


def _print_json(log_id: str, told: _Told, **rest: object) -> None:
    entries = [{"seq": seq, "text": text, "undone": gone} for seq, text, gone in told]
    common.print_json({"id": log_id, "seq": len(told) - 1, "entries": entries, **rest})


def _print_story(told: _Told, ending: str) -> None:
    lines = [f"{seq:>4}  {'(undone) ' * gone}{_one_line(text)}" for seq, text, gone in told]
    click.echo(common.printable("\n".join([*lines, "", ending])))


def _one_line(text: str) -> str:
    return " ".join(text.split())
