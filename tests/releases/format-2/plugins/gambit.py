"""A whole game: a shuffled deck, private hands and a d20, for one or two players a side."""

from collections.abc import Sequence
from pathlib import Path

from warband_core import (  # isort: skip
    SIDES, Action, Drawn, DrawWanted, Ended, Event, Explanation, Face, Facts, Manifest, Name, Offer,
    Opened, Refusal, Result, RoundBegan, Rulebook, Shuffled, Side, Stage, Step, Thrown, ThrowWanted,
    Value, View, hookimpl, side_of,
)  # fmt: skip

DECK, COPIES, HAND, ROUNDS = "the deck", 6, 3, 6
# By name: the least face that hits, what a hit scores, and what the enemy adds to their next die.
CARDS = {"Parry": (3, 1, -5), "Jab": (5, 2, 0), "Slash": (9, 4, 1), "Lunge": (13, 7, 3),
         "Gambit": (17, 14, 5)}  # fmt: skip
ENDINGS = {"points": f"All {ROUNDS} rounds were played, and the points were compared (G5)."}


class Play(Action, tag="gambit.play"):
    card: Name


class Played(Event, tag="gambit.played"):
    seat: str
    card: str


class Scored(Event, tag="gambit.scored"):
    side: Side
    points: int


class Table(Value):
    hands: dict[str, tuple[str, ...]] = {}  # Each viewer has only those that they saw drawn.
    played: tuple[Played, ...] = ()
    score: dict[Side, int] = {}


def due(game: View) -> str:
    lap, side = divmod(len(game.state(Table).played), 2)  # Sides take turns, as do team-mates.
    seats = [seat for seat in game.seats_of(SIDES[side]) if seat not in game.conceded]
    return seats[lap % len(seats)]


def bonus(before: Sequence[Played]) -> int:
    return CARDS[before[-1].card][2] if before else 0


class Rules:
    @hookimpl
    def check_setup(self, game: View) -> Refusal | None:
        crowded = any(len(game.seats_of(side)) > 2 for side in SIDES)
        return Refusal("G1", "Gambit is for one or two players a side") if crowded else None

    @hookimpl
    def waiting_for(self, game: View) -> list[str]:
        return [due(game)]  # Needed: the public view has no hands, and so no offers.

    @hookimpl
    def offers(self, game: View, seat: str) -> list[Offer]:
        table, offers = game.state(Table), []
        hand = table.hands.get(seat, ()) if seat == due(game) else ()
        for card in sorted(set(hand)):
            least, points, opening = CARDS[card]
            text = f"Your enemy's next die gets {opening:+}." if opening else ""
            numbers = ("Needs", f"{max(1, least - bonus(table.played))}+"), ("Scores", points)
            face = Face(card, "sword", text, numbers, f"{hand.count(card)} in hand")
            offers.append(Offer(f"Play {card}", Play(card), steps=(Step(card, face=face),)))
        return offers

    @hookimpl
    def check(self, game: View, seat: str, action: Action) -> Refusal | None:
        hand = game.state(Table).hands.get(seat, ())
        wrong = isinstance(action, Play) and (seat != due(game) or action.card not in hand)
        return Refusal("G2", "In your turn, play a card from your hand") if wrong else None

    @hookimpl
    def decide(self, seat: str, action: Action) -> list[Event] | None:
        throw = ThrowWanted("the attack", side_of(seat), size=20)
        return [Played(seat, action.card), throw] if isinstance(action, Play) else None

    @hookimpl
    def react(self, game: View, events: Sequence[Event]) -> list[Event] | None:
        played, points = game.state(Table).played, self.score(game)
        for event in events:
            if isinstance(event, Opened):
                deal = [DrawWanted(DECK, to=seat, count=HAND) for seat in game.seats]
                return [Shuffled(DECK, (*CARDS,) * COPIES), *deal, RoundBegan(1, "a")]
            if isinstance(event, Thrown) and event.purpose == "the attack":
                last, (least, worth, _) = played[-1], CARDS[played[-1].card]
                scored = worth if event.faces[0] + bonus(played[:-1]) >= least else 0
                return [Scored(event.side, scored), DrawWanted(DECK, to=last.seat)]
            if isinstance(event, Scored) and event.side == "b":
                if game.round < ROUNDS:
                    return [RoundBegan(game.round + 1, "a")]
                winner = None if points["a"] == points["b"] else max(SIDES, key=points.__getitem__)
                return [Ended(Result(winner, "points", points))]
        return None

    @hookimpl
    def score(self, game: View) -> dict[Side, int]:
        return {side: game.state(Table).score.get(side, 0) for side in SIDES}

    @hookimpl
    def appraise(self, game: View, side: Side) -> float:
        return 2 * self.score(game)[side] - sum(self.score(game).values())

    @hookimpl
    def describe(self, game: View, event: Event) -> str | None:
        if isinstance(event, Played):
            least, added = CARDS[event.card][0], bonus(game.state(Table).played[:-1])
            return f"{{{event.seat}}} plays {event.card}, which needs {least}+ on a d20{added:+}."
        if isinstance(event, Scored):
            return f"It hits, for {event.points}." if event.points else "It misses."
        return None

    @hookimpl
    def explain(self, result: Result) -> Explanation:
        return Explanation(ENDINGS.get(result.reason, ""), "points from hits")

    @hookimpl
    def scene(self, game: View) -> list[Facts]:
        hands = [(f"{{{s}}} holds", ", ".join(held)) for s, held in game.state(Table).hands.items()]
        return [Facts("Cards", (("In the deck", str(game.cards_left(DECK))), *hands))]


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="gambit", summary="Play a card from a hidden hand, and throw a d20 to hit.",
        goal=f"Score the most in {ROUNDS} rounds.", deployment=Stage(Rules(), [Play]),
        events=[Played, Scored], state=Table, rulebook=Rulebook.read(Path(__file__).parent),
    )  # fmt: skip


@hookimpl
def evolve(state: Table, events: Sequence[Event]) -> Table:
    hands = {seat: [*cards] for seat, cards in state.hands.items()}
    played, points = [*state.played], dict(state.score)
    for event in events:
        match event:
            case Drawn(deck, seat, cards) if deck == DECK:
                hands.setdefault(seat, []).extend(cards)
            case Played(seat, card):
                played.append(event)
                if card in hands.get(seat, ()):
                    hands[seat].remove(card)
            case Scored(side, scored):
                points[side] = points.get(side, 0) + scored
    return Table({seat: tuple(cards) for seat, cards in hands.items()}, tuple(played), points)
