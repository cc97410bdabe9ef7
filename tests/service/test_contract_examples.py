"""The contract's own examples, word for word, each as one sitting against a running service."""

import csv
import io
import json
import zipfile

import pytest

from tests.service.sheets.workbooks import xlsx
from tests.support.client import HostedGame, HostedLog, bearer, refused, sent_events, succeeded
from tests.support.server import warband

NEW_GAME = """{"rules": ["warband"], "sides": [["Ann"], ["Bo"]],
   "options": {"warband": {"units_per_player": 2}}, "undo": "consent", "judge": true}"""
NEW_TOURNAMENT = """{"name": "Cup", "rounds": 2, "tiebreaks": ["sos", "vp-difference", "vp"],
   "scoring": {"win": 3, "draw": 1, "loss": 0, "bye": 3, "bye_vp": 0,
   "margins": [{"from": 1, "points": [3, 0]}, {"from": 12, "points": [5, 0]}]}}"""
STRIKE = """{"type": "warband.play", "unit": "a1-1", "card": "hatchet", "target": "b1-1",
   "aim": "power", "fury": 0}"""
INVENTED = """{"type": "warband.muster", "cards": [{"name": "Wolf", "type": "PET", "power": 2,
   "armour": 0, "points": 5, "effect": "strike"}]}"""
SPEARMEN = """{"type": "first-blood.muster", "profiles": ["ogre",
   {"name": "Spearmen", "points": 90, "warriors": 6, "base_mm": 27}]}"""
TERRAIN = """{"type": "first-blood.propose-terrain", "pieces": [{"shape": "rectangle",
   "x": 10, "y": 24, "width": 6, "depth": 4, "angle": 0, "zonal": false}]}"""
FOUR_FILES = {"log.jsonl", "openings.jsonl", "checkpoint", "key"}


def has(answer, fields):
    assert set(fields.split()) <= answer.keys(), answer
    return answer


def created(response, fields="id seq receipt tokens"):
    assert response.status_code == 201, response.text
    return has(response.json(), fields)


def written(response, fields=""):
    return has(succeeded(response), f"seq receipt {fields}")


def act(game, seat, text, **more):
    body = {"action": json.loads(text), **more}
    return created(game.post("/actions", seat, body), "seq receipt events")


def files_of(archive):
    return set(zipfile.ZipFile(io.BytesIO(archive)).namelist())


@pytest.fixture
def skirmish(server):
    """Every Unit in CLOSE and SLOW, and Ann to act."""
    game = HostedGame(server, created(server.http.post("/v1/games", json=json.loads(NEW_GAME))))
    assert game.tokens.keys() == {"a1", "b1", "judge"}
    act(game, "a1", '{"type": "warband.muster", "cards": ["hatchet", "dirk"]}')
    act(game, "a1", '{"type": "warband.muster", "loadout": "reaver"}')
    act(game, "b1", INVENTED)
    act(game, "b1", '{"type": "warband.muster", "loadout": "reaver"}')
    for unit in ("a1-1", "a1-2", "b1-1", "b1-2"):
        place = f'{{"type": "warband.place", "unit": "{unit}", "zone": "close", "lane": "slow"}}'
        act(game, unit[:2], place)
    return game


def test_the_hosts_own_routes(server):
    for path in ("/healthz", "/readyz", "/metrics", "/openapi.json"):
        assert server.http.get(path).status_code == 200
    assert succeeded(server.http.get("/v1/key"))["key"].count("+") >= 2
    plugins = {each["name"]: each for each in succeeded(server.http.get("/v1/rules"))["plugins"]}
    assert "units_per_player" in json.dumps(plugins["warband"]["options"])
    assert "warband.muster" in json.dumps(plugins["warband"]["actions"])
    assert "hatchet" in plugins["warband"]["content"]["cards"]


@pytest.mark.parametrize(
    ("rules", "added"),
    [(["warband"], []), (["first-blood"], ["reported"]), (["first-blood", "warband"], ["bridge"])],
)
def test_only_rules_and_sides_are_needed(server, rules, added):
    body = {"rules": rules, "sides": [["Ann"], ["Bo"]]}
    game = HostedGame(server, created(server.http.post("/v1/games", json=body)))
    view = has(game.view(), "id seq rules stage waiting_for result state")
    assert [has(each, "name version")["name"] for each in view["rules"]] == rules + added
    assert (view["seq"], view["result"]) == (0, None)


def test_warbands_actions(skirmish):
    game, strike = skirmish, {"action": json.loads(STRIKE)}
    checked = game.post("/checks", "a1", strike)
    assert (checked.status_code, "events" in checked.json(), game.view()["seq"]) == (200, False, 8)
    refused(game.post("/actions", "a1", strike | {"after": 7}), 409)
    refused(game.post("/actions", None, strike), 403)
    refused(game.server.http.get(game.path, headers=bearer("nobody")), 401)
    act(game, "a1", STRIKE, after=8, narration="For the fen!")
    assert refused(game.post("/actions", "a1", strike), 422)["rule"] == "W20"
    act(game, "a1", '{"type": "warband.move", "unit": "a1-1", "zone": "near"}')
    act(game, "a1", '{"type": "warband.move", "unit": "a1-2", "lane": "fast"}')
    passing = '{"type": "warband.pass", "unit": "a1-2"}'
    act(game, "judge", passing, **{"for": "a1", "reason": "Her phone is flat."})
    state = has(game.view()["state"]["warband"], "round units")
    tokens = {
        name: [unit[field] for field in ("power", "armour", "fury", "zone", "lane")]
        for name, unit in state["units"].items()
    }
    assert tokens["a1-1"] == [5, 0, 1, "near", "slow"]
    assert (tokens["a1-2"][4], tokens["b1-1"][0]) == ("fast", 0)
    assert game.view(at=8)["state"]["warband"]["units"]["b1-1"]["power"] == 2
    assert all(has(o, "label action")["action"]["type"] != "concede" for o in game.offers("b1"))
    act(game, "b1", '{"type": "concede"}')
    assert has(game.view()["result"], "winner reason score")["winner"] == "a"


def test_undo_rulings_and_tokens(skirmish):
    game = skirmish
    act(game, "a1", STRIKE)
    assert written(game.post("/undo", "a1"))["status"] == "done"
    written(game.post("/redo", "a1"))
    for answer, stage in (("decline", "combat"), ("accept", "deployment")):
        asked = written(game.post("/undo", "a1", {"to": 4, "reason": "Wrong lane."}))
        assert asked["status"] == "requested"
        written(game.post(f"/undo/{asked['seq']}/{answer}", "b1"))
        assert game.view()["stage"] == stage
    written(game.post("/rulings", "judge", {"reason": "Play on."}))
    parley = {"winner": None, "reason": "parley", "score": {"a": 0, "b": 0}}
    draw = {"reason": "A parley.", "result": parley}
    for answer, over in (("decline", False), ("accept", True)):
        asked = written(game.post("/rulings", "a1", draw))
        written(game.post(f"/rulings/{asked['seq']}/{answer}", "b1"))
        assert bool(game.view()["result"]) == over
    for by in ("a1", "judge"):
        token = written(game.post("/seats/a1/token", by), "token")["token"]
        refused(game.get("", "a1"), 401)
        game.tokens["a1"] = token


def test_the_log_and_what_is_made_of_it(skirmish, server, tmp_path):
    game, strike = skirmish, {"action": json.loads(STRIKE)}
    first, again = (game.post("/actions", "a1", strike, key="once") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    refused(game.post("/actions", "a1", {"action": {"type": "concede"}}, key="once"), 422)
    page = has(succeeded(game.get("/log", after=6, limit=2)), "entries next receipt")
    assert [has(e, "seq at by action events text undone")["seq"] for e in page["entries"]] == [7, 8]
    with game.stream(last_event_id=8) as stream:
        seq, entry = next(sent_events(stream))
    assert (seq, entry["receipt"]) == (9, first.json()["receipt"])
    assert game.get("/board.svg", at=8).headers["content-type"].startswith("image/svg+xml")
    audit = succeeded(game.get("/audit"))
    assert (audit["ok"], audit["complete"]) == (True, True)
    fork = HostedGame(server, created(game.post("/forks", "a1", {"at": 8})))
    assert game.id in json.dumps(fork.view()["parent"])

    archive = game.export()
    assert files_of(archive) == FOUR_FILES
    imported = HostedGame(server, created(server.http.post("/v1/imports", content=archive), "id"))
    assert (imported.id != game.id, imported.view()["imported"]) == (True, True)
    assert imported.lines() == game.lines()
    created(imported.post("/forks", None, {"at": 8}))

    (file := tmp_path / "game.warband").write_bytes(archive)
    (receipt := tmp_path / "receipt").write_text(first.json()["receipt"], encoding="utf-8")
    key = succeeded(server.http.get("/v1/key"))["key"]
    assert warband("verify", file, "--key", key, "--receipt", receipt).returncode == 0
    told = warband("replay", file, "--at", 8)
    assert (told.returncode, "CLOSE" in told.stdout, "plays" in told.stdout) == (0, True, False)
    assert warband("verify", tmp_path / "nothing.warband").returncode == 2
    link = warband("token", game.id, "b1", "--data", server.data).stdout
    game.tokens["b1"] = link.strip().partition("#")[2]
    assert (game.view("b1")["you"], game.entries()[-1]["by"]) == ("b1", "host")


def test_first_bloods_actions(server):
    game = HostedGame.create(server, ["first-blood"], options={"first-blood": {"dice": "entered"}})
    for seat in ("a1", "b1"):
        act(game, seat, SPEARMEN)
    act(game, "a1", TERRAIN)
    act(game, "b1", '{"type": "first-blood.accept-terrain"}')
    act(game, "a1", '{"type": "roll", "die": 4}')
    act(game, "b1", '{"type": "roll", "die": 3}')
    act(game, "a1", '{"type": "first-blood.choose-zone", "zone": "A"}')
    act(game, "a1", '{"type": "first-blood.choose-tactic", "tactic": "blood-oath"}')
    same = {"action": {"type": "first-blood.choose-tactic", "tactic": "blood-oath"}}
    assert refused(game.post("/actions", "b1", same), 422)["rule"] == "F6"
    game.act("b1", game.offers("b1")[0]["action"])
    card = '{"type": "first-blood.place-card", "profile": 0, "x": 24, "y": 18.25, "angle": 0}'
    act(game, "a1", card)
    refused(game.post("/forks", "b1", {"at": game.view()["seq"]}), 409)
    assert succeeded(game.get("/audit", "b1"))["complete"] is False
    game.play(until=lambda view: view["state"]["first-blood"]["phase"] == "revealing")
    reveal = """{"type": "first-blood.reveal", "card": "a-1", "warriors": [[24, 18.25]],
        "surrounded": false}"""
    revealed = act(game, "a1", reveal)
    assert game.view()["state"]["first-blood"]["cards"]["a-1"]["warriors"] == [[24, 18.25]]
    game.act("b1", {"type": "concede"})
    created(game.post("/forks", "b1", {"at": revealed["seq"] - 1}))
    assert succeeded(game.get("/audit"))["complete"] is True


def new_cup(server, **terms):
    body = json.loads(NEW_TOURNAMENT) | terms
    cup = HostedLog(server, "tournaments", created(server.http.post("/v1/tournaments", json=body)))
    assert cup.tokens.keys() == {"organiser"}
    players = []
    for body in ({"name": "Ann", "club": "Fen"}, {"name": "Bo"}, {"name": "Cy"}):
        entered = written(cup.post("/players", "organiser", body), "player token")
        cup.tokens[entered["player"]] = entered["token"]
        players.append(entered["player"])
    return cup, *players


def put_result(cup, by, **body):
    return cup.request("PUT", "/rounds/1/tables/1/result", by, json=body)


def test_a_tournament_with_typed_results(server):
    cup, p, q, r = new_cup(server)
    body = {"pairings": [[p, q], [r, None]], "draft": False}
    paired = written(cup.post("/rounds", "organiser", body), "round tables")
    assert [(t["table"], t["players"]) for t in paired["tables"]] == [(1, [p, q]), (2, [r, None])]
    refused(cup.post("/rounds", "organiser"), 409)
    for by, status in ((p, "pending"), (q, "final")):
        assert written(put_result(cup, by, winner=p, vp={p: 5, q: 4}))["status"] == status
    written(cup.post("/rounds/1/tables/1/disputes", p, {"reason": "It was 16."}))
    assert put_result(cup, "organiser", winner=p, vp={p: 16, q: 4}).status_code == 400
    written(put_result(cup, "organiser", winner=p, vp={p: 16, q: 4}, reason="Misread."))
    assert succeeded(cup.get("/rounds/1"))["tables"][0]["result"]["winner"] == p
    rows = succeeded(cup.get("/standings", round=1))["standings"]
    assert [(row["rank"], row["player"], row["name"], row["points"]) for row in rows] == [
        (1, p, "Ann", 5), (2, r, "Cy", 3), (3, q, "Bo", 0),
    ]  # fmt: skip
    assert rows[0]["tiebreaks"].keys() == {"sos", "vp-difference", "vp"}
    assert len(list(csv.reader(io.StringIO(cup.get("/standings.csv").text)))) == 1 + 3

    for sheet, count in ((b"name,club\nDi,Fen\n", 3), (xlsx([["name"], ["Ed"]]), 4)):
        succeeded(cup.request("POST", "/players/import?check=true", "organiser", content=sheet))
        assert len(succeeded(cup.get("/players"))["players"]) == count
        imported = written(cup.request("POST", "/players/import", "organiser", content=sheet))
        assert "#" in imported["players"][0]["link"]
    written(cup.post(f"/players/{q}/drop", q))
    written(cup.request("DELETE", f"/players/{q}/name", "organiser"))
    listed = [has(each, "player name club") for each in succeeded(cup.get("/players"))["players"]]
    assert "Bo" not in [each["name"] for each in listed]
    assert len(written(cup.post("/rounds", "organiser"))["tables"]) == 2
    with cup.stream() as stream:
        assert has(next(sent_events(stream))[1], "seq at by action events text undone receipt")
    assert succeeded(cup.get("/audit"))["ok"] is True


def test_a_tournament_with_hosted_games(server):
    cup, p, q, r = new_cup(server, rules=["first-blood"])
    table = {"scenario": "blood-feud", "terrain": json.loads(TERRAIN)["pieces"]}
    body = {"pairings": [[q, p], [r, None]], "options": {"first-blood": table}}
    played, bye = written(cup.post("/rounds", "organiser", body))["tables"]
    assert not bye.get("game")
    game = HostedGame(server, {"id": played["game"], "tokens": cup.tokens})
    assert game.view()["options"]["first-blood"]["scenario"] == "blood-feud"
    token = written(cup.post(f"/players/{q}/token", q), "token")["token"]
    refused(game.get("", q), 401)
    game.tokens[q] = token
    assert [game.view(by)["you"] for by in (q, p)] == ["a1", "b1"]
    written(game.post("/rulings", "organiser", {"reason": "The organiser is its judge."}))
    written(put_result(cup, "organiser", winner=p, vp={p: 3, q: 1}))
    assert game.view()["result"] == {"winner": "b", "reason": "ruling", "score": {"a": 1, "b": 3}}
    assert files_of(cup.export()) == FOUR_FILES | {f"games/{game.id}/{f}" for f in FOUR_FILES}


def test_a_tournaments_games_forbid_invented_cards_by_default(server):
    cup, p, q, r = new_cup(server, rules=["warband"])
    tables = written(cup.post("/rounds", "organiser", {"pairings": [[p, q], [r, None]]}))["tables"]
    game = HostedGame(server, {"id": tables[0]["game"], "tokens": cup.tokens})
    wolf = {"name": "Wolf", "type": "PET", "power": 2, "armour": 0}
    muster = {"action": {"type": "warband.muster", "cards": [wolf]}}
    assert refused(game.post("/actions", p, muster), 422)["rule"] == "W7"
