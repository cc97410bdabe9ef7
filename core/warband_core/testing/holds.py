"""The law of interrupts: what an answer does to a held action must mean something."""

from warband_core.game.state.game import ALL_SEEING, Game
from warband_core.rules.calling.interrupts import InterruptibleRuleset
from warband_core.rules.interface.holds import Holds, fold_holds
from warband_core.rules.interface.interrupts import ActionCancelled, ActionChanged, ActionReleased
from warband_core.rules.interface.view import beneath_hold


def hold_fault(game: Game) -> str | None:
    """What the latest entry, which is play, did wrong with a held action."""
    ruleset = game.rules()[0]
    if not isinstance(ruleset, InterruptibleRuleset):
        return None
    before = game.view_by(ALL_SEEING, game.seq - 1)
    holds, changed, dropped = before.state(Holds), None, False
    for event in game.events(ALL_SEEING, game.seq):
        if isinstance(event, ActionCancelled | ActionChanged) and not holds.stack:
            return f"gives {type(event).__name__} while no action is held"
        if isinstance(event, ActionChanged):
            changed = event.action
        elif isinstance(event, ActionReleased):
            dropped = event.fate != "taken"
            if (
                changed
                and (event.fate, len(holds.stack)) == ("lapsed", 1)
                and not ruleset.is_still_legal(beneath_hold(before), event.seat, changed)
            ):
                return "changes an action into one that the rules refuse, so that it lapses"
            changed = None
        holds = fold_holds(holds, [event])
    if dropped and not holds.stack and _is_as_before_the_hold(game):
        return (
            "cancels an action at no cost to anybody, so that it can be tried for ever; make "
            "somebody pay, as `return missed(game)` from warband_rules.warband does for a blow"
        )
    return None


def _is_as_before_the_hold(game: Game) -> bool:
    views = (game.view_by(ALL_SEEING, seq) for seq in game.history.standing(game.seq))
    now = next(views)
    return now == next(view for view in views if not view.interruption)
