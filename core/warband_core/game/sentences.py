"""Core's own events in words, where no plugin describes them."""

from typing import Any

from warband_core.game import actions
from warband_core.game.clock.terms import terms_in_words, time_in_words
from warband_core.game.state.codec import GameEntry
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.rules.interface import events
from warband_core.rules.interface.messages import other_side, tag_of
from warband_core.wording import listed


def moves_inherited(game: Game) -> int:
    last = min(game.setup.parent.inherited, game.seq) if game.setup.parent else 0
    return game.history.move_numbers(last)[-1]


def restore_in_words(backup: str) -> str:
    return f"The host restores a backup made at {backup}; whatever was entered after that is lost."


def title_of(name: str) -> str:
    """A plugin's name as players read it."""
    return name.replace("-", " ").title()


def outcome(result: events.Result, brief: bool = False) -> str:
    """Who won, and the score with the winner's first. `brief` omits one that decided nothing."""
    won = f"victory for {{{result.winner}}}" if result.winner else "a draw"
    if brief and result.reason == "time":
        return f"{won} on time"
    if brief and result.winner and not any(result.score.values()):
        return won
    first = result.winner or "a"
    return f"{won}, {result.score.get(first, 0)}–{result.score.get(other_side(first), 0)}"


def _cards(count: int) -> str:
    return f"{count} cards are" if count > 1 else f"{'a' if count else 'no'} card is"


def _cuts(game: Game, entry: GameEntry) -> bool:
    waiting = game.history.progresses[entry.seq - 1].rolls
    return bool(waiting) and isinstance(waiting[0], events.DrawWanted)


def core_sentence(game: Game, entry: GameEntry, event: Any) -> str:
    who = f"{{{entry.by}}}"
    match event:
        case events.Opened():
            rules = listed([title_of(rules.name) for rules in game.setup.rules])
            fork, move = game.setup.parent, moves_inherited(game)
            forked = f" Copied from game {fork.log} at move {move}." if fork else ""
            judged = ", with a judge" if game.setup.judge else ""
            timed = f" Clocks: {terms_in_words(game.setup.clock)}." if game.setup.clock else ""
            return f"{{a}} against {{b}}, playing {rules}{judged}.{timed}{forked}"
        case events.RoundBegan(number, leader):
            return f"Round {number} begins, led by {{{leader}}}."
        case events.Ended(result):
            if isinstance(entry.action, actions.Ruling):
                return f"{who} rules: {outcome(result, brief=True)}."
            if isinstance(entry.action, actions.Claim):
                return f"{who} claims the win on time."
            if isinstance(entry.action, actions.Accept):
                return f"{who} agrees. The game ends: {outcome(result, brief=True)}."
            reason = result.reason.replace("-", " ")
            return f"The game ends ({reason}): {outcome(result, brief=True)}."
        case events.Conceded(seat):
            return f"{{{seat}}} concedes."
        case events.RollWanted(purpose):
            return f"Both sides roll for {purpose}."
        case events.RollJoined(side) if _cuts(game, entry):
            return f"{{{side}}} cuts the cards."
        case events.RollJoined(side, _, faces):
            entered = listed([str(face) for face in faces])
            return f"{{{side}}} enters {entered}." if faces else f"{{{side}}} throws."
        case events.Rolled(purpose, rolled, source):
            each = [f"{{{s}}} {listed([str(f) for f in faces])}" for s, faces in rolled.items()]
            return f"The {'entered ' * (source == 'entered')}dice for {purpose}: {', '.join(each)}."
        case events.Thrown(purpose, side, faces):
            return f"{{{side}}} throws {listed([str(face) for face in faces])} for {purpose}."
        case events.Shuffled(deck, cards):
            return f"{_cards(len(cards)).capitalize()} shuffled into {deck}."
        case events.Dealt(deck, to, count):
            whither = {"everybody": "face up", "nobody": "face down"}.get(to, f"to {{{to}}}")
            return f"{_cards(count).capitalize()} dealt {whither} from {deck}."
        case events.Drawn(_, _, cards):
            return f"{'They are' if cards[1:] else 'It is'} {listed([*cards])}." if cards else ""
        case events.RoundFought() | events.RollCancelled():
            return ""
        case (
            events.ThrowWanted() | events.DrawWanted() | events.ChanceTaken() | events.ShareSpent()
        ):
            return ""
        case actions.WentBack(to, authority, crossed, redo):
            did = (
                f"{who} agrees, and the game goes"
                if authority == "consent"
                else f"{who} takes the game"
            )
            across = f", across {listed([f'a {kind}' for kind in crossed])}" if crossed else ""
            return f"{did} {'forward again' if redo else 'back'} to entry {to}{across}."
        case actions.UndoRequested(_, to, redo):
            return f"{who} asks to go {'forward again' if redo else 'back'} to entry {to}."
        case actions.EndingProposed(_, result):
            return f"{who} proposes to end the game: {outcome(result, brief=True)}."
        case actions.Declined(request):
            verb = "withdraws" if game.history.entries[request].by == entry.by else "declines"
            return f"{who} {verb} the request of entry {request}."
        case actions.ClockSet("extend", side, seconds):
            whom = f"{{{side}}}" if side else "each side"
            return f"{who} gives {whom} {time_in_words(seconds or 0)} more."
        case actions.ClockSet(do) if entry.by == HOST:
            return f"The round's clock {'starts' if do == 'start' else 'stops'}."
        case actions.ClockSet(do):
            return f"{who} {do}s the clocks."
        case actions.Told(about):
            return f"{who} tells{'' if about is None else f', about entry {about}'}:"
        case actions.Noted():
            return f"{who} makes a ruling."
        case actions.TokenReplaced(holder):
            whose = "their own token" if holder == entry.by else f"the token of {{{holder}}}"
            return f"{who} replaces {whose}."
        case actions.Restored(backup):
            return restore_in_words(backup)
        case actions.Erased(sealed):
            return f"{who} erases {len(sealed)} of the names and texts."
    return f"({tag_of(type(event))})"
