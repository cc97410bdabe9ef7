"""Playing again with the sides swapped, and which games wait for whom."""

import json
import re
from functools import partial
from html import unescape

from playwright.sync_api import expect

from tests.service.web.seats import OWN_PAGE, at_game, headers_of, page_of, part
from tests.support.browser import assert_accessible
from tests.support.client import HostedGame, succeeded
from tests.support.duel import CONCEDE, MUSTER, at_once, duel, passing
from tests.support.tournament import HostedTournament
from warband_core.presets import installed_presets
from warband_core.rules.loading.catalogue import Catalogue


def ended(game):
    game.act("b1", CONCEDE)
    return game


def ask(game, *holders):
    with game.server.client() as browser:
        headers = OWN_PAGE | headers_of(game, *holders)
        return browser.post(f"/games/{game.id}/rematch", json={}, headers=headers)


def rematch(game, *holders):
    """The rematch, with the tokens that this browser is given."""
    answer = ask(game, *holders)
    tokens = dict(re.findall(r"(\w+)\.([a-z2-7]{32})", answer.headers.get("set-cookie", "")))
    return HostedGame(game.server, {"id": succeeded(answer)["go"].split("/")[-1], "tokens": tokens})


def turn(game):
    return succeeded(game.server.http.get("/turns", params={"game": game.id}))[game.id]


def test_a_rematch_has_the_same_terms_with_each_player_on_the_other_side(server):
    card = {"name": "Odd", "type": "BODY", "power": 3, "armour": 3, "points": 25}
    game = HostedGame.create(
        server,
        sides=[["Ann", "Cy"], ["Bo"]],
        options={"warband": {"units_per_player": {"b1": 2}, "max_rounds": 5}},
        packs=[{"name": "Odd", "warband": {"cards": {"odd": card}}}],
        undo="free",
    )
    again = rematch(ended(game), "a2")
    view = again.view("b2")
    seated = {seat["seat"]: seat["name"] for seat in view["seats"]}
    assert (seated, view["you"]) == ({"a1": "Bo", "b1": "Ann", "b2": "Cy"}, "b2")
    options = game.view()["options"]["warband"] | {"units_per_player": {"a1": 2}}
    assert (view["options"]["warband"], view["undo"], view["judge"]) == (options, "free", True)
    again.act("b2", {"type": "warband.muster", "cards": ["odd"]})
    assert succeeded(again.get("/audit"))["ok"]


def test_a_bot_changes_sides_too(server):
    game = HostedGame.create(server, bots={"a1": "random"})
    again = rematch(ended(game), "b1")
    assert [seat["bot"] for seat in again.view()["seats"]] == [None, "random"]
    assert (list(again.tokens), turn(game)["rematch"]) == (["a1"], ["judge"])


def test_one_device_gets_both_seats(game):
    assert sorted(rematch(ended(game), "a1", "b1").tokens) == ["a1", "b1"]


def test_pressing_at_once_and_again_makes_one_game_and_takes_each_seat_once(game):
    before = ended(game).lines()
    games = at_once([partial(rematch, game, seat) for seat in ("a1", "b1", "a1", "b1")])
    assert len({each.id for each in games}) == 1
    assert [each.tokens for each in games[:2]] == [each.tokens for each in games[2:]]
    assert [games[0].view("b1")["you"], games[1].view("a1")["you"]] == ["b1", "a1"]
    assert len(games[0].lines()) == 3
    assert game.lines() == before


def test_the_offer_waits_for_the_other_player_across_a_restart(own_server):
    game = ended(duel(own_server, judge=False))

    def stage(seat):
        return re.search(r'data-stage="(\w+)"', page_of(game, seat))[1]

    assert (stage("a1"), stage("b1"), turn(game)["rematch"]) == ("none", "none", [])
    first = rematch(game, "a1")
    assert part(page_of(first, "b1"), "absent-a1")
    own_server.kill_and_restart()
    assert (stage("a1"), stage("b1"), turn(game)["rematch"]) == ("joined", "offered", ["b1"])
    assert rematch(game, "b1").id == first.id
    assert (stage("b1"), turn(game)["rematch"]) == ("joined", [])
    assert not part(page_of(first, "b1"), "absent-a1")


def test_nobody_else_can_start_it_or_take_a_seat(game):
    assert ask(game, "a1").json()["code"] == "not-over"
    ended(game)
    for holders in ((), ("judge",)):
        assert ask(game, *holders).json()["code"] == "not-a-seat"
        assert not part(page_of(game, *holders), "rematch")
    anns = rematch(game, "a1")
    assert ask(game).json()["code"] == "not-a-seat"
    assert list(rematch(game, "judge").tokens) == ["judge"]
    game.tokens["a1"] = succeeded(game.post("/seats/a1/token", "judge"))["token"]
    assert rematch(game, "a1").tokens == {}
    anns.act("b1", MUSTER)


def test_a_tournaments_game_has_no_rematch(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    event.pair([["p1", "p2"]])
    game = ended(event.game(event.table(1, 1)))
    cookie = {"Cookie": f"t-{event.id}=p1.{event.tokens['p1']}"}
    html = server.http.get(f"/games/{game.id}", headers=cookie).text
    assert 'data-role="a1"' in html
    assert not part(html, "rematch")
    answer = server.http.post(f"/games/{game.id}/rematch", json={}, headers=OWN_PAGE | cookie)
    assert answer.json()["code"] == "tournament-game"


def test_a_rematch_is_handed_the_names_of_this_browsers_heroes(server):
    game = HostedGame.create(server)
    for seat, name in [("a1", "<Ulf>"), ("b1", "Wren")]:
        game.act(seat, MUSTER | {"name": name})
    carried = re.search(r'data-carry="([^"]*)"', part(page_of(ended(game), "a1"), "rematch"))
    assert json.loads(unescape(carried[1])) == {"names": {"b1": {"0": {"name": "<Ulf>"}}}}


def test_the_home_page_learns_each_games_preset_and_winner_and_which_is_a_copy(server):
    story = installed_presets(Catalogue.installed(), ()).usable["story"]
    game, custom = ended(duel(server, options=story.options)), duel(server)
    copy = HostedGame(server, succeeded(game.post("/forks", "a1", {"at": 4})))
    (mode, won), (same_mode, _) = (turn(each)["about"].split(" · ") for each in (game, copy))
    assert (mode, same_mode, turn(custom)["about"]) == (story.name, story.name, "Warband")
    assert "Ann" in won


def test_the_home_page_learns_who_won_a_tournament(server):
    event = HostedTournament.create(server, ["Ann", "Bo"])

    def told():
        return succeeded(server.http.get("/turns", params={"tournament": event.id}))[event.id]

    event.play_round()
    name = next(iter(event.standings().values()))["name"]
    assert (told()["over"], name in told()["about"]) == (False, False)
    event.do("/finish")
    assert (told()["over"], name in told()["about"]) == (True, True)


def test_one_request_tells_whom_several_games_wait_for(server):
    games = anns, bos, asked, over = [duel(server) for _ in range(4)]
    bos.act("a1", passing("a1"))
    succeeded(asked.post("/undo", "a1"))
    ended(over)
    ids = [game.id for game in games]
    turns = succeeded(server.http.get("/turns", params={"game": [*ids, "gone"]}))
    assert list(turns) == ids
    assert [(each["due"], each["over"]) for each in turns.values()] == [
        (["a1"], False), (["b1"], False), (["b1"], False), ([], True),
    ]  # fmt: skip
    assert server.http.get("/turns", params={"game": [anns.id] * 21}).status_code == 400


def test_the_other_phone_sees_the_offer_and_gets_its_seat(visitors, game):
    ann, bo = (at_game(visitors.phone, game, seat) for seat in ("a1", "b1"))
    ended(game)
    for wanted in ("#why", "#counted", "#rematch button"):
        expect(ann.locator(wanted)).to_be_in_viewport(ratio=1)
    assert_accessible(ann)
    ann.locator("#rematch button").click()
    expect(ann.locator("main")).to_have_attribute("data-role", "b1")
    bo.locator("#rematch[data-stage=offered] button").click()
    expect(bo.locator("main")).to_have_attribute("data-role", "a1")
    assert ann.url == bo.url
    expect(bo.locator("#status")).to_have_text("Your turn")
