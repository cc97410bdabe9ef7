"""The rules pages, of the bundled plugins and of strangers'."""

import ast
import html
import json
import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, custom_game, part, start_game
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, succeeded
from tests.support.interrupts import RIPOSTE
from tests.support.outside import ROOT
from tests.support.packs import MARSH, PRESET
from tests.support.server import Server
from warband_service.web.citations import cited

BUNDLED = ["warband", "first-blood", "reported", "bridge"]
RULEBOOK = """\
# Odd <b>rules</b>

<script>alert(1)</script> [run](javascript:alert(1)) ![far](https://example.org/x.png)
![own](map.svg)

## Rules

**W1.** A rule of its own, unlike W2.

| Left | Right |
|:--|--:|
| [W1](#rules) | `W2` |
"""
STRANGERS = {
    "odd": f"""
from warband_core import Manifest, Rulebook, hookimpl
book = Rulebook({RULEBOOK!r}, {{"map.svg": b"<svg xmlns='http://www.w3.org/2000/svg'/>"}})
pack = b'[warband.cards.whip]\\nname = "Whip"\\ntype = "HAND"\\npower = 1\\narmour = 0'
manifest = hookimpl(lambda: Manifest(name="odd", requires=["warband"], rulebook=book, packs=[pack]))
""",
    "mute": """
from warband_core import Action, Manifest, Value, hookimpl
class Brew(Action, tag="mute.brew"):
    "Boil a herb."
class Herb(Value):
    name: str
    bitter_ness: int
class Content(Value):
    herbs: dict[str, Herb] = {}
class Options(Value):
    kettle_size: int = 7
pack = b'[mute.herbs.rue]\\nname = "Rue <i>"\\nbitter_ness = 31'
manifest = hookimpl(lambda: Manifest(
    name="mute", summary="Tea.", actions=[Brew], content=Content, options=Options, packs=[pack]
))
""",
    "faulty": """
from warband_core import hookimpl
galleries = hookimpl(lambda game: 1 / 0)
""",
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    faulty = '[presets.bad]\nname = "Bad"\nrules = ["chess"]'
    (folder / "marsh.toml").write_text(MARSH + PRESET + faulty)
    flags = ["--pack", folder / "marsh.toml"]
    for name, source in STRANGERS.items():
        (folder / f"{name}.py").write_text(source)
        flags += ["--plugin", folder / f"{name}.py"]
    with Server(folder, *flags) as running:
        yield running


def page_of(server, path):
    answer = server.http.get(path)
    assert answer.status_code == 200, path
    return answer.text


def ids_on(page):
    return re.findall(r' id="([^"]+)"', page)


def titles_on(page):
    return {html.unescape(t) for t in re.findall(r'class="face-title"><b>(.*?)</b>', page)}


def links_of(page):
    return json.loads(html.unescape(re.search(r'name="rule-links" content="(.*?)"', page)[1]))


def test_every_id_that_can_be_cited_has_an_anchor(server):
    strings = [
        node.value
        for folder in ("core/warband_core/game", "plugins")
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    citable = set(re.findall(r"\b[A-Z][0-9]+\b", " ".join(strings)))
    assert citable >= {"W20", "F9", "G1", "R2", "B6", "C1"}
    anchored = set()
    for address, rules in links_of(page_of(server, "/")).items():
        anchored |= set(rules) & set(ids_on(page_of(server, address)))
    assert citable - anchored == set()


def test_no_rules_page_has_a_dead_link_or_picture_or_an_id_twice(club):
    plugins = succeeded(club.http.get("/v1/rules"))["plugins"]
    paths = ["/", "/rules", *(f"/rules/{plugin['name']}" for plugin in plugins)]
    pages = {path: page_of(club, path) for path in paths}
    for path, page in pages.items():
        assert len(ids_on(page)) == len(set(ids_on(page))), path
        for link in set(re.findall(r'<(?:a|img) [^>]*(?:href|src)="([^"]+)"', page)):
            target, _, anchor = link.partition("#")
            there = pages.get(target or path) or page_of(club, target)
            assert not anchor or anchor in ids_on(there), (path, link)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_won_in_five_lines_and_has_pictures_and_its_credit(server, name):
    page = page_of(server, f"/rules/{name}")
    assert re.search(r'id="how-to-win">(.*?)</section>', page, re.DOTALL)[1].count("<li>") == 5
    assert f'<img src="/rules/{name}/' in page
    assert "credit" in ids_on(page)


@pytest.mark.parametrize(("name", "own"), [("warband", "Eel Spear"), ("first-blood", "Punts")])
def test_all_the_installed_content_is_on_the_page_as_cards(club, name, own):
    [plugin] = [p for p in succeeded(club.http.get("/v1/rules"))["plugins"] if p["name"] == name]
    sections = [things for key, things in plugin["content"].items() if key != "layouts"]
    names = {thing["name"] for things in sections for thing in things.values()}
    assert own in names
    assert titles_on(page_of(club, f"/rules/{name}")) == names


def test_the_bridges_page_tells_what_a_twist_does_in_its_battles(server):
    plugins = {p["name"]: p["content"] for p in succeeded(server.http.get("/v1/rules"))["plugins"]}
    page = html.unescape(page_of(server, "/rules/bridge"))
    for name, there in (("bridge", True), ("first-blood", False)):
        assert {twist["text"] in page for twist in plugins[name]["twists"].values()} == {there}


def test_a_house_rules_page_has_just_the_cards_that_it_adds(club):
    assert titles_on(page_of(club, "/rules/odd")) == {"Whip"}


def test_a_plugin_without_a_rulebook_gets_a_page_from_its_types(club):
    page = page_of(club, "/rules/mute")
    assert titles_on(page) == {"Rue <i>"}
    for shown in ("Tea.", "Boil a herb.", "Bitter ness <b>31</b>", "Kettle size: <b>7</b>"):
        assert shown in page


def test_a_failing_gallery_is_blamed_and_the_page_stands(club):
    assert re.search(r'id="content-fault".*faulty', page_of(club, "/rules/faulty"))


def test_a_rulebook_has_no_raw_html_inline_style_or_picture_from_elsewhere(club):
    main = page_of(club, "/rules/odd").partition("<main")[2]
    assert not re.search(r'<script|<b>rules|href="javascript|style=|example\.org', main)
    assert re.findall(r'<img src="(.*?)"', main) == ["/rules/odd/map.svg"]
    picture = club.http.get("/rules/odd/map.svg")
    assert picture.headers["content-type"].startswith("image/svg+xml")
    assert "sandbox" in picture.headers["content-security-policy"]


def test_an_id_that_two_plugins_have_leads_to_the_one_in_play(club):
    own = re.findall(r'class="cited" href="(.*?)"', page_of(club, "/rules/odd"))
    assert own == ["/rules/odd#W1", "/rules/warband#W2"]
    game = HostedGame.create(club)
    assert [*links_of(page_of(club, f"/games/{game.id}"))] == ["/rules/warband", "/rules"]


@pytest.mark.parametrize(
    ("rules", "taught_by"),
    [("warband odd", "warband"), ("first-blood", "first-blood"), ("first-blood warband", "bridge")],
)
def test_a_game_links_to_the_page_that_teaches_it(club, rules, taught_by):
    game = HostedGame.create(club, rules.split())
    assert re.search(f'href="/rules/{taught_by}["?]', page_of(club, f"/games/{game.id}"))


def test_only_known_ids_in_brackets_are_links_and_the_rest_stays_text():
    told = cited("<W7> W7 is out (W7, Z9) (<i>).", {"/rules/x": ["W7"]})
    link = '<a class="cited" href="/rules/x#W7">W7</a>'
    assert told == f"&lt;W7&gt; W7 is out ({link}, Z9) (&lt;i&gt;)."


@pytest.mark.parametrize("path", ["/rules/chess", "/rules/warband/rules.md", "/rules/swiss/a.svg"])
def test_what_is_not_installed_is_not_found(server, path):
    assert server.http.get(path).status_code == 404


def test_a_packs_presets_are_served_and_a_faulty_one_is_left_out(club):
    rules = succeeded(club.http.get("/v1/rules"))
    assert "bad" not in [preset["id"] for preset in rules["presets"]]
    assert [preset["id"] for preset in rules["presets"]][-1] == "causeway"
    for preset in rules["presets"]:
        assert [*preset][:5] == ["id", "name", "summary", "rules", "options"]
        assert HostedGame.create(club, preset["rules"], options=preset["options"]).view()
        assert f"preset-{preset['id']}" in ids_on(page_of(club, "/"))


def test_a_cited_rule_is_shown_and_there_is_a_way_back_to_the_game(visitors, server, game):
    page = at_game(visitors.phone, game, "a1")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.locator("#your-first-game").get_by_role("link", name="W20").click()
    expect(page.locator("#W20")).to_be_in_viewport()
    page.locator("#companions a").first.click()
    page.get_by_role("link", name="Back to the game").click()
    expect(page).to_have_url(f"{server.url}/games/{game.id}")


def test_a_refusal_on_a_page_links_the_rule_that_it_cites(visitors, server):
    page = visitors.phone(server.url)
    form = custom_game(page)
    form.get_by_text("Options and content").click()
    form.get_by_label("Own cards").uncheck()
    form.get_by_label("Unit points").fill("1")
    start_game(page)
    page.get_by_role("alert").get_by_role("link", name="W7").click()
    expect(page.locator("#W7:target")).to_be_in_viewport()
    photograph(page, "cited-rule", whole=False)


@pytest.mark.parametrize("name", ["", *BUNDLED])
def test_the_rules_pages_are_accessible_on_a_phone(visitors, server, name):
    page = visitors.phone(f"{server.url}/rules/{name}")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert_accessible(page)
    photograph(page, f"rules-{name}")


def test_a_games_rules_button_leads_on_to_its_house_rules_and_to_no_others(tmp_path):
    with Server(tmp_path, "--plugin", RIPOSTE) as server:
        for house_rules in ([], ["riposte"]):
            game = HostedGame.create(server, ["warband", *house_rules])
            [button] = re.findall(r'id="rules" href="(.*?)"', page_of(server, f"/games/{game.id}"))
            listed = part(page_of(server, button), "house-rules")
            assert re.findall(r'href="/rules/(.*?)"', listed) == house_rules
