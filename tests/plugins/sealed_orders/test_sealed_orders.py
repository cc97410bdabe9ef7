"""A scenario unlike the bundled ones needs only public hooks: secret objectives, a rolled twist."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, custom_game, start_game
from tests.service.web.test_tournament_tasks import join, unfold
from tests.support.client import HostedGame, refused, succeeded
from tests.support.playing import button, one_entry, tap
from tests.support.process import ServerProcess
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament
from warband_core.testing import check_plugin

PLUGIN = Path(__file__).with_name("sealed_orders.py")
SCENARIO = {"scenario": "sealed-orders"}
REAL_TABLE = {"first-blood": {**SCENARIO, "positions": "untracked", "dice": "entered"}}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("orders"), "--plugin", PLUGIN) as running:
        yield running


def choose(objective):
    return {"type": "sealed-orders.choose", "objective": objective}


def report(game, **fields):
    game.act("a1", {"type": "reported.report", **fields}, reason="As played.")
    game.act("b1", {"type": "reported.confirm"})


def roll(game, a, b):
    game.act("a1", {"type": "roll", "die": a})
    game.act("b1", {"type": "roll", "die": b})


def deployed(host):
    """An Ogre a side, no VP, and objectives to choose."""
    game = HostedGame.create(host, ["first-blood", "sealed-orders"], options=REAL_TABLE)
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "first-blood.muster", "profiles": ["ogre"]})
    roll(game, 6, 1)
    game.act("a1", {"type": "first-blood.choose-zone", "zone": "A"})
    game.act("a1", {"type": "first-blood.choose-tactic", "tactic": "blood-oath"})
    game.act("b1", {"type": "first-blood.choose-tactic", "tactic": "sworn-guard"})
    report(game)
    return game


def fighting(host, a, b, weather=(1, 2)):
    game = deployed(host)
    game.act("a1", choose(a))
    game.act("b1", choose(b))
    roll(game, *weather)
    roll(game, 1, 6)
    return game


def test_it_uses_only_public_names():
    imported = re.findall(r"^(?:from|import) (warband\S+)", PLUGIN.read_text(), re.MULTILINE)
    assert imported == ["warband_core", "warband_rules"]


@pytest.mark.process
def test_it_keeps_the_laws_and_all_of_it_is_reached():
    assert check_plugin(PLUGIN, options=REAL_TABLE, games=2).untried == ()


def test_a_simulation_counts_wins_by_objective():
    done = warband(
        "simulate", "--jobs", 1, "--plugin", PLUGIN, "--rules", "first-blood,warband,sealed-orders",
        "--option", "first-blood.scenario=sealed-orders", "--games", 3, "--seed", 1,
        "--bot-a", "random", "--bot-b", "random",
    )  # fmt: skip
    assert "Wins by objective" in done.stdout, done.stderr


@pytest.mark.parametrize(("dice", "twist"), [((1, 5), "Dawn Mist"), ((2, 5), "Rising Water")])
def test_the_dice_choose_the_twist(host, dice, twist):
    game = fighting(host, "headhunt", "headhunt", dice)
    assert f"The weather brings {twist}." in game.entries()[-3]["text"]
    assert twist in game.get("/board.svg").text


@pytest.mark.parametrize("viewer", ["b1", "judge", None])
def test_only_its_side_sees_an_objective(host, viewer):
    game = fighting(host, "stand-fast", "headhunt")

    def shown(by):
        told = json.dumps([game.view(by), game.entries(by)[1:], succeeded(game.get("/offers", by))])
        return [told, game.get("/board.svg", by).text]

    assert all("Stand Fast" in text for text in shown("a1"))
    assert not any(re.search("stand.fast", text, re.IGNORECASE) for text in shown(viewer))
    assert succeeded(game.get("/audit", viewer))["complete"] is False
    refused(game.post("/forks", viewer, {}), 409, "holds-secrets")


def test_an_objective_turns_the_result_and_the_archive_verifies(host, tmp_path):
    game = fighting(host, "stand-fast", "headhunt")
    report(game, vp={"b": 3})
    roll(game, 1, 6)
    report(game, holders={"m1": "a"})
    score = {"a": 1 + 4, "b": 3}
    assert game.view()["result"] == {"winner": "a", "reason": "victory-points", "score": score}
    assert game.view()["state"]["first-blood"]["vp"] == score
    assert game.entries()[-1]["text"].endswith(
        "Ann reveals Stand Fast. Ann scores 4 VP for their objective. Bo reveals Headhunt. "
        "The game ends (victory points): victory for Ann, 5–3."
    )
    archive = tmp_path / "game.warband"
    archive.write_bytes(game.export())
    done = warband("verify", archive, "--plugin", PLUGIN, "--json")
    assert (done.returncode, json.loads(done.stdout)["complete"]) == (0, True)


def test_objectives_score_after_a_wipe_out(host):
    game = fighting(host, "headhunt", "bring-them-home")
    report(game, losses={"b-1": 1})
    score = {"a": 1 + 3, "b": 0}
    assert game.view()["result"] == {"winner": "a", "reason": "wipe-out", "score": score}


def test_objectives_score_after_a_concession(host):
    game = fighting(host, "headhunt", "bring-them-home")
    game.act("b1", {"type": "concede"})
    score = {"a": 0, "b": 2}
    assert game.view()["result"] == {"winner": "a", "reason": "concession", "score": score}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("orders"), "--plugin", PLUGIN) as running:
        yield running


def test_the_home_page_offers_the_scenario_that_a_house_rule_brings(site, visitors):
    page = visitors.phone(site.url)
    form = custom_game(page)
    form.get_by_role("radio", name="First Blood with Reported combat").check()
    form.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    form.get_by_role("checkbox", name="House rule: sealed-orders").check()
    form.get_by_label("Scenario").select_option(label="Sealed orders")
    start_game(page)
    page.wait_for_url("**/invite")
    view = succeeded(site.http.get(f"/v1/games/{page.url.split('/')[-2]}"))
    assert view["options"]["first-blood"]["scenario"] == "sealed-orders"


@pytest.mark.parametrize(("house_rules", "offered"), [(["sealed-orders"], 1), ([], 0)])
def test_a_round_is_offered_its_own_tournaments_scenarios(site, visitors, house_rules, offered):
    event = HostedTournament.create(site, ["Ann", "Bo"], rules=["first-blood", *house_rules])
    form = unfold(join(visitors.laptop, event), "Scenario and options")
    expect(form.get_by_role("option", name="Blood feud")).to_have_count(1)
    expect(form.get_by_role("option", name="Sealed orders")).to_have_count(offered)


def test_the_pages_offer_the_objectives_and_keep_the_choice_secret(site, visitors):
    game = deployed(site)
    ann, bo = (at_game(visitors.phone, game, seat) for seat in ("a1", "b1"))
    with one_entry(ann, bo):
        tap(button(ann, "Secret objective: Stand Fast"))
    expect(ann.locator("main")).to_contain_text("Ann secretly chooses Stand Fast.")
    expect(bo.locator("main")).to_contain_text("Ann seals their orders.")
    expect(bo.locator("main")).not_to_contain_text("secretly")
    expect(button(bo, "Secret objective: Headhunt")).to_be_visible()
