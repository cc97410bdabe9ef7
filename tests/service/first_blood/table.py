"""Hosted First Blood games at known moments."""

from tests.support.client import HostedGame

REPORTED, BRIDGED = ["first-blood"], ["first-blood", "warband"]
ANNS = ["ogre", "mender", "levy"]
"""The first two have one Warrior each, on bases of different sizes."""
CONCEDE = {"type": "concede"}


def created(server, rules=REPORTED, **options):
    options = {"terrain": [], "dice": "entered"} | options
    return HostedGame.create(server, rules, options={"first-blood": options})


def muster(*profiles):
    return {"type": "first-blood.muster", "profiles": profiles}


def card(profile, x=10, y=10):
    return {"type": "first-blood.place-card", "profile": profile, "x": x, "y": y, "angle": 0}


def reveal(card_id, *warriors):
    return {"type": "first-blood.reveal", "card": card_id, "warriors": warriors}


def mustered(server, rules=REPORTED, **options):
    """The roll-off is next."""
    game = created(server, rules, **options)
    game.act("a1", muster(*ANNS))
    game.act("b1", muster("riders", "mender"))
    return game


def placing(server, rules=REPORTED):
    """The log is at entry 7, and Ann places first, in the south."""
    game = mustered(server, rules)
    game.act("a1", {"type": "roll", "die": 6})
    game.act("b1", {"type": "roll", "die": 1})
    game.act("a1", {"type": "first-blood.choose-zone", "zone": "A"})
    game.act("a1", {"type": "first-blood.choose-tactic", "tactic": "blood-oath"})
    game.act("b1", {"type": "first-blood.choose-tactic", "tactic": "sworn-guard"})
    return game


def profiles(game, viewer, **query):
    """What a viewer knows each card to be."""
    cards = game.view(viewer, **query)["state"]["first-blood"]["cards"]
    return {name: known["profile"] for name, known in cards.items()}
