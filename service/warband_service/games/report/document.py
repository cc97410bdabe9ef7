"""The report as a file: the pages' own drawings and styles, with no script and nothing to fetch."""

import functools
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from markupsafe import Markup

from warband_core.game.sentences import title_of
from warband_core.game.state.game import Game, Sight
from warband_core.game.story import Story
from warband_core.rules.interface.scene import Facts, Scene
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.games.play.endings import ending_of
from warband_service.games.play.tabletop import paired
from warband_service.games.report.views import Chronicle, cast_of
from warband_service.hosting.hosted import read_subject
from warband_service.store.contract import Stored
from warband_service.web.templating import STATIC, environment

MOST_BOARDS = 400
MOST_BOARD_BYTES = 3 * 2**20
_SHEETS = ("warband", "cards/cards", "game/board", "game/plan", "game/story", "report/report")


class Seal(NamedTuple):
    """What the host signed last, and with which key."""

    receipt: str
    key: str


class _Drawn(NamedTuple):
    boards: list[Scene]
    html: Markup


def report_of_stored(
    catalogue: Catalogue, stored: Stored, names: Mapping[str, str | None], viewer: str | None
) -> str:
    """A worker's job. `names` are those that the game's tournament keeps."""
    game = read_subject(stored, catalogue)
    assert isinstance(game, Game)
    seal = Seal(stored.checkpoint, stored.label.key)
    return battle_report(game, Story(game, names.get), game.sight(viewer), game.seq, seal)


def battle_report(game: Game, story: Story, sight: Sight, at: int, seal: Seal) -> str:
    chronicle = Chronicle(game, story, sight, at)
    drawn, thinned = _draw(chronicle)
    last, public = chronicle.scenes(chronicle.moves), game.sight(None)
    facts = [scene for scene in last if isinstance(scene, Facts)]
    page = environment().get_template("report/report.html")
    return page.render(
        policy=policy(),
        styles=_styles(),
        names=story.names,
        named=story.named,
        seats=game.setup.seats,
        rules=[title_of(rules.name) for rules in game.setup.rules],
        day=game.entries[0].at[:10],
        parent=game.setup.parent,
        chronicle=chronicle,
        boards={move: each.html for move, each in drawn.items()},
        thinned=thinned,
        cast=cast_of(board for move in sorted(drawn) for board in drawn[move].boards),
        facts=facts if len(facts) < len(last) else [],
        ending=ending_of(game, at),
        holds_secrets=any(
            each.seq <= at and sight.shows(each) and not public.shows(each)
            for each in game.log.openings.values()
        ),
        unreadable=game.unreadable,
        at=at,
        latest=game.seq,
        seal=seal,
    )


def _draw(chronicle: Chronicle) -> tuple[dict[int, _Drawn], bool]:
    """The boards that each move changed, and whether some had to be left out.

    The last is drawn first, and then ever closer ones, so that they are spread evenly wherever
    the room ends.
    """
    scenes: Any = environment().get_template("parts/scenes.html").module
    moves = [step.move for step in chronicle.steps]
    moves.sort(key=lambda move: (move != chronicle.moves, -(move & -move)))
    drawn, room = dict[int, _Drawn](), MOST_BOARD_BYTES
    for move in moves:
        if room <= 0 or len(drawn) == MOST_BOARDS:
            return drawn, True
        boards, before = chronicle.boards(move), chronicle.boards(move - 1)
        earlier, last = paired(boards, before), move == chronicle.moves
        changed = [
            scenes.scene(board, earlier.get(place), None)
            for place, board in enumerate(boards)
            if last or board != earlier.get(place)
        ]
        if html := Markup(" ".join("".join(changed).split())):
            drawn[move], room = _Drawn(boards, html), room - len(html.encode())
    return drawn, False


@functools.cache
def _styles() -> Markup:
    sheets = ((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in _SHEETS)
    return Markup("\n".join(sheets))


def policy() -> str:
    """The file carries it too, so that it holds wherever the file is opened."""
    digest = b64encode(sha256(_styles().encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; base-uri 'none'"
