"""The battle report, from the service and from an archive."""

import re
from pathlib import Path

import pytest

from tests.service.cli.archives import played, run
from tests.support import sample_report
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import CONCEDE, STEP_BACK, STRIKE, duel, passing
from tests.support.reports import Report, report_of
from warband_service.games.report import document, views

RECORDED = sorted((Path(__file__).parents[2] / "games").glob("*.warband"))


def tell(game, by, text, about=None):
    return succeeded(game.post("/story", by, {"text": text, "about": about}))["seq"]


def story_on_page(game, **query):
    html = game.server.http.get(f"/games/{game.id}", params=query).text
    return html.partition('id="passages"')[2].partition("</section>")[0]


def written(folder, archive, *flags):
    done = run(folder, "replay", archive, "--html", folder / "report.html", *flags)
    assert done.exit_code == 0, done.output
    return Report((folder / "report.html").read_text(encoding="utf-8"))


def test_it_has_the_cast_each_move_with_its_board_and_the_last_receipt(game):
    game.act("a1", STRIKE)
    receipt = game.act("b1", CONCEDE)["receipt"]
    report = report_of(game)
    assert report.values("data-cast") == ["a1-1", "b1-1"]
    assert all(name in report.text["cast"] for name in ("Ann", "Bo", "Reaver", "Hatchet"))
    assert (report.moves, report.boards) == ([1, 2, 3, 4, 5, 6], 6)
    assert game.entries()[5]["text"] in report.text["move-5"]
    assert report.text["receipt"] == receipt
    report.assert_inert()


def test_each_passage_stands_with_what_it_is_about(server):
    game = HostedGame.create(server, undo="free")
    tell(game, "judge", "PROLOGUE")
    muster = game.act("a1", {"type": "warband.muster", "loadout": "reaver"}, narration="OWN")
    game.act("b1", {"type": "warband.muster", "loadout": "mender"}, narration="UNDONE")
    succeeded(game.post("/undo", "b1", {}))
    game.act("b1", {"type": "warband.muster", "loadout": "reaver"})
    tell(game, "a1", "MEANWHILE")
    game.act("a1", CONCEDE)
    later = tell(game, "b1", "LATER", muster["seq"])
    tell(game, "b1", "EPILOGUE")
    tell(game, "a1", "REPLY", later)
    report = report_of(game)
    told = {
        place: [word for word in report.text[place].split() if word.isupper() and len(word) > 2]
        for place in ("prologue", "epilogue")
    }
    assert told == {"prologue": ["PROLOGUE"], "epilogue": ["EPILOGUE"]}
    first = report.text["move-1"]
    assert first.index("OWN") < first.index("LATER") < first.index("REPLY")
    assert "MEANWHILE" in report.text["move-2"]
    assert "UNDONE" not in report.html
    assert report.moves == [1, 2, 3]


def test_the_scene_opens_it_and_an_agreed_ending_has_its_proposal(server):
    game = HostedGame.create(server)
    game.act("a1", {"type": "warband.muster", "loadout": "reaver"}, narration="HERO")
    tell(game, "b1", "SCENE")
    game.play(until=lambda view: view["stage"] != "deployment")
    asked = succeeded(game.post("/rulings", "a1", {"reason": "PARLEY"}))["seq"]
    succeeded(game.post(f"/rulings/{asked}/accept", "b1", {}))
    report = report_of(game)
    places = [report.html.index(each) for each in ("SCENE", "HERO", 'id="cast"', 'id="move-1"')]
    assert places == sorted(places)
    assert report.text["move-1"] in report.text["setting-up"]
    assert "PARLEY" in report.text[f"move-{report.moves[-1]}"]


def test_only_an_agreed_proposal_is_told_as_true(server):
    game = duel(server, options={"warband": {"consequences": True}})
    answers = [("a1", "agree"), ("a1", "decline"), ("b1", "withdraw")]
    for by, action in [*((by, {"type": f"warband.{to}"}) for by, to in answers), ("a1", STRIKE)]:
        game.act("b1", {"type": "warband.propose", "lose": {"a1-1": 1}}, narration="It falls.")
        game.act(by, action, narration="So.")
    game.act("a1", {"type": "warband.propose", "lose": {"a1-1": 1}}, narration="It rises.")
    fates = ["declined", "withdrawn", "lapsed", "open"]
    assert report_of(game).values("data-fate") == fates
    assert re.findall(r'data-fate="(\w+)"', story_on_page(game)) == fates


def test_what_was_told_of_an_undone_move_is_in_no_report_or_replay(server):
    game = duel(server, undo="free")
    blow = game.act("a1", STRIKE)["seq"]
    tell(game, "a1", "UNDONE too", tell(game, "b1", "UNDONE", blow))
    succeeded(game.post("/undo", "a1", {}))
    later = game.act("a1", STEP_BACK, narration="KEPT")["seq"]
    game.act("b1", CONCEDE)
    for html in (report_of(game).html, story_on_page(game, at=later)):
        assert ("UNDONE" in html, "KEPT" in html) == (False, True)
    assert story_on_page(game).count("data-taken-back") == 2


def test_words_stay_text_and_go_once_they_are_erased(server):
    name, words = "<img src=x>{b1}", "</style><script>x</script> {a1}\nsecond line"
    game = HostedGame.create(server, sides=[[name], ["Bo"]])
    seq = tell(game, "b1", words)
    report = report_of(game)
    assert name in report.text["cast"]
    assert words in report.text["prologue"]
    report.assert_inert()
    succeeded(game.request("DELETE", f"/texts/{seq}", "b1"))
    assert "second line" not in report_of(game).html


def test_it_shows_only_what_its_maker_may_see(server, tmp_path):
    def secrets(seat):
        both = zip(game.entries(seat), game.entries(), strict=True)
        return [own["text"] for own, public in both if own["text"] != public["text"]]

    game = HostedGame.create(server, ["first-blood"])
    game.play(until=lambda _: secrets("a1") and secrets("b1"))
    hidden = {seat: secrets(seat)[0] for seat in ("a1", "b1")}
    for by in ("a1", "b1", "judge", None):
        report = report_of(game, by)
        told = "".join(report.text.values())
        assert {seat for seat in hidden if hidden[seat] in told} == {by} & hidden.keys()
        assert ("secrets" in report.text) == (by in hidden)
        assert not any(token in report.html for token in game.tokens.values())
        # An export holds no secret of anybody else's, so its report cannot.
        assert written(tmp_path, game.export(by)).html == report.html
    game.act("b1", CONCEDE)
    assert all(secret in "".join(report_of(game).text.values()) for secret in hidden.values())
    wrong = game.server.http.get(f"{game.path}/report.html", headers={"Authorization": "Bearer x"})
    refused(wrong, 401)


@pytest.mark.parametrize("archive", RECORDED, ids=lambda path: path.stem)
def test_every_ruleset_has_one(archive, tmp_path):
    report = written(tmp_path, archive.read_bytes())
    assert report.moves == list(range(1, len(report.moves) + 1))
    assert report.boards > 1
    assert report.values("data-cast")
    report.assert_inert()


def test_a_long_game_keeps_its_ends_its_story_and_some_boards(game, monkeypatch):
    game.act("a1", STRIKE)
    game.act("a1", STEP_BACK, narration="In the middle")
    for _ in range(4):
        [seat] = game.view()["waiting_for"]
        game.act(seat, passing(seat))
    monkeypatch.setattr(views, "MOST_MOVES", 4)
    monkeypatch.setattr(document, "MOST_BOARDS", 2)
    report = report_of(game)
    assert (report.moves, report.values("data-left-out")) == ([1, 2, 6, 9, 10], ["3", "2"])
    assert (report.boards, "thinned" in report.text) == (2, True)
    monkeypatch.setattr(document, "MOST_BOARD_BYTES", 1)
    monkeypatch.setattr(views, "MOST_PASSAGES", 2)
    told = [tell(game, "b1", f"Part {number}") for number in range(3)]
    report = report_of(game)
    assert (report.boards, report.values("data-passage")) == (1, ["6", str(told[-1])])


def test_the_command_stops_where_it_is_told_and_spoils_no_file(server, tmp_path):
    archive = played(server).archive
    assert written(tmp_path, archive, "--at", 3).moves == [1, 2, 3]
    for flags in [
        ("--html", tmp_path / "game.warband"),
        ("--html", tmp_path / "no" / "report.html"),
        ("--html", tmp_path / "new.html", "--json"),
        ("--html", tmp_path / "new.html", "--at", 9999),
    ]:
        assert run(tmp_path, "replay", archive, *flags).exit_code == 2
    assert (tmp_path / "game.warband").read_bytes() == archive
    assert not (tmp_path / "new.html").exists()


def test_the_manuals_sample_has_the_words_of_a_report_made_now(tmp_path):
    fresh = written(tmp_path, sample_report.tale().archive())
    kept = Report(sample_report.PAGE.read_text(encoding="utf-8"))
    for part in ("cast", "prologue", *(f"move-{move}" for move in fresh.moves), "epilogue"):
        assert kept.text[part].split() == fresh.text[part].split(), sample_report.__doc__


def test_a_heros_name_and_a_cards_text_go_once_they_are_erased(server):
    game, card = HostedGame.create(server), sample_report.CHAIN
    seq = game.act("a1", {"type": "warband.muster", "name": "<i>Ulf", "cards": [card]})["seq"]
    assert all(words in report_of(game).text["cast"] for words in ("<i>Ulf", card["text"]))
    succeeded(game.request("DELETE", f"/texts/{seq}", "a1"))
    report = report_of(game)
    assert not any(words in report.html for words in ("Ulf", "Forty links", "{w"))
    assert card["name"] in report.text["cast"]
