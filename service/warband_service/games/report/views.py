"""What a battle report holds: the moves that stand, with what was told of each, and the cast."""

import contextlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from warband_core.errors import PluginFailed
from warband_core.game.actions import Accept
from warband_core.game.state.game import Game, Sight
from warband_core.game.story import Passage, Story
from warband_core.rules.interface.scene import Facts, Grid, Piece, Plan, Scene
from warband_service.games.play.moves import without_reason_id
from warband_service.games.story.fates import answers_undone, proposal_fate

MOST_MOVES = 2000
MOST_PASSAGES = 1000


class Told(NamedTuple):
    passage: Passage
    answers: str = ""
    """What it answers, unless that stands just above it."""
    fate: str = ""


class Step(NamedTuple):
    move: int
    seq: int
    round: int
    sentences: str
    told: list[Told]


class Chronicle:
    """A game up to entry `at`, as far as `sight` admits. A long one loses its middle."""

    def __init__(self, game: Game, story: Story, sight: Sight, at: int) -> None:
        self._game, self._story, self._sight, self._at = game, story, sight, at
        history = game.history
        self._standing = sorted(history.standing(at))
        self.moves = len(self._standing) - 1
        self.result = history.progresses[at].result
        self.taken_back = len(history.undone(range(at + 1), at))
        worded = sorted(
            seq
            for seq in (*self._standing, *history.told)
            if seq <= at and (seal := game.entries[seq].narration)
            if seal.sealed in game.log.openings
        )
        stand = set(self._standing)
        kept = [seq for seq in worded if not answers_undone(game, seq, stand)]
        self.passages_taken_back, worded = len(worded) - len(kept), kept
        rounds = (history.progresses[seq].round for seq in self._standing)
        self.setting_up = next((max(0, move - 1) for move, begun in enumerate(rounds) if begun), 0)
        """How many moves came before the one that began a round."""
        self.passages_left_out = max(0, len(worded) - MOST_PASSAGES)
        self._told = self._by_move(filter(None, map(story.passage, _ends(worded, MOST_PASSAGES))))
        self.prologue, self.epilogue = self._told.pop(0, []), self._told.pop(self.moves + 1, [])
        for move in range(1, self.setting_up + 1):
            self.prologue += self._told.pop(move, [])
        shown = {*_ends(range(1, self.moves + 1), MOST_MOVES), *self._told}
        self.steps = [self._step(move) for move in sorted(shown)]

    def _step(self, move: int) -> Step:
        seq, progresses = self._standing[move], self._game.history.progresses
        told = without_reason_id(self._story.sentences(self._sight, seq), progresses[seq].result)
        if isinstance(accept := self._game.entries[seq].action, Accept):
            told = f"{self._story.sentences(self._sight, accept.request)} {told}"
        in_round = progresses[self._standing[move - 1]].round or progresses[seq].round
        return Step(move, seq, in_round, told, self._told.get(move, []))

    def _by_move(self, passages: Iterable[Passage]) -> dict[int, list[Told]]:
        """Each goes with what it is about, however much later it was told."""
        places = {seq: move for move, seq in enumerate(self._standing)}
        by_move: dict[int, list[Told]] = {}
        for passage in passages:
            seq, about = passage.seq, passage.about
            move = places.get(seq if about is None else about)
            if move is None:
                move = bisect_right(self._standing, seq) - 1
                move += bool(self.result) and move == self.moves
                if move <= self.setting_up:
                    move = 0  # The scene opens the story, however many had mustered by then.
            places.setdefault(seq, move)
            there = by_move.setdefault(move, [])
            plain = about in (None, *self._standing[move : move + 1])
            follows = bool(there) and there[-1].passage.seq == about
            answers = "" if plain or follows else self._answers(about or 0)
            there.append(Told(passage, answers, proposal_fate(self._game, seq, self._standing)))
        return by_move

    def _answers(self, about: int) -> str:
        history = self._game.history
        if history.is_aside(about) and (told := self._story.passage(about)):
            return f"To {told.name}"
        return self._story.sentences(self._sight, about)

    def scenes(self, move: int) -> list[Scene]:
        with contextlib.suppress(PluginFailed):  # The moves can still be read.
            return self._story.scenes(self._sight, self._standing[move])
        return []

    def boards(self, move: int) -> list[Scene]:
        """A game with no board has its facts for one."""
        scenes = self.scenes(move)
        return [scene for scene in scenes if not isinstance(scene, Facts)] or scenes


def _ends(items: Sequence[int], most: int) -> Sequence[int]:
    return items if len(items) <= most else [*items[: most // 2], *items[-(most // 2) :]]


def cast_of(boards: Iterable[Scene]) -> list[Piece]:
    """Every piece that stands on any of these, as it first did; or else a table's figures."""
    pieces: dict[str, Piece] = {}
    figures: dict[Piece, None] = {}
    for board in boards:
        if isinstance(board, Grid):
            pieces |= {piece.id: piece for piece in _pieces(board) if piece.id not in pieces}
        elif isinstance(board, Plan):
            named = (each for each in board.shapes if each.role == "figure" and each.label)
            figures |= dict.fromkeys(Piece(each.label, each.side, each.label) for each in named)
    return list(pieces.values() or figures)


def _pieces(grid: Grid) -> Iterator[Piece]:
    for pieces in (*(cell.pieces for cell in grid.cells), *(group for _, group in grid.beside)):
        yield from pieces
