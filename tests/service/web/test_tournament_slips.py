"""The organiser's slips: the pages head them off, or put them right where they show."""

import re

from playwright.sync_api import expect

from tests.service.web.test_tournament_day import agree, expect_next, follow, inspect, press
from tests.service.web.test_tournament_tasks import give_reason, html, join, unfold, visit
from tests.support.browser import photograph
from tests.support.tournament import ORGANISER, HostedTournament

NAMES = ["Zoë", "Bo", "Cy", "Di", "Ed", "Flo"]
ROUND_1 = [["p1", "p2"], ["p3", "p4"], ["p5", "p6"]]
OVERFLOW = "all => all.map(e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight])"


def play(event, number, scores):
    for table, (first, second) in enumerate(scores, 1):
        one, other = event.table(number, table)["players"]
        event.result(number, table, one, vp={one: first, other: second})


def ranking(event):
    shown = ("rank", "name", "points", "tiebreaks", "record")
    return [[row[key] for key in shown] for row in event.standings().values()]


def enter(desk, table, winner, *scores):
    row = desk.locator(f"#table-{table}")
    for field, score in zip(row.get_by_role("spinbutton").all(), scores, strict=False):
        field.fill(str(score))
    press(row, f"{winner} won")
    return row


def stop_following(page):
    """As on bad wifi: the page hears of nothing until it sends something itself."""
    page.evaluate("dispatchEvent(new Event('pagehide'))")


def test_an_event_with_one_of_each_slip_ends_as_a_clean_one(visitors, server):
    terms = {"rounds": 2, "scoring": {"win": 5}, "tiebreaks": ["vp", "sos"]}
    clean = HostedTournament.create(server, NAMES, **terms)
    clean.pair(ROUND_1)
    play(clean, 1, [(4, 2), (6, 1), (9, 3)])

    event = HostedTournament.create(server, NAMES, name="Sprnig Open", rounds=2)
    desk = join(visitors.laptop, event)

    # One person is entered twice.
    desk.locator("#add").get_by_label("Name").fill("zoe")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alertdialog")).to_contain_text("Zoë")
    desk.keyboard.press("Enter")
    expect(desk.locator("#add .problem")).to_be_visible()
    assert len(event.players()) == 6
    press(desk, "Add the player")
    agree(desk, "Yes, somebody else")
    desk.locator("#namesakes a[href$=p7]").click()
    inspect(desk, "slip-remove")
    press(desk, "Remove this player")
    agree(desk, "Remove this player")
    expect(desk.locator(".roster li")).to_have_count(6)

    # The round is paired wrongly, twice.
    phone = join(visitors.phone, event, "p2")
    event.pair([["p1", "p6"], ["p2", "p5"], ["p3", "p4"]])
    follow(desk, "Desk")
    give_reason(desk, "Withdraw round 1", "Withdraw the round")
    expect(phone.locator("#news [data-kind=withdrawn]")).to_be_visible()
    event.pair([["p1", "p4"], ["p3", "p2"], ["p5", "p6"]])
    event.result(1, 3, "p5", vp={"p5": 9, "p6": 3})
    swap = unfold(desk, "Swap two players")
    expect(swap.locator("select").first.locator("option")).to_have_count(1 + 4)
    swap.locator("select").first.select_option("p2")
    swap.locator("select").last.select_option("p4")
    swap.get_by_label("Reason").fill("They sat at each other's tables")
    inspect(desk, "slip-swap")
    press(swap, "Swap their places")
    expect(phone.locator("#news [data-kind=swapped]")).to_be_visible()
    expect(phone.locator("#now h2")).to_have_text("Table 1")
    inspect(phone, "slip-swapped")

    # A result goes to the wrong table, and another to the wrong player.
    expect(enter(desk, "1-1", "Zoë", 6, 1)).to_contain_text("6–1")
    press(desk, "Undo")
    photograph(desk, "tournament-slip-undo", whole=False)
    agree(desk, "Undo it")
    expect_next(desk, "Collect 2 more results")
    enter(desk, "1-2", "Di", 6, 1)
    agree(desk, "Record: Di won 1–6")
    expect(desk.locator("#table-1-2")).to_contain_text("Di won 1–6")
    event.result(1, 1, "p1", "p1", vp={"p1": 4, "p2": 2})
    expect(desk.locator("#table-1-1")).to_contain_text("reported")
    photograph(desk, "tournament-slip-reported", whole=False)
    enter(desk, "1-1", "Zoë")
    expect(phone.locator("#final")).to_contain_text("Zoë won 4–2")

    # It is noticed only once the next round is drafted.
    press(desk, "Draft round 2")
    expect(desk.locator("#draft")).to_be_visible()
    visit(desk, event, "/rounds/1/tables/2")
    give_reason(desk, "Clear the result", "Clear it")
    expect(desk.locator("#status")).to_have_text("playing")
    desk.get_by_label("Cy won").check()
    desk.get_by_label("VP of Cy").fill("6")
    desk.get_by_label("VP of Di").fill("1")
    press(desk, "Record the result")
    expect(desk.locator("#status")).to_have_text("Cy won 6–1")

    # The name and the terms were never set.
    follow(desk, "Settings")
    unfold(desk, "Change the name").get_by_label("Name of the event").fill("Spring Open")
    desk.locator("#rename").get_by_label("Reason").fill("Mistyped")
    press(desk, "Save the name")
    expect(desk.locator("h1")).to_have_text("Spring Open")
    form = unfold(desk, "Change the points or tiebreaks")
    form.get_by_role("radio", name="My own").check()
    form.get_by_label("Win", exact=True).fill("5")
    for place, tiebreak in enumerate(["vp", "sos", ""], 1):
        form.get_by_label(f"Tiebreak {place}").select_option(tiebreak)
    form.get_by_label("Reason").fill("As in the players' pack")
    inspect(desk, "slip-settings")
    press(form, "Save points and tiebreaks")
    expect(desk.locator("#terms .facts")).to_contain_text("Win 5")

    follow(desk, "Desk")
    expect(desk.locator("#stale")).to_be_visible()
    inspect(desk, "slip-stale")
    press(desk.locator("#stale"), "Draft again")
    press(desk, "Publish round 2")
    expect_next(desk, "Collect 3 more results")
    clean.pair([table["players"] for table in event.round(2)["tables"]])
    for each in (clean, event):
        play(each, 2, [(30, 20), (50, 40), (70, 60)])

    # An earlier game is reopened, and somebody enters who never plays.
    assert event.delete("/rounds/1/tables/1/result", reason="Recount").is_success
    expect(phone.locator("#news [data-kind=reopened]")).to_be_visible()
    event.result(1, 1, "p1", "p1", vp={"p1": 4, "p2": 2})
    expect(phone.locator("#reopened-1")).to_contain_text("Zoë won 4–2")
    inspect(phone, "slip-reopened")
    press(phone, "Confirm this result")
    expect_next(desk, "Finish the tournament")
    event.enter("Gus")
    expect(desk.locator("#heading")).to_contain_text("7 players")
    press(desk, "Finish the tournament")
    agree(desk, "Finish the tournament")

    rank = clean.standings()["p2"]["rank"]
    expect(phone.locator("#now h2")).to_contain_text(f"You ranked {rank} of 6")
    assert event.view()["scoring"] == clean.view()["scoring"]
    assert ranking(event)[:6] == ranking(clean)
    follow(desk, "Standings")
    expect(desk.locator("tbody tr").last).to_contain_text(re.compile(r"Gus\s+not played"))
    report = event.get("/audit").json()
    assert (report["ok"], report["complete"], report["finished"]) == (True, True, True)


def test_the_desk_asks_before_a_doubtful_or_final_result(visitors, server):
    event = HostedTournament.create(server, NAMES, rules=["warband"])
    event.pair(ROUND_1)
    event.result(1, 2, "p3", "p3", vp={"p3": 4, "p4": 2})
    desk = join(visitors.laptop, event)
    enter(desk, "1-1", "Bo", 5, 3)
    expect(desk.get_by_role("alertdialog")).to_contain_text(re.compile("fewer VP.*End the game"))
    agree(desk, "Cancel")
    assert event.table(1, 1)["result"] is None

    event.result(1, 1, "p2", "p2", forfeit=True)
    press(desk, "Accept the forfeit")
    agree(desk, "End the game")
    expect(desk.locator("#table-1-1")).to_contain_text("Bo won by forfeit")

    # Typing replaces a reported score, and Enter alone keeps one.
    desk.get_by_role("searchbox").focus()
    desk.keyboard.type("2\n7\n\n")
    agree(desk, "End the game")
    expect(desk.locator("#table-1-2")).to_contain_text("Cy won 7–2")

    follow(desk, "Table 3")
    expect(unfold(desk, "Record a forfeit").locator(":checked")).to_have_count(0)
    desk.get_by_label("Ed forfeited").check()
    press(desk, "Record the forfeit")
    agree(desk, "End the game")
    expect(desk.get_by_role("heading", name="Amend the forfeit")).to_be_visible()
    inspect(desk, "slip-forfeit")
    desk.get_by_label("Flo forfeited").check()
    desk.locator("#forfeited").get_by_label("Reason").fill("The other way round")
    press(desk, "Record the forfeit")
    expect(desk.locator("#status")).to_have_text("Ed won by forfeit")

    # Once it is cleared, the game goes on, and a swap asks before it voids that.
    give_reason(desk, "Clear the result", "Clear it")
    assert event.delete("/rounds/1/tables/2/result", reason="Wrong table").is_success
    swap = unfold(desk, "Swap two players")
    swap.locator("select").first.select_option("p6")
    swap.locator("select").last.select_option("p4")
    swap.get_by_label("Reason").fill("Club mates")
    press(swap, "Swap their places")
    agree(desk, "Swap, and start anew")
    expect(desk.locator("#table h2").first).to_have_text("Ed v Di")


def test_a_page_that_is_behind_says_what_really_happened(visitors, server):
    event = HostedTournament.create(server, NAMES[:2])
    event.pair([["p1", "p2"]])
    event.result(1, 1, "p1", "p1", vp={"p1": 4, "p2": 2})
    desk, phone = join(visitors.laptop, event), join(visitors.phone, event, "p2")
    for page in (desk, phone):
        stop_following(page)

    event.result(1, 1, "p1", "p1", vp={"p1": 5, "p2": 2})
    with visitors.refusals(400, 409, 422):
        press(phone, "Confirm this result")
        expect(phone.locator("#now .problem")).to_be_visible()
        expect(phone.locator("#confirm")).to_contain_text("5–2")
        assert event.table(1, 1)["status"] == "reported"
        press(phone, "Confirm this result")
        expect(phone.locator("#final")).to_be_visible()

        row = enter(desk, "1-1", "Zoë")
        expect(row).to_contain_text("5–2")
        expect(row.locator(".problem")).to_be_visible()
        expect(row).not_to_contain_text(re.compile("reason", re.I))


def test_a_stale_cut_is_made_again_and_sixteen_fit_the_projector(visitors, server):
    event = HostedTournament.create(server, rounds=1)
    surnames = ("Li", "Lindqvist", "Papadopoulos", "Achterberg-Featherstonehaugh")
    names = [
        f"{first} {last}" for first in ("Bo", "Ines", "Kwabena", "Maximiliane") for last in surnames
    ]
    event.import_players("\n".join(["Name", *names]))
    event.play_round()
    best = event.do("/cut", size=16)["players"][0]
    event.do("/penalties", player=best, points=9, reason="Late")
    desk = join(visitors.laptop, event)
    photograph(desk, "tournament-slip-cut", whole=False)
    press(desk, "Make the cut again")
    expect(desk.locator("#miscut")).to_have_count(0)
    assert event.view()["cut"]["seeds"][-1] == best

    for _ in range(4):
        event.play_round()
    for width, height in [(1280, 720), (1920, 1080)]:
        desk.set_viewport_size({"width": width, "height": height})
        visit(desk, event, "/projector")
        photograph(desk, "tournament-top-16", whole=False)
        assert desk.locator("html, #bracket .scroll").evaluate_all(OVERFLOW) == [[0, 0], [0, 0]]
        expect(desk.locator(".bracket li")).to_have_count(15)
        expect(desk.locator(".bracket p > span").first).to_have_css("overflow-wrap", "normal")


def test_a_format_1_event_explains_what_it_cannot_take(server):
    for log_format, explained in ((1, True), (2, False)):
        event = HostedTournament.create(server, NAMES, format=log_format)
        event.pair(ROUND_1)
        event.result(1, 1, "p1")
        event.enter("Gus")
        for path in ("", "/rounds/1/tables/1", "/rounds/1/tables/2", "/players/p7", "/settings"):
            page = html(event, path, ORGANISER).text
            offered = re.search(r'/swap\?|DELETE \S+/(result|p7)\?|name="scoring', page)
            assert ("data-too-old" in page, not offered) == (explained, explained), path


def test_no_late_player_is_offered_the_seat_opposite_a_dropped_one(server):
    event = HostedTournament.create(server, 3)
    event.pair([["p1", "p2"], ["p3", None]])
    event.enter("Di")
    assert 'id="seat"' in html(event, by=ORGANISER).text
    event.do("/players/p3/drop")
    assert 'id="seat"' not in html(event, by=ORGANISER).text


def test_a_game_whose_round_was_withdrawn_says_so(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    game = f"/games/{event.pair()['tables'][0]['game']}"
    assert 'id="void"' not in server.http.get(game).text
    event.delete("/rounds/1", reason="Too early")
    assert 'id="void"' in server.http.get(game).text


def test_the_audit_page_heads_tiebreaks_as_the_standings_do(server):
    event = HostedTournament.create(server, 2)
    event.play_round()
    names = re.findall(
        r'<th scope="col" class="num tiebreak">(.*?)<', html(event, "/standings").text
    )
    assert (
        re.findall(r'<th scope="col" class="num">(.*?)<', html(event, "/audit").text)[2:] == names
    )
