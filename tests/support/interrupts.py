"""The example Riposte, and a toy house rule that asks Bo about every card that is played."""

from tests.plugins.warband.battle import house
from tests.support.outside import ROOT
from warband_core import Answer, Event, Manifest, Offer, Question
from warband_rules.warband import Play

RIPOSTE = ROOT / "docs/authors/examples/riposte/riposte.py"


class Reply(Answer, tag="asking.reply"):
    number: int = 0


class Noted(Event, tag="asking.noted"):
    number: int


def asking(*caused, **hooks):
    """His `Reply` gives the events `caused`. Any hook may be replaced."""
    manifest = Manifest(name="asking", requires=["warband"], actions=[Reply], events=[Noted])
    usual = {
        "manifest": lambda: manifest,
        "interrupt": lambda action: "b1" if isinstance(action, Play) else None,
        "question": lambda: Question("En garde, {b1}!", [Offer("Reply", Reply())]),
        "decide": lambda action: list(caused) if isinstance(action, Reply) else None,
        "describe": lambda event: f"Noted {event.number}." if isinstance(event, Noted) else None,
    }
    return house("asking", **usual | hooks)
