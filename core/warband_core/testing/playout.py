"""One game, held to the laws at every move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any

from warband_core.decoding import decode, encode
from warband_core.drawing.svg.scenes import draw_svg
from warband_core.drawing.text.scenes import draw_text
from warband_core.errors import Illegal, Malformed
from warband_core.game.actions import Concede, Redo, Request, Undo
from warband_core.game.audit.recheck import first_difference
from warband_core.game.referee.chance import ImaginedChance, host_chance, is_proof
from warband_core.game.referee.entries import draft_entry
from warband_core.game.referee.offers import offers_and_hand, waiting_for
from warband_core.game.referee.position import Position
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.codec import as_decided
from warband_core.game.state.game import ALL_SEEING, Game, Sight
from warband_core.game.story import Story
from warband_core.local import seeded_notary
from warband_core.rules.interface.answers import Offer, Step
from warband_core.rules.interface.events import Rolled
from warband_core.rules.interface.interrupts import WITH_AN_ACTION
from warband_core.rules.interface.messages import SIDES, Event, tag_of, unwrapped
from warband_core.rules.packs.pack import Pack
from warband_core.testing.faults import Law, Move, PluginFault
from warband_core.testing.holds import hold_fault
from warband_core.testing.spy import Spy

_OFFERS_PLAYED = 8
"""At each move, besides the one that is taken. All are checked."""
_NAME_WHO_IS_DUE = (
    "Who is waited for is worked out from the public view, which has no hands or other secrets.\n"
    "Answer the hook `waiting_for` with the seats that are due, from what everybody knows."
)


@dataclass(frozen=True, slots=True)
class PlayoutConfig:
    """The rules, seats and seed of one trial game."""

    rules: Sequence[str]
    sides: Sequence[Sequence[str]]
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    packs: Sequence[Pack] = ()

    def __str__(self) -> str:
        seats = " against ".join(str(len(side)) for side in self.sides)
        return f"rules {', '.join(self.rules)}; {seats}; seed {self.seed}"


class Playout:
    """A trial game, in which every step is held to the laws of all plugins."""

    def __init__(self, spy: Spy, setting: PlayoutConfig) -> None:
        self.spy, self.setting = spy, setting
        self.moves: list[Move] = []
        self.moves_by_seq = [0]
        self._notary = seeded_notary(setting.seed)
        self._offers: dict[str, list[Offer]] = {}
        self._kept: list[tuple[Any, bytes]] = []

    def start(self) -> None:
        setting = self.setting
        new = NewGame(setting.rules, setting.sides, setting.options, setting.packs, "free")
        self.game = start_game(new, f"local-{setting.seed}", self.spy.catalogue, self._notary)
        for kind, state in self.game.rules()[0].first_states.items():
            if state != kind():
                raise self._mutated(state)
        setup, (ruleset, terms) = self.game.setup, self.game.rules()
        self.spy.leaks.note(setting.seed, setup.seats, as_decided(self.game.entries[0]))
        for plugin in ruleset.plugins:
            for role in ("options", "content"):
                if kind := getattr(plugin.manifest, role):
                    held = getattr(terms, role)[kind]
                    if held != decode(getattr(setup, role).get(plugin.name, b"{}"), kind, role):
                        raise self._mutated(held)

    def fault(self, law: Law, fault: str, cause: str = "") -> PluginFault:
        return PluginFault(self.spy.name, law, fault, cause)

    def position(self, seat: str | None) -> Position:
        return Position.of(self.game, self.game.sight(seat), self.game.seq)

    def look(self, drawn: bool) -> dict[str, list[Offer]]:
        """Hold the present position to the laws, and give each seat's offers."""
        self._keep()
        for sight in self._sights():
            self._show(sight, drawn)
        self._offers = {seat: self._checked_offers(seat) for seat in self.game.setup.seats}
        for seat, offers in self._offers.items():
            if drawn and offers:
                self._check_hand(seat, offers)
        self._check_kept()
        if not self.game.progress.result:
            waiting = waiting_for(self.game, self.game.seq)
            if not waiting and (willing := [s for s, offers in self._offers.items() if offers]):
                fault = f"waits for nobody, though it makes offers to {', '.join(willing)}"
                raise self.fault("stuck", fault, _NAME_WHO_IS_DUE)
            if not waiting:
                raise self.fault("stuck", "leaves a game that has no result and waits for nobody")
            for seat in waiting:
                if not self._offers[seat]:
                    raise self.fault("stuck", f"leaves {seat} waited for, with no offer")
        return self._offers

    def try_others(self, random: Random) -> None:
        """Play some offers that the game will not take, one of each kind first, and concede."""
        moves = [Move(s, o.action, o.needs_narration) for s, os in self._offers.items() for o in os]
        random.shuffle(moves)
        kinds = list({type(move.action): move for move in moves}.values())
        conceding = [Move(move.seat, Concede()) for move in moves[:1]]
        everything = Position.of(self.game, ALL_SEEING, self.game.seq)
        leaks = self.spy.leaks
        shown = self._shown() if leaks.has_met_any else None
        for move in (kinds + moves)[: max(_OFFERS_PLAYED, len(kinds))] + conceding:
            self.moves.append(move)
            events = everything.play(move.seat, move.action, ImaginedChance(random)).events
            self._check_kept()
            leaks.note(self.setting.seed, self.game.setup.seats, events)
            self.moves.pop()
        if shown:
            self._check_shown(shown)

    def take(self, move: Move) -> None:
        self.moves.append(move)
        self._append(Request(move.seat, move.action, narration="So." if move.narrated else None))

    def take_checked(self, move: Move, undone: bool) -> None:
        """After `look`."""
        game, before = self.game, self.game.seq
        self.moves.append(move)
        everything = Position.of(game, ALL_SEEING, before)
        request, key = Request(move.seat, move.action), self._notary.key
        chances = (host_chance(game, request, key, "") for _ in range(2))
        once, twice = (everything.play(move.seat, move.action, chance) for chance in chances)
        self._check_kept()
        fault = "gave other events for the same action"
        self._same("random-outcome", fault, once.events, twice.events)
        self.spy.chance.check(everything, move, once)
        rolled = Rolled in map(type, once.events)
        self.take(self.moves.pop())
        if not rolled:  # Its proof commits to another share than the log's.
            given = [event for event in unwrapped(once.events) if not is_proof(event)]
            logged = [event for event in game.events(ALL_SEEING, game.seq) if not is_proof(event)]
            written = [_read_back(event) for event in given]
            self._same("encoding", "gave an event that a log does not give back", given, written)
            self._same("random-outcome", fault, given, logged)
            fault = "folds an entry to another state from the log than event by event"
            folded = game.states(ALL_SEEING, game.seq)
            self._same("fold", fault, [*once.states.values()], [*folded.values()])
        if wrong := hold_fault(game):
            raise self.fault("interrupt", wrong)
        self.spy.seen |= {type(move.action), *map(type, game.events(ALL_SEEING, game.seq))}
        self._check_kept()
        if undone and not game.progress.result:
            # Sentences are about the latest entry, which will be the redo.
            for sight in self._sights():
                self._show(sight, drawn=False)
            self._append(Request(move.seat, Undo(before)))
            for seat, offers in self._offers.items():
                fault = "makes other offers after an undo; keep all that it knows in its state"
                self._same("undo", fault, offers, self.position(seat).offers(seat))
            self._check_kept()
            self._append(Request(move.seat, Redo()))

    def check_replay(self) -> None:
        """A replay folds long runs of events, where play folded them entry by entry."""
        game, again = self.game, Game(self.game.log, self.spy.catalogue)
        for sight in self._sights():
            live, replayed = (g.states(sight, g.seq).values() for g in (game, again))
            self._same("fold", "replays to another state than play had", [*live], [*replayed])

    def _append(self, request: Request) -> None:
        self.game.append(draft_entry(self.game, request, self._notary))
        self.moves_by_seq.append(len(self.moves))

    def _sights(self) -> list[Sight]:
        """Each that differs from the others. After the result, everybody's is all-seeing."""
        game = self.game
        sights = [*dict.fromkeys(map(game.sight, (None, *game.setup.seats)))]
        return [*sights, ALL_SEEING] if self.spy.leaks.has_met_any else sights

    def _shown(self) -> dict[str | None, list[Any]]:
        """What each viewer is shown now, which no action that was only tried may change."""
        game, story, ruleset = self.game, Story(self.game), self.game.rules()[0]
        shown: dict[str | None, list[Any]] = {}
        for viewer in (None, *game.setup.seats):
            sight, view = game.sight(viewer), game.view(viewer)
            shown[viewer] = [story.tell(sight, game.seq), *story.scenes(sight, game.seq)]
            shown[viewer] += [ruleset.score(view), *ruleset.announce(view)]
            if viewer and self._offers[viewer]:
                shown[viewer] += [ruleset.prompt(view, viewer), *ruleset.hand(view, viewer)]
                shown[viewer] += self.position(viewer).offers(viewer)
        return shown

    def _check_shown(self, before: Mapping[str | None, list[Any]]) -> None:
        for viewer, now in self._shown().items():
            fault = f"shows {viewer or 'a spectator'} something that is not in their own view"
            self._same("leak", f"{fault}; keep secrets only in its state", before[viewer], now)

    def _show(self, sight: Sight, drawn: bool) -> None:
        game, ruleset = self.game, self.game.rules()[0]
        view = game.view_by(sight, game.seq)
        for event in game.events(sight, game.seq) if game.history.is_play(game.seq) else ():
            sentence = ruleset.describe(
                view, event, lambda: game.view_by(sight, max(0, game.seq - 1))
            )
            if sentence is None and type(event) in self.spy.manifest.events:
                fault = f"has no sentence for '{tag_of(type(event))}'"
                raise self.fault("sentence", f'{fault}; answer `describe`, with "" for silence')
        scenes = Story(game).scenes(sight, game.seq)
        if drawn:
            draw_svg(scenes)
            draw_text(scenes)
            ruleset.score(view)
            ruleset.announce(view)
            Position.of(game, sight, game.seq).guessed(Random(0))
            if view.result:
                ruleset.explain(view, view.result)
            for side in SIDES:
                ruleset.appraise(view, side)
                if game.progress.result:
                    ruleset.traits(view, side)

    def _check_hand(self, seat: str, offers: list[Offer]) -> None:
        game, latest = self.game, self.spy.latest
        game.rules()[0].prompt(game.view(seat), seat)
        for offer in offers[:1]:
            game.rules()[0].preview(game.view(seat), seat, offer.action)
        latest.clear()
        _, hand = offers_and_hand(game, seat, game.seq)
        ways = [_way(offer.steps) for offer in offers]
        ways += [_way(held.steps) for held in hand if held.refusal]
        for held in chain(*latest.get("hand", ())):
            way = _way(held.steps)
            if all(each[: len(way)] != way for each in ways):
                fault = f"holds “{held.steps[-1].label}” for {seat} with no offer and no refusal"
                raise self.fault("sentence", f"{fault}; say in `hand` why it cannot be chosen")

    def _checked_offers(self, seat: str) -> list[Offer]:
        position, latest = self.position(seat), self.spy.latest
        latest.clear()
        proposed, legal = position.proposed(seat), []
        own = {id(offer.action) for offers in latest.get("offers", ()) for offer in offers}
        own |= {id(offer.action) for asked in latest.get("question", ()) for offer in asked.answers}
        fault = "makes other offers when it is asked again"
        self._same("random-outcome", fault, proposed, position.proposed(seat))
        for offer in proposed:
            latest.clear()
            try:
                position.check(seat, offer.action, offer.needs_narration, False)
                if id(offer.action) in own:
                    self.game.codec.action(encode(offer.action))
                legal.append(offer)
            except (Illegal, Malformed) as refusal:
                if id(offer.action) in own and (
                    "check" in latest or isinstance(refusal, Malformed)
                ):
                    by = "its own `check`" if "check" in latest else "the action's own type"
                    fault = f"offers {seat} “{offer.label}”, which {by} refuses"
                    cause = f"{Move(seat, offer.action)}\n{refusal}"
                    raise self.fault("illegal-offer", fault, cause) from None
        return legal

    def _same(self, law: Law, fault: str, these: Sequence[Any], those: Sequence[Any]) -> None:
        if (index := first_difference(these, those)) is not None:
            first, then = (f"{each[index:][:1]!r:.400}" for each in (list(these), list(those)))
            raise self.fault(law, fault, f"First: {first}\nThen:  {then}")

    def _keep(self) -> None:
        game, terms = self.game, self.game.rules()[1]
        sights = {ALL_SEEING, *self._sights()}
        values = [state for sight in sights for state in game.states(sight, game.seq).values()]
        values += [*terms.options.values(), *terms.content.values()]
        try:
            self._kept = [(value, encode(value)) for value in {id(v): v for v in values}.values()]
        except TypeError as error:
            raise self.fault("encoding", "has a state that is not JSON", str(error)) from None

    def _check_kept(self) -> None:
        for value, was in self._kept:
            if encode(value) != was:
                raise self._mutated(value)

    def _mutated(self, value: object) -> PluginFault:
        fault = f"mutated a {type(value).__name__} that it was given; make a changed copy instead"
        return self.fault("mutated-state", fault, f"It is now {value!r:.400}")


def _read_back(event: Event) -> Event:
    """Only a game's codec reads an action within an event, and `logged` has been through it."""
    if isinstance(event, WITH_AN_ACTION):
        return event
    return decode(encode(event), type(event), "An event")


def _way(steps: Sequence[Step]) -> list[tuple[str, str | None]]:
    """What pages tell steps apart by."""
    return [(step.label, step.piece) for step in steps]
