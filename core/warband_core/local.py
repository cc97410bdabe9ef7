"""A game played in process, with no server."""

import functools
import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from warband_core.decoding import encode
from warband_core.drawing.svg.scenes import draw_svg
from warband_core.drawing.text.scenes import draw_text
from warband_core.errors import Malformed, PluginFailed, WarbandError, WrongMoment
from warband_core.game.actions import Accept, Decline, Redo, Request, Ruling, Undo, WentBack
from warband_core.game.commands import EraseTexts, TellStory, request_for
from warband_core.game.fork import fork_game
from warband_core.game.referee.entries import draft_entry
from warband_core.game.referee.fixed_chance import FixedChance
from warband_core.game.referee.offers import offers_for, waiting_for
from warband_core.game.referee.undo import default_target
from warband_core.game.setup import JUDGE, KIND, UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.story import Story
from warband_core.game.words import words_of
from warband_core.log.archive import Archive, read_archive, write_archive
from warband_core.log.entry import Notary, timestamp
from warband_core.log.keys import SigningKey
from warband_core.log.log import Log
from warband_core.log.report import AuditReport
from warband_core.rules.interface.answers import Offer
from warband_core.rules.interface.events import Result
from warband_core.rules.interface.messages import Action, Event
from warband_core.rules.interface.scene import Scene
from warband_core.rules.interface.view import View
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.content import own_packs
from warband_core.rules.packs.pack import PackSource
from warband_core.verify import intact_game, verify


class LocalGame:
    """A game played in this process, with a hosted game's referee and log, and a `judge`.

    Its key, dice and clock all follow from `seed`, so its signatures convince nobody else.
    `plugins` are modules, objects or paths of files, to load besides the installed ones.
    """

    _fixed = FixedChance()

    def __init__(
        self,
        rules: Sequence[str],
        sides: Sequence[Sequence[str]] = (("Ann",), ("Bo",)),
        *,
        options: Mapping[str, Any] | None = None,
        packs: Sequence[PackSource] = (),
        undo: UndoPolicy = "consent",
        plugins: Iterable[object] = (),
        seed: int = 0,
    ) -> None:
        self._notary = seeded_notary(seed)
        self._opened: Archive | None = None
        catalogue = _catalogue(plugins, rules)
        new = NewGame(rules, sides, options or {}, own_packs(packs, catalogue), undo, judge=True)
        self._game = start_game(new, f"local-{seed}", catalogue, self._notary)

    @classmethod
    def open(
        cls, archive: bytes | str | os.PathLike[str], *, plugins: Iterable[object] = ()
    ) -> "LocalGame":
        """A `.warband` file or its contents, to read. To play on from it, `fork` it."""
        files = read_archive(archive if isinstance(archive, bytes) else Path(archive).read_bytes())
        if Log(files.lines[:1]).header.kind != KIND:
            raise Malformed("not-a-game", "That is a tournament's archive; open one of a game.")
        local = cls.__new__(cls)
        local._notary, local._opened = seeded_notary(0), files
        local._game = intact_game(files, _catalogue(plugins, ()))
        return local

    def fork(
        self, at: int | None = None, *, viewer: str | None = None, seed: int = 1
    ) -> "LocalGame":
        """A new game from just after entry `at`. `viewer` must know every secret up to there."""
        parent, fork = self._game, type(self).__new__(type(self))
        fork._notary, fork._opened = seeded_notary(seed), None
        fork._game = fork_game(
            parent,
            parent.history.position(at),
            viewer,
            self._archive(None).checkpoint,
            f"local-{seed}-fork",
            fork._notary,
            Story(parent).sides(),
            judge=True,
        )
        return fork

    @property
    def seq(self) -> int:
        return self._game.seq

    @property
    def result(self) -> Result | None:
        return self._game.progress.result

    @property
    def waiting_for(self) -> list[str]:
        return waiting_for(self._game, self.seq)

    def view(self, viewer: str | None = None, at: int | None = None) -> View:
        """The game as a seat, or by default a spectator, knows it now or just after entry `at`."""
        return self._game.view(viewer, at)

    def offers(self, seat: str) -> list[Offer]:
        return offers_for(self._game, seat, self.seq)

    def act(
        self,
        seat: str,
        action: Action | Mapping[str, Any],
        *,
        narration: str | None = None,
        reason: str | None = None,
    ) -> list[Event]:
        """Take an action, and give the events that the seat sees. Raises `Illegal` if refused."""
        decoded = self._game.codec.action(encode(action))
        return self._append(Request(seat, decoded, None, reason, narration))

    def fix(self, *, dice: Sequence[int] = (), cards: Sequence[str] = ()) -> "LocalGame":
        """For a test: choose the next faces and the next cards, in order. Gives this game.

        Its audit will fail, as would that of any host who did so.
        """
        if isinstance(cards, str):
            raise Malformed("malformed", f"`cards` is a list of names, such as ['{cards}'].")
        self._fixed = FixedChance(dice, cards)
        return self

    def undo(self, by: str, to: int | None = None, *, reason: str | None = None) -> bool:
        """Go back, or ask to: False means that the other side has yet to `accept` entry `seq`."""
        target = default_target(self._game, by) if to is None else to
        return isinstance(self._append(Request(by, Undo(target), reason=reason))[0], WentBack)

    def redo(self, by: str) -> bool:
        return isinstance(self._append(Request(by, Redo()))[0], WentBack)

    def accept(self, by: str, request: int) -> None:
        self._append(Request(by, Accept("undo", request)))

    def decline(self, by: str, request: int) -> None:
        self._append(Request(by, Decline("undo", request)))

    def rule(self, reason: str, result: Result | None = None) -> None:
        """The judge's ruling: a note in the log, or with a `result` the end of the game."""
        self._append(Request(JUDGE, Ruling(result), reason=reason))

    def tell(self, by: str, text: str, about: int | None = None) -> None:
        """Add a passage to the story, at any time. `about` is the entry that it answers."""
        self._append(request_for(self._game, by, TellStory(text, about)))

    def erase(self, by: str, seq: int) -> None:
        """Erase an entry's free text, as its author or the `judge`."""
        self._append(request_for(self._game, by, EraseTexts(seq)))

    def story(self, viewer: str | None = None) -> list[str]:
        """A line of sentences for each entry."""
        story, sight = Story(self._game), self._game.sight(viewer)
        return [story.tell(sight, seq) for seq in range(self.seq + 1)]

    def scenes(self, viewer: str | None = None, at: int | None = None) -> list[Scene]:
        game = self._game
        return Story(game).scenes(game.sight(viewer), game.history.position(at))

    def archive(self, viewer: str | None = None) -> bytes:
        """The contents of a `.warband` file."""
        return write_archive(self._archive(viewer))

    def audit(self, viewer: str | None = None) -> AuditReport:
        return verify(self._archive(viewer), self._game.catalogue)

    def __str__(self) -> str:
        return draw_text(self.scenes())

    def _repr_svg_(self) -> str:
        return draw_svg(self.scenes())

    def _archive(self, viewer: str | None) -> Archive:
        if self._opened:
            return self._opened
        log = self._game.log
        checkpoint = log.checkpoint().signed_by(self._notary.key)
        return Archive.of(log, len(log.lines), self._game.openings(viewer), checkpoint)

    def _append(self, request: Request) -> list[Event]:
        if self._opened:
            raise WrongMoment("read-only", "An opened archive never changes; play on in a fork().")
        fixed = FixedChance(self._fixed.dice, self._fixed.cards)  # A refusal uses none of them.
        try:
            self._game.append(draft_entry(self._game, request, self._notary, fixed))
        except WarbandError as error:
            error.detail = Story(self._game).named(error.detail, words_of(error))
            raise
        self._fixed = fixed
        return list(self._game.events(self._game.sight(request.by), self.seq))


def seeded_notary(seed: int) -> Notary:
    random, seconds = Random(seed), itertools.count()
    return Notary(
        SigningKey("local", random.randbytes(32)),
        lambda: timestamp(datetime(2000, 1, 1, tzinfo=UTC) + timedelta(seconds=next(seconds))),
        random.randbytes,
    )


_installed = functools.cache(Catalogue.installed)
"""Scanning and hashing the installed plugins takes far longer than starting a game."""


def _catalogue(plugins: Iterable[object], wanted: Sequence[str]) -> Catalogue:
    given = list(plugins)
    if not given and not _installed().plugins.keys() >= set(wanted):
        _installed.cache_clear()  # It may have been installed since, from a notebook.
    installed = _installed()
    files = [Path(each) for each in given if isinstance(each, str | os.PathLike)]
    known = [plugin.hooks for plugin in installed.plugins.values()]
    objects = [e for e in given if not isinstance(e, str | os.PathLike) and e not in known]
    catalogue = installed.extended(files, objects)
    for broken in catalogue.broken[len(installed.broken) :]:
        if not broken.hook and broken.name in wanted and broken.name in catalogue.plugins:
            # Otherwise the game would quietly run the other one.
            raise PluginFailed(broken.name, f"did not load ({broken.why})", "plugin-missing")
    return catalogue
