"""The organiser's, judge's and player's other tasks, each by its page."""

import re

from playwright.sync_api import expect

from tests.service.web.test_tournament_day import agree, expect_next, follow, inspect, press
from tests.support.tournament import ORGANISER, HostedTournament


def join(opener, event, holder=ORGANISER):
    """Joining replaces the token, so the client is given the browser's."""
    page = opener(f"{event.server.url}/tournaments/{event.id}/join#{event.tokens[holder]}")
    press(page, "Take this seat")
    expect(page.locator("#sections")).to_be_visible()
    event.tokens[holder] = page.context.cookies()[0]["value"].partition(".")[2]
    return page


def visit(page, event, path=""):
    page.goto(f"/tournaments/{event.id}{path}")


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()
    return page.locator("details[open]", has=page.locator("summary", has_text=summary))


def give_reason(page, summary, button, reason="Agreed with the head judge"):
    form = unfold(page, summary)
    form.get_by_label("Reason").fill(reason)
    press(form, button)


def html(event, path="", by=None):
    cookie = {"cookie": f"t-{event.id}={by}.{event.tokens[by]}"} if by else {}
    return event.server.http.get(f"/tournaments/{event.id}{path}", headers=cookie)


def test_a_player_signs_up_hands_in_a_list_checks_in_and_reaches_their_game(visitors, server):
    event = HostedTournament.create(server, ["Bo"], rules=["first-blood", "reported"])
    desk = join(visitors.laptop, event)
    press(desk, "Open registration")
    link = desk.get_by_role("textbox", name="Link for signing up").input_value()
    follow(desk, "Settings")
    desk.get_by_label("Pair only players who have checked in").check()
    desk.get_by_label("Collect army lists").check()
    desk.get_by_label("Deadline for lists").fill("2099-03-06T09:00")
    press(desk, "Save the settings")
    expect(desk.locator("#lists")).to_contain_text("0 open, 0 sealed, 1 missing")
    expect(desk.get_by_label("Deadline for lists")).to_have_value("2099-03-06T09:00")

    phone = visitors.phone(link)
    phone.get_by_label("Name").fill("Ann")
    inspect(phone, "sign-up-open")
    press(phone, "Sign me up")
    phone.get_by_label("Type or paste the list").fill('list = "No Such Raiders"')
    press(phone, "Check the list")
    expect(phone.get_by_role("alert")).to_contain_text("No Such Raiders")
    inspect(phone, "mine-list")
    press(phone, "Check in")
    expect(phone.locator("#now")).to_contain_text("Checked in")
    expect(phone.get_by_label("Type or paste the list")).to_have_value('list = "No Such Raiders"')
    phone.get_by_label("Type or paste the list").fill('list = "Fen Raiders"')
    press(phone, "Check the list")
    press(phone, "Seal this list")
    expect(phone.locator("#list")).to_contain_text("Revision 1 is in force")
    phone.get_by_text("Replace my list").click()
    phone.get_by_text("Or build the list here").click()
    press(phone, "Add Levy")
    phone.get_by_text("Add a profile of your own").click()
    for label, value in {"Name": "<i>Jarl</i>", "Points": "90", "Warriors": "1"}.items():
        phone.locator("#build").get_by_label(label, exact=True).fill(value)
    press(phone, "Add it")
    expect(phone.locator(".meters")).to_contain_text("165/500")
    inspect(phone, "mine-build")
    press(phone, "Check what I built")
    press(phone, "Seal this list")
    expect(phone.locator("#list > ul > li > b")).to_have_text(["Levy", "<i>Jarl</i>"])
    assert "It is sealed" in html(event, "/players/p2", ORGANISER).text

    follow(desk, "Desk")
    expect(desk.locator("#listless")).to_have_text("1 without a list: Bo.")
    follow(desk, "Open the check-in list")
    inspect(desk, "players-check-in")
    press(desk, "Check in Bo")
    follow(desk, "All (2)")
    follow(desk, "Bo")
    form = unfold(desk, "Hand in a list for them")
    file = {"name": "bo.toml", "mimeType": "text/plain", "buffer": b'list = "Fen Raiders"'}
    form.get_by_label("Or choose a file").set_input_files(file)
    press(form, "Seal this list")
    expect(desk.locator("#list")).to_contain_text("Handed in")
    follow(desk, "Settings")
    press(unfold(desk, "Open the army lists"), "Show them to everybody")
    expect(desk.locator("#lists")).to_contain_text("2 open, 0 sealed, 0 missing")
    expect(desk.locator("#open-lists")).to_have_count(0)

    follow(desk, "Desk")
    scenario = unfold(desk, "Scenario and options").get_by_label(re.compile("^scenario", re.I))
    scenario.select_option(index=0)
    inspect(desk, "desk-scenario")
    press(desk, "Draft round 1")
    expect(desk.locator("#draft")).to_contain_text("This round's options: scenario")
    drafted = event.round(1)["options"]
    with desk.expect_response(re.compile("/api/rounds")) as again:
        press(desk, "Draft again")
    expect(desk.locator("main")).to_have_attribute("data-seq", str(again.value.json()["seq"]))
    press(desk, "Publish round 1")
    expect(phone.locator("#now")).to_contain_text("This round's options: scenario")
    assert event.round(1)["options"] == drafted != event.view()["options"]
    inspect(phone, "mine-hosted")
    follow(phone, "Go to my game")
    expect(phone.locator("main")).to_have_attribute("data-role", re.compile("[ab]1"))
    follow(phone, "See the clock, or call a judge")
    expect(phone.locator("#now")).to_contain_text("judge")
    follow(phone, "Go to my game")
    press(phone, "Concede")
    press(phone, "Yes, concede")
    expect(phone.locator("#afterwards")).to_be_visible()
    follow(phone, "Back to the tournament")
    expect(phone.locator("#now")).to_be_visible()


def test_an_organiser_swaps_overrides_seats_a_late_player_and_withdraws(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di", "Ed"])
    event.play_round([["p1", "p2"], ["p3", "p4"], ["p5", None]])
    event.pair([["p1", "p3"], ["p2", "p5"], ["p4", None]], draft=True)
    desk = join(visitors.laptop, event)
    desk.locator("#swap select").first.select_option("p3")
    desk.locator("#swap select").last.select_option("p2")
    press(desk, "Swap their places")
    expect(desk.locator("#publish")).to_contain_text("Ann and Bo have already met")
    desk.locator("#publish").get_by_label("Reason").fill("They asked for it")
    press(desk, "Override and publish round 2")
    expect_next(desk, "Collect 2 more results")

    follow(desk, "Players")
    unfold(desk, "Enter players")
    desk.locator("#add").get_by_label("Name").fill("Flo")
    press(desk, "Add the player")
    expect(desk.locator("#player-p6")).to_be_visible()
    follow(desk, "Desk")
    press(desk, "Give them the bye's seat")
    expect_next(desk, "Collect 3 more results")
    assert event.table(2, 3)["players"] == ["p4", "p6"]

    press(desk.locator("#table-2-2"), "Draw")
    expect(desk.locator("#table-2-2")).to_contain_text("Drawn")
    press(desk, "Start the clock")
    press(desk, "Pause the clock")
    expect(desk.get_by_role("timer")).to_contain_text("clock stopped")
    press(unfold(desk, "Adjust"), "Reset the clock")
    expect(desk.locator("#set-clock")).not_to_have_attribute("open", "")
    expect(desk.get_by_role("timer")).to_contain_text("60:00")
    press(unfold(desk, "Adjust"), "Add")
    expect(desk.get_by_role("timer")).to_contain_text("65:00")
    follow(desk, "Table 1")
    press(unfold(desk, "Give this table more time"), "Extend")
    expect(desk.get_by_role("timer")).to_contain_text("70:00")
    unfold(desk, "Record a forfeit").get_by_label("Ann forfeited").check()
    press(desk, "Record the forfeit")
    expect(desk.locator("#status")).to_have_text("Bo won by forfeit")

    follow(desk, "Desk")
    give_reason(desk, "Withdraw round 2", "Withdraw the round")
    expect_next(desk, "Pair round 2")
    assert "Round 2 was withdrawn" in html(event, "/rounds/2/tables/1").text
    assert "as of round 1" in html(event, "/players/p1?round=2").text
    press(desk, "Draft round 2")
    expect(desk.locator("#draft")).to_be_visible()
    event.do("/players/p6/drop")
    expect(desk.locator("#stale")).to_be_visible()
    press(desk, "Discard the draft")
    press(unfold(desk, "Finish now"), "Finish the tournament")
    agree(desk, "Finish the tournament")
    give_reason(desk, "Reopen the tournament", "Reopen")
    expect_next(desk, "Pair round 2")


def test_a_judge_manages_players_and_results_and_the_organiser_erases(visitors, server):
    event = HostedTournament.create(server, ["Ann Lee", "Bo"])
    event.play_round([["p1", "p2"]])
    desk = join(visitors.laptop, event)
    follow(desk, "Settings")
    desk.get_by_label("Judge's name").fill("Jo")
    press(desk, "Appoint")
    judge = visitors.phone(unfold(desk, "Judge Jo").get_by_role("textbox").input_value())
    press(judge, "Take this seat")
    expect(judge.locator("#next")).to_contain_text("Next, for the organiser")
    expect(judge.locator("#next").get_by_role("button")).to_have_count(0)

    player = join(visitors.phone, event, "p2")
    give_reason(player, "Dispute this result", "Open a dispute", "Ann Lee moved twice")
    follow(judge, "Rule on table 1")
    give_reason(judge, "Close the dispute with no change", "Close the dispute")
    expect(judge.get_by_role("heading", name="Amend the result")).to_be_visible()
    judge.get_by_label("Bo won").check()
    judge.get_by_label("Reason").first.fill("The slip was misread")
    press(judge, "Change the result")
    expect(player.locator("#final")).to_contain_text("Bo won")
    press(unfold(player, "Leave the tournament"), "Drop me")
    expect(player.locator("#out")).to_contain_text("You have dropped")

    follow(judge, "Bo")
    press(judge, "Bring back")
    expect(player.locator("#out")).to_be_hidden()
    unfold(judge, "Edit name").get_by_label("Club").fill("Harbour")
    press(judge, "Save")
    unfold(judge, "Pin a table").get_by_label("Table").fill("7")
    press(judge, "Save the table")
    form = unfold(judge, "Give a penalty")
    form.get_by_label("Points off").fill("1")
    form.get_by_label("Reason").fill("Lee side of the table was blocked")
    press(form, "Give it")
    expect(judge.locator("#why")).to_have_text("Ahead of Ann Lee on points: 2 to 0.")
    give_reason(judge, "Reverse this penalty", "Reverse it")
    expect(judge.locator("#why")).to_have_text("Ahead of Ann Lee on points: 3 to 0.")
    give_reason(judge, "Disqualify", "Disqualify them")
    expect(judge.locator("#why")).to_contain_text("Behind Ann Lee")
    expect(judge.locator("#why")).to_contain_text("disqualified")
    assert (event.players()["p2"]["club"], event.players()["p2"]["pinned_table"]) == ("Harbour", 7)

    visit(desk, event, "/players/p2")
    press(unfold(desk, "Their link"), "Make a new link")
    press(desk.get_by_role("alertdialog"), "Make a new link")
    expect(player.locator("#lost")).to_be_visible()
    expect(desk.get_by_role("textbox", name="Link for Bo")).to_be_visible()
    visit(desk, event, "/players/p1/erase")
    desk.get_by_label("Ann Lee moved twice").check()
    desk.get_by_label("I understand").check()
    press(desk, "Erase for good")
    expect(desk.locator("#rank h2")).to_have_text("Player p1")
    log = html(event, "/log").text
    assert "Ann Lee" not in log
    assert "Lee side of the table" in log


def test_the_recovery_link_moves_the_desk_and_slips_can_be_printed_again(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo"])
    join(visitors.phone, event, "p1")
    old = join(visitors.laptop, event)
    visit(old, event, "/move")
    new = visitors.laptop(old.get_by_role("textbox").input_value())
    press(new, "Take this seat")
    expect(old.locator("#lost")).to_be_visible()
    follow(new, "Send or print the players' links")
    press(new, "Make new links for them")
    press(new.get_by_role("alertdialog"), "Make new links")
    expect(new.locator(".slip h3")).to_have_text(["Bo"])
    assert event.view("p1")["you"] == "p1"


def test_only_staff_see_links_and_nobody_else_a_draft(server):
    event = HostedTournament.create(server, ["Ann", "Bo"])
    event.enter("Cy")
    event.pair(draft=True)
    assert "bye for" in html(event, "/log", ORGANISER).text
    assert event.tokens["p2"] in html(event, "/players/p2", ORGANISER).text
    for by in (None, "p1"):
        for path in ("/print/slips", "/settings", "/players/p2/erase"):
            assert html(event, path, by).status_code == 403
        for path in ("/print/tables", "/print/names", "/print/results", "/rounds/1/tables/1"):
            assert html(event, path, by).status_code == 404
        for path in (
            *("", "/players/p2", "/pairings", "/projector", "/standings", "/print", "/move"),
            *("/log", "/audit"),
        ):
            page = html(event, path, by)
            assert page.status_code == 200
            assert event.tokens["p2"] not in page.text
            assert "versus" not in page.text
            assert "bye for" not in page.text


def test_names_that_sound_alike_are_told_apart(server):
    event = HostedTournament.create(server)
    event.import_players("Name,Club\nsam o'neil,Mill\nSam O\u2019Neil,Harbour\n")
    page = html(event, "/players").text
    assert "neil (Mill)" in page
    assert "Neil (Harbour)" in page


def test_a_list_is_built_on_the_page_only_where_one_form_makes_it_whole(server):
    for units, built in ((1, True), (2, False)):
        options = {"warband": {"units_per_player": units}}
        terms = {"rules": ["warband"], "options": options, "lists": True}
        event = HostedTournament.create(server, ["Ann"], **terms)
        assert ("data-builder" in html(event, by="p1").text) == built


def test_a_large_event_is_paged_and_searched(server):
    event = HostedTournament.create(server)
    event.import_players("\n".join(["Name", "Zoë Müller", *(f"Entrant {n}" for n in range(249))]))
    event.pair()
    assert html(event, by=ORGANISER).text.count("data-quick") == 100
    assert html(event, "?page=2", ORGANISER).text.count("data-quick") == 25
    assert html(event, "?q=117", ORGANISER).text.count("data-quick") == 1
    for path in ("/players", "/standings", "/pairings"):
        found = html(event, f"{path}?q=zoe+MULLER").text
        assert len(re.findall(r'id="(?:player-p|rank-p|pairing-)\d', found)) == 1
        assert "Zoë Müller" in found
    assert html(event, "/print/names").text.count('scope="row"') == 250
