"""A game in words and pictures, as one viewer may know it."""

import contextlib
import functools
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from warband_core.decoding import encode
from warband_core.errors import PluginFailed
from warband_core.game import actions
from warband_core.game.sentences import core_sentence
from warband_core.game.state.codec import GameEntry, Unread
from warband_core.game.state.game import Game, Sight
from warband_core.game.words import Words, all_words, as_written, has_placeholders, put_words
from warband_core.log.entry import Entry
from warband_core.log.log import Log
from warband_core.log.sealing import WORDS
from warband_core.rules.interface.interrupts import ActionCancelled, ActionReleased
from warband_core.rules.interface.messages import SIDES, side_of
from warband_core.rules.interface.scene import Scene
from warband_core.wording import NAME, Namer, listed, put_names

_MOST_SENTENCES_KEPT = 256
_SIDE_BEFORE_VERB = re.compile(r"\{([ab])\}(?= (?:[a-z]+ly |also |now |still )?[a-z]+s(?:n't)?\b)")


class Passage(NamedTuple):
    """What a person told: in a story entry, or as the narration of an action."""

    seq: int
    by: str
    name: str
    text: str | None
    """None once it is erased."""
    about: int | None
    """The entry that it answers. A narration is about its own."""

    @property
    def paragraphs(self) -> list[str]:
        """Each may still hold single line breaks."""
        return re.split(r"\n{2,}", self.text) if self.text else []


class Story:
    """Tells a game's entries in sentences, with its players' names."""

    def __init__(self, game: Game, tournament_names: Namer | None = None) -> None:
        """`tournament_names` gives the names that a tournament keeps, by player or judge."""
        self._game = game
        self._tournament_names = tournament_names or (lambda _: None)
        self._seat_names: dict[str, str] = {}

    @functools.cached_property
    def names(self) -> dict[str, str]:
        """What to call each seat, side and role. Most sentences of a battle need none."""
        setup = self._game.setup
        names = {"judge": "The judge", "host": "The host", "organiser": "The organiser"}
        for seat in setup.seats:
            names[seat] = self._seat_name(seat)
        for side in SIDES:
            names[side] = listed([names[seat] for seat in setup.seats if side_of(seat) == side])
        return names

    def _seat_name(self, seat: str) -> str:
        if seat not in self._seat_names:
            log, setup = self._game.log, self._game.setup
            players = setup.table.players if setup.table else {}
            name = log.text(setup.names.get(seat)) or self._tournament_names(players.get(seat, ""))
            self._seat_names[seat] = name or f"Player {players.get(seat, seat)}"
        return self._seat_names[seat]

    def sides(self) -> list[list[str]]:
        """The players' names, as a new game takes them."""
        seats = self._game.setup.seats
        return [[self.names[seat] for seat in seats if side_of(seat) == side] for side in SIDES]

    @functools.cached_property
    def _words(self) -> Words:
        return all_words(self._game.log)

    def named(self, text: str, unsealed: Words | None = None) -> str:
        """With names and words in place. `unsealed` are those of an action that was only tried."""
        if "{w" in text:
            words = {**self._words, **unsealed} if unsealed else self._words
            return put_words(text, words, self._named)
        return self._named(text)

    def with_words(self, value: Any) -> Any:
        """An action, events or states, for programs. Seats stay ids, as the rules have them."""
        return as_written(value, self._words) if has_placeholders(value) else value

    def _named(self, text: str) -> str:
        if "{" not in text:
            return text
        return put_names(_SIDE_BEFORE_VERB.sub(self._as_one, text), self._name_of)

    def _as_one(self, side: re.Match[str]) -> str:
        """A team is made singular, so that every verb fits, in any plugin's sentence."""
        is_team = sum(side_of(seat) == side[1] for seat in self._game.setup.seats) > 1
        return side[0] + "'s team" * is_team

    def _name_of(self, holder: str) -> str | None:
        if holder in self._game.setup.seats:
            return self._seat_name(holder)  # One entry's sentences seldom need them all.
        judge = f"Judge {holder}" if self._game.setup.is_judge(holder) else None
        return self.names.get(holder) or self._tournament_names(holder) or judge

    def passage(self, seq: int) -> Passage | None:
        entry = self._game.entries[seq]
        # A ruling's narration is the reason for its result.
        if not entry.narration or isinstance(entry.action, actions.Ruling):
            return None
        about = entry.action.about if isinstance(entry.action, actions.Tell) else seq
        name = self._name_of(entry.by) or entry.by
        return Passage(seq, entry.by, name, self._game.log.text(entry.narration), about)

    def tell(self, sight: Sight, seq: int) -> str:
        """An entry on one line, with all its free text."""
        told = self.named(self._happened(sight, seq))
        return told + quoted_texts(self._game.log, self._game.entries[seq])

    def sentences(self, sight: Sight, seq: int) -> str:
        """The same without its `passage`, which a page sets apart."""
        entry = self._game.entries[seq]
        if self.passage(seq):
            entry = msgspec.structs.replace(entry, narration=None)
        kept = self._game.sentences
        if (told := kept.get((sight, seq))) is None:
            if len(kept) >= _MOST_SENTENCES_KEPT:
                kept.clear()
            told = kept[sight, seq] = self._happened(sight, seq)
        return self.named(told) + quoted_texts(self._game.log, entry)

    def _happened(self, sight: Sight, seq: int) -> str:
        """With placeholders, since names and words can still be changed or erased."""
        game = self._game
        entry = game.history.entries[seq]
        happened = _in_telling_order(game.events(sight, seq))
        sentences = [self._sentence(sight, entry, event) for event in happened]
        told = " ".join(filter(None, sentences)) or f"{{{entry.actor}}} acts."
        if entry.for_seat:
            told = f"{{{entry.by}}} acts for {{{entry.for_seat}}}. {told}"
        return told

    def scenes(self, sight: Sight, at: int) -> list[Scene]:
        scenes = self._game.rules()[0].scene(self._game.view_by(sight, at))
        return [self.with_names(scene) for scene in scenes]

    def with_names(self, value: Any) -> Any:
        # Encoding it to look for a placeholder is much quicker than walking it.
        with contextlib.suppress(TypeError, ValueError):  # Such as for numpy's floats.
            written = encode(value).decode()
            if "{w" not in written and not NAME.search(written):
                return value
        return self._with_names(value)

    def _with_names(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.named(value)
        if isinstance(value, tuple | list):
            return tuple(map(self._with_names, value))
        if isinstance(value, msgspec.Struct):
            return type(value)(*map(self._with_names, msgspec.structs.astuple(value)))
        return value

    def _sentence(self, sight: Sight, entry: GameEntry, event: Any) -> str:
        game = self._game
        if isinstance(event, Unread):
            return f"({event.tag})"
        if not isinstance(event, actions.RecordEvent):
            try:
                sentence = game.rules()[0].describe(
                    game.view_by(sight, entry.seq),
                    event,
                    lambda: game.view_by(sight, max(0, entry.seq - 1)),
                )
            except PluginFailed:  # The log must stay readable when a plugin is gone or crashing.
                sentence = None
            if sentence is not None:
                return str(sentence)
        return core_sentence(game, entry, event)


def _in_telling_order(happened: Iterable[Any]) -> list[Any]:
    """A cancelled action is released after all reactions, but is told of where it is cancelled."""
    told: list[Any] = []
    cancelled_at = None
    for event in happened:
        if type(event) is ActionReleased and event.fate == "cancelled" and cancelled_at is not None:
            told.insert(cancelled_at, event)
            cancelled_at = None
        else:
            told.append(event)
        if type(event) is ActionCancelled:
            cancelled_at = len(told)
    return told


def quoted_texts(log: Log, entry: Entry[Any, Any]) -> str:
    """An entry's reason and narration, to follow its sentences."""
    if not (entry.reason or entry.narration):
        return ""
    return "".join(
        " Reason:" * (slot == "reason")
        + (f" “{' '.join(text.split())}”" if (text := log.text(seal)) else " (erased)")
        for slot, seal in entry.texts().items()
        if slot != WORDS
    )
