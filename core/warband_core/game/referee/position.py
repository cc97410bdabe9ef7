"""One moment of a game as somebody knows it, and what may follow. It needs no log."""

import contextlib
from random import Random

from warband_core.errors import Illegal, WarbandError
from warband_core.game.actions import Concede, Roll
from warband_core.game.referee.chance import Chance, ImaginedChance
from warband_core.game.referee.dice import (
    allowed_meanwhile,
    decide_roll,
    dice_to_enter,
    part_in_roll,
    roll_offers,
    waits_for,
    yet_to_roll,
)
from warband_core.game.referee.reactions import Transition, with_reactions
from warband_core.game.state.game import Game, Sight, States
from warband_core.rules.calling.interrupts import open_question
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.answers import InHand, Offer, Proposal, illegal
from warband_core.rules.interface.events import Conceded
from warband_core.rules.interface.interrupts import GoOn
from warband_core.rules.interface.messages import Action, Events, Side, side_of, tag_of
from warband_core.rules.interface.view import Progress, Terms, View


class Position:
    """One moment of a game with its rules, to check and try actions without a log."""

    __slots__ = ("_progress", "_ruleset", "_states", "_terms", "view")

    def __init__(self, ruleset: Ruleset, terms: Terms, progress: Progress, states: States) -> None:
        self._ruleset = ruleset
        self._terms = terms
        self._progress = progress
        self._states = states
        self.view = View(terms, progress, states)

    @classmethod
    def of(cls, game: Game, sight: Sight, at: int) -> "Position":
        ruleset, terms = game.refereeing_rules()
        return cls(ruleset, terms, game.history.progresses[at], game.states(sight, at))

    def waiting_for(self) -> list[str]:
        progress = self._progress
        if progress.result:
            return []
        playing = [seat for seat in self._terms.seats if seat not in progress.conceded]
        if progress.rolls:
            return [seat for seat in playing if side_of(seat) in yet_to_roll(progress)]
        waited_for = self._ruleset.waiting_for(self.view)
        return [seat for seat in playing if seat in waited_for]

    def proposal(self) -> Proposal | None:
        """The open one, unless a roll or a question must come first."""
        if self._progress.result or self._progress.rolls or open_question(self.view):
            return None
        return self._ruleset.proposal(self.view)

    def proposed(self, seat: str) -> list[Offer]:
        """What core and the plugins offer, before any `check` has had its say."""
        progress = self._progress
        if seat not in self._terms.seats or seat in progress.conceded or progress.result:
            return []
        offers = roll_offers(progress, side_of(seat))
        if not progress.rolls or allowed_meanwhile(progress.rolls[0]):
            offers += self._ruleset.offers(self.view, seat)
        return offers

    def offers(self, seat: str) -> list[Offer]:
        return [offer for offer in self.proposed(seat) if self._is_legal(seat, offer)]

    def offers_and_hand(self, seat: str) -> tuple[list[Offer], list[InHand]]:
        """The hand is what the plugins keep in place, then the offers that one of them refuses.

        There is none without offers, nor while play waits for dice or cards.
        """
        legal, refused = list[Offer](), list[Offer]()
        for offer in self.proposed(seat):
            (legal if self._is_legal(seat, offer) else refused).append(offer)
        if not legal or self._progress.rolls:
            return legal, []
        ruleset, view = self._ruleset, self.view
        return legal, ruleset.hand(view, seat) + [
            InHand(each.steps, ruleset.check(view, seat, each.action, each.needs_narration, False))
            for each in refused
            if each.steps
        ]

    def check(self, seat: str, action: Action, narrated: bool, reasoned: bool) -> None:
        """Raise why `seat` may not do this."""
        progress = self._progress
        if progress.result:
            raise Illegal("C1", "The game is over (C1).", "game-over")
        if seat in progress.conceded:
            raise Illegal("C2", "You have conceded, and take no further part (C2).")
        if type(action) is Roll:
            part_in_roll(progress, side_of(seat), action)
        elif type(action) is not Concede:
            if progress.rolls and tag_of(type(action)) not in allowed_meanwhile(progress.rolls[0]):
                raise waits_for(progress.rolls[0])
            if refusal := self._ruleset.check(self.view, seat, action, narrated, reasoned):
                raise illegal(refusal)

    def play(self, seat: str, action: Action, chance: Chance) -> Transition:
        """All that a checked action leads to."""
        caused: Events
        if type(action) is Concede:
            caused = [Conceded(seat)]
        elif type(action) is Roll:
            caused = decide_roll(self._progress, side_of(seat), action, chance)
        else:
            caused = self._ruleset.decide(self.view, seat, action)
        return with_reactions(
            self._ruleset, self._terms, self._progress, self._states, caused, chance
        )

    def after(self, seat: str, action: Action, random: Random) -> "Position":
        """The position that an offered action would give, with imagined dice and cards."""
        transition = self.play(seat, action, ImaginedChance(random))
        return Position(self._ruleset, self._terms, transition.progress, transition.states)

    def guessed(self, random: Random) -> "Position":
        if not (guesses := self._ruleset.guess(self.view, random)):
            return self
        states = self._ruleset.evolve(self._states, guesses)
        return Position(self._ruleset, self._terms, self._progress, states)

    def dice_to_enter(self) -> tuple[int, int]:
        """How many physical dice play waits for from a side, if any, and their number of faces."""
        return dice_to_enter(self._progress)

    def worth(self, side: Side) -> float:
        """A held action counts as if it went on, or a bot would see no use in taking it."""
        if asked := open_question(self.view):
            with contextlib.suppress(WarbandError):
                return self.after(asked.seat, GoOn(), Random(0)).worth(side)
        return self._ruleset.appraise(self.view, side)

    def _is_legal(self, seat: str, offer: Offer) -> bool:
        try:
            self.check(seat, offer.action, offer.needs_narration, False)
        except Illegal:
            return False
        return True
