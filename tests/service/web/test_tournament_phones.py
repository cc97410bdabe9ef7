"""A tournament on phones: nothing is missed, hidden or moved, and the desk reminds."""

import re

from playwright.sync_api import expect

from tests.service.web.test_tournament_day import inspect, press
from tests.service.web.test_tournament_slips import NAMES, ROUND_1, enter
from tests.service.web.test_tournament_tasks import html, join, visit
from tests.support.browser import photograph
from tests.support.tournament import ORGANISER, HostedTournament


def desk_has(event, name, path=""):
    return f'id="{name}"' in html(event, path, ORGANISER).text


def test_a_no_show_is_offered_for_dropping_until_the_next_round_is_published(server):
    event = HostedTournament.create(server, NAMES, rounds=3)
    event.pair(ROUND_1)
    event.result(1, 1, "p1", forfeit=True)
    event.result(1, 2, None, forfeit=True)
    event.result(1, 3, "p5")

    def offered(path=""):
        return re.findall(r'id="no-show-(\w+)"', html(event, path, ORGANISER).text)

    assert offered("/rounds/1/tables/1") == ["p2"]
    assert offered() == ["p2", "p3", "p4"]
    event.do("/players/p3/drop")
    event.pair(draft=True)
    assert offered() == ["p2", "p4"]
    assert desk_has(event, "earlier")
    event.do("/rounds/2/publish")
    assert offered() == []


def test_the_desk_reminds_of_sealed_lists(server):
    event = HostedTournament.create(server, 2, rounds=1, lists=True)
    assert event.put_list("p1", "Three trolls").is_success
    event.play_round()
    assert desk_has(event, "sealed-lists")
    event.do("/finish")
    assert desk_has(event, "sealed-lists")
    event.do("/lists/open")
    assert not desk_has(event, "sealed-lists")


def test_a_player_comes_first_in_their_own_report(server):
    event = HostedTournament.create(server, 2)
    event.pair([["p1", "p2"]])
    for own, other in (("p1", "p2"), ("p2", "p1")):
        page = html(event, by=own).text
        assert re.findall(r'name="vp\.(\w+)"', page) == [own, other]
        assert re.findall(r'name="winner" value="[^"]*(p\d)', page) == [own, other]


def test_an_import_that_has_no_undo_has_a_remedy(server):
    event = HostedTournament.create(server)
    event.import_players("Name,Club\nAnn Lee,North\nBo Lind,South")
    assert (desk_has(event, "undo"), desk_has(event, "remedy")) == (True, False)
    event.import_players("Name,Club\nAnn Lee,North Gate\nBo Lind,South")
    assert (desk_has(event, "undo"), desk_has(event, "remedy")) == (False, True)


def test_a_finished_event_offers_nothing_that_changes_its_standings(server):
    event = HostedTournament.create(server, 2)
    event.play_round()
    changes = re.compile(r'data-api="\S+ \S+/(drop|pin|penalties|disqualify|result)\?')

    def offered():
        paths = ("/players/p1", "/rounds/1/tables/1")
        return [bool(changes.search(html(event, path, ORGANISER).text)) for path in paths]

    assert offered() == [True, True]
    event.do("/finish")
    assert offered() == [False, False]


def test_the_desk_keeps_its_rows_still_and_its_last_step_out_of_the_way(visitors, server):
    event = HostedTournament.create(server, NAMES, tiebreaks=["vp"], rounds=1)
    event.pair(ROUND_1)
    event.result(1, 3, "p6", "p5", vp={"p5": 1, "p6": 8})
    desk = join(visitors.phone, event)
    desk.get_by_role("link", name="No result").click()
    desk.wait_for_url(re.compile("only=open"))
    desk.locator("#table-1-1").evaluate("row => row.scrollIntoView()")
    place = desk.locator("#table-1-2").bounding_box()
    expect(enter(desk, "1-1", "Zoë", 6, 2)).to_contain_text("6–2")
    assert desk.locator("#table-1-2").bounding_box() == place
    expect(desk.locator("#undo")).to_be_in_viewport(ratio=1)
    photograph(desk, "tournament-last-step", whole=False)
    desk.locator("#table-1-2 input").first.click()
    expect(desk.locator("#undo")).to_have_css("position", "static")

    row = desk.locator("#table-1-3")
    row.get_by_label("VP of Flo").fill("9")
    press(row, "Flo won")
    expect(desk.get_by_role("alertdialog").locator(".primary")).to_contain_text("Flo won 9–1")
    press(desk.get_by_role("alertdialog"), "Cancel")
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().bottom - innerHeight)")
    press(desk, "Confirm table 3")
    expect(row).to_contain_text("Flo won 8–1")
    expect(desk.locator("#undo.floating")).to_contain_text("table 3")
    box = row.bounding_box()
    assert box["y"] + box["height"] <= desk.locator("#undo").bounding_box()["y"] + 1
    event.result(1, 2, "p3", vp={"p3": 7, "p4": 3})
    visit(desk, event, "/standings")
    expect(desk.locator("#rank-p3 .tie")).to_be_visible()
    expect(desk.locator("#rank-p3 .tie")).to_contain_text(re.compile(r"Flo.* 7 .* 8"))
    expect(desk.locator(".tie")).to_have_count(4)
    inspect(desk, "standings-ties")


def test_one_empty_vp_field_is_asked_about_and_a_saved_result_leads_back_to_the_desk(
    visitors, server
):
    event = HostedTournament.create(server, NAMES)
    event.pair(ROUND_1)
    desk = join(visitors.phone, event)
    row, question = enter(desk, "1-1", "Zoë", 15), desk.get_by_role("alertdialog")
    expect(question).to_contain_text(NAMES[1])
    question.locator(".primary").click()
    expect(row).to_contain_text("15–0")
    visit(desk, event, "/rounds/1/tables/2")
    desk.get_by_label("A draw").check()
    press(desk, "Record the result")
    expect(desk.locator("#to-the-desk")).to_be_in_viewport(ratio=1)
    photograph(desk, "table-recorded", whole=False)


def test_a_player_who_is_looking_elsewhere_is_told_of_their_table(visitors, server):
    event = HostedTournament.create(server, NAMES, lists=True)
    phone = join(visitors.phone, event, "p2")
    flash = phone.locator("#flash a")
    phone.locator(".foot").scroll_into_view_if_needed()
    event.pair(ROUND_1)
    expect(flash).to_contain_text("Zoë")
    expect(flash).to_be_in_viewport(ratio=1)
    photograph(phone, "tournament-flash", whole=False)
    flash.click()
    expect(phone.locator("#now h2")).to_be_in_viewport()
    expect(flash).to_have_count(0)

    visit(phone, event, "/standings")
    event.do("/rounds/1/swap", players=["p2", "p4"], reason="Club mates")
    expect(flash).to_contain_text("Cy")
    inspect(phone, "flash-standings")
    flash.click()
    expect(phone.locator("#now h2")).to_have_text("Table 2")
