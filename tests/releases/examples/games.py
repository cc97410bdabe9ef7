"""One game of each kind that is kept with a format. Some are left for later versions to finish."""

import time

from tests.support.client import HostedGame, succeeded

PAIRS = [["Ann", "Cy"], ["Bo", "Di"]]
RELIC = {"name": "Gran's ladle", "type": "relic", "power": 2, "armour": 0, "text": "Dented."}
A_YEAR = 365 * 86_400


def presets(server):
    return {each["id"]: each for each in succeeded(server.http.get("/v1/rules"))["presets"]}


def cards(server):
    """A deck, private hands, and a die that one side throws."""
    game = HostedGame.create(server, ["gambit"], PAIRS)
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "roll", "nonce": f"from {seat}"})
    for _ in range(3):
        [seat] = game.view()["waiting_for"]
        game.act(seat, game.offers(seat)[0]["action"], nonce=f"from {seat}")
    return game


def face_to_face(server, rules, **terms):
    game = HostedGame.create(server, rules, **terms)
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "warband.muster", "loadout": "reaver"})
    for seat in ("a1", "b1"):
        place = {"unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        game.act(seat, {"type": "warband.place", **place})
    return game


def interrupts(server):
    """It stops with a strike held, and with secrets that not even a side sees."""
    game = face_to_face(server, ["warband", "riposte", "ward"])
    game.act("a1", {"type": "warband.move", "unit": "a1-1", "zone": "near"})
    game.act("b1", {"type": "ward.bar"})
    strike = {"type": "warband.play", "unit": "a1-1", "target": "b1-1", "aim": "power"}
    game.act("a1", strike | {"card": "hatchet"})
    game.act("b1", {"type": "riposte.parry"})
    game.act("a1", strike | {"card": "dirk"})
    return game


def story(server):
    """It stops with a proposal open."""
    game = HostedGame.create(server, options=presets(server)["story"]["options"], undo="free")
    game.act("a1", {"type": "warband.muster", "name": "Jörg", "cards": ["hatchet", RELIC]})
    named = game.act("b1", {"type": "warband.muster", "name": "Rude Name", "loadout": "reaver"})
    game.play(until=lambda view: view["state"]["warband"]["round"])
    told = succeeded(game.post("/story", "a1", {"text": "Dusk.\n\nThe ford is high."}))
    retort = succeeded(game.post("/story", "b1", {"text": "Unkind", "about": told["seq"]}))
    for written in (named, retort):
        succeeded(game.request("DELETE", f"/texts/{written['seq']}", "b1"))
    arrival = {"loadout": "mender", "zone": "far", "lane": "slow", "name": "The ferryman"}
    game.act("b1", {"type": "warband.propose-arrival", **arrival}, narration="A boat lands.")
    game.act("a1", {"type": "warband.agree"})
    game.act("a1", {"type": "warband.propose", "lose": {"b1-1": 1}}, narration="The bank gives.")
    return game


def on_the_clock(server):
    game = face_to_face(server, ["warband"], clock={"seconds": A_YEAR, "increment": 5})
    for change in ({"do": "pause"}, {"do": "extend", "side": "b", "seconds": 60}):
        succeeded(game.post("/clock", "judge", change))
    return game


def won_on_time(server):
    game = HostedGame.create(server, clock={"per_move": 1})
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "warband.muster", "loadout": "reaver"})
    while game.view()["clock"]["left"]["a"]:
        time.sleep(0.2)
    succeeded(game.post("/claim", "b1"))
    return game


def reported(server):
    """It stops with cards face down, and rolls to come."""
    game = HostedGame.create(server, ["first-blood"])
    game.play(until=lambda view: len(view["state"]["first-blood"]["cards"]) >= 3)
    return game


def by_presets(server):
    """Whole games with the options that the pages offer, and with the one that none of them has."""
    terms = {name: (each["rules"], each["options"]) for name, each in presets(server).items()}
    terms["across-middle"] = ["warband"], {"warband": {"across_middle": True}}
    for name, (rules, options) in terms.items():
        if name != "story":
            game = HostedGame.create(server, rules, options=options)
            game.play()
            yield name, game


def games(server):
    kept = {f"{make.__name__}-unfinished": make(server) for make in (on_the_clock, reported)}
    for make in (cards, interrupts, story):
        kept |= {f"{make.__name__}-unfinished": make(server), make.__name__: make(server)}
    kept["interrupts"].act("b1", {"type": "go-on"})
    for name in ("cards", "interrupts", "story"):
        kept[name].play()
    succeeded(kept["story"].post("/story", "judge", {"text": "And so to supper."}))
    fork = HostedGame(server, succeeded(kept["cards"].post("/forks", "a1", {"at": 4})))
    kept |= by_presets(server)
    return kept | {"cards-fork": fork, "won_on_time": won_on_time(server)}
