"""A Unit that is struck at may give up an action to hit back first, or to parry."""

from msgspec.structs import replace

from warband_core import ActionChanged, Answer, Manifest, Offer, Question, hookimpl
from warband_rules.warband import ActionsLost, Play, PowerLost, State, title_of


class Riposte(Answer, tag="riposte.riposte"):
    """Take 2 POWER from the attacker, which weakens its strike."""


class Parry(Answer, tag="riposte.parry"):
    """Take the strike on ARMOUR instead."""


@hookimpl
def manifest():
    return Manifest(name="riposte", summary=__doc__, requires=["warband"], actions=[Riposte, Parry])


@hookimpl
def interrupt(game, action):
    if isinstance(action, Play) and action.aim == "power":
        target = game.state(State).units[action.target]
        return target.seat if target.actions else None
    return None


@hookimpl
def question(game):
    strike, units = game.interruption.action, game.state(State).units
    attacker, target = units[strike.unit], units[strike.target]
    answers = [Offer("Riposte", Riposte(), detail=f"For an action: {Riposte.__doc__}")]
    if target.armour:
        answers.append(Offer("Parry", Parry(), detail=f"For an action: {Parry.__doc__}"))
    text = f"{title_of(game, attacker)} is about to strike {title_of(game, target)}."
    return Question(text, answers, go_on="Take the blow")


@hookimpl
def decide(game, action):
    if not isinstance(action, Riposte | Parry):
        return None
    strike = game.interruption.action
    if isinstance(action, Parry):
        parried = replace(strike, aim="armour")
        return [ActionsLost(strike.target, 1, "Parry"), ActionChanged(parried)]
    wound = PowerLost(strike.unit, 2, "Riposte", by=strike.target)
    return [ActionsLost(strike.target, 1, "Riposte"), wound]
