"""What an audit makes of a tournament's archive, honest or signed again."""

import json

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit
from tests.support.messages import mentions
from tests.support.tournament_day import finished_day, folder_of
from warband_core import LocalGame
from warband_core.log.archive import read_archive
from warband_core.tournament import actions as a
from warband_rules import first_blood


@pytest.fixture
def day():
    return finished_day()


def fault(forgery, receipts=()):
    report = audit(forgery.signed(), receipts)
    assert not report.ok
    return report.faults[0]


def placed(fault):
    return fault.code, fault.first, fault.game


def test_the_notes_tell_who_did_what_when_and_why(day):
    report = audit(day.archive)
    assert report.complete
    assert mentions(report.result, "Bo")
    notes = [note for note in report.notes if not note.log]
    assert all(note.at == day.event.tournament.entries[note.seq].at for note in notes)
    expected = [
        ("judge", "judge-added", False, ["Jo"]),
        ("settings", "settings-changed", False, ["minutes", 45]),
        ("pairing", "round-paired", False, [1, 2]),
        ("result", "game-result", False, [1, 1, "Ann", "Bo", 1, 0]),
        ("report", "result-reported", False, [1, 2, "Cy", "Cy", "Di", 2, 0]),
        ("report", "result-reported", False, [1, 2, "Di", "Cy", "Di", 2, 0]),
        ("dispute", "dispute-opened", True, [1, 1, "Bo", "Wrong button"]),
        ("result", "game-result", True, [1, 1, "Jo", "Ann", "Bo", 1, 0, "A slip"]),
        ("result", "game-result", False, [1, 1, "Bo", "Ann", 1, 0]),
        ("dispute", "dispute-closed", False, [1, 1, "Jo", "Played on"]),
        ("penalty", "penalty-given", True, ["Jo", "Di", 1, "Late"]),
        ("result", "result-set", True, [1, 2, "Di", "Cy", 5, 0, "Cy", "Di", 2, 0, "Slip misread"]),
        ("pairing", "round-paired", True, [2, "own_cards", "on", "no-rematch", "Grudge match"]),
    ]
    for note, (kind, code, flagged, values) in zip(notes[:13], expected, strict=True):
        assert (note.kind, note.code, note.flagged) == (kind, code, flagged)
        assert mentions(note.text, *values), note.text
    [rewind] = [note for note in report.notes if note.log == day.played.id]
    assert (rewind.seq, rewind.code, rewind.flagged) == (4, "went-back", True)
    assert mentions(rewind.text, 1, 1, "Jo")
    assert sum("Slip misread" in note.text for note in report.notes) == 1


def test_only_the_whole_archive_verifies(day):
    one, other, final = map(folder_of, (day.played, day.typed, day.final))
    missing = day.forgery().drop_folder(final)
    assert placed(fault(missing)) == ("missing-game", day.at["final"], day.final.id)
    swapped = day.forgery().swap_folders(one, other)
    assert placed(fault(swapped)) == ("swapped-game", day.at["round 1"], day.played.id)
    short = day.forgery(day.played).cut(day.played.game.seq)
    assert placed(fault(short)) == ("game-changed", day.at["rewind"] + 1, day.played.id)


@pytest.mark.parametrize(
    ("change", "value"), [("winner", "p2"), ("vp/p1", 9), ("forfeit", True)], ids=str
)
def test_a_result_that_is_not_its_games_fails(day, change, value):
    seq = day.at["conceded"]
    forgery = day.forgery().cut(day.at["rewind"] + 2)
    for path in ("action/outcome", "events/0/after"):
        forgery.put(seq, f"{path}/{change}", value)
    forgery.put(day.at["rewind"], f"events/0/before/{change}", value)
    assert placed(fault(forgery)) == ("wrong-result", seq, day.played.id)


def test_a_rematch_needs_an_override_a_reason_and_its_event(day):
    seq = day.at["round 2"]
    for path, value, code in [
        ("action/override", False, "refused-action"),
        ("reason", None, "refused-action"),
        ("events", [], "wrong-events"),
    ]:
        assert placed(fault(day.forgery().put(seq, path, value))) == (code, seq, None)
    hidden = day.forgery().put(seq, "action/override", False).put(seq, "events", [])
    assert placed(fault(hidden)) == ("refused-action", seq, None)
    assert mentions(fault(hidden).detail, "Cy", "Di", "no-rematch")


def test_wrong_seeds_or_a_wrong_final_order_fail(day):
    for seq in (day.at["cut"], day.at["finish"]):
        order = day.forgery().entry(seq)["events"][0]["players"]
        forgery = day.forgery().put(seq, "events/0/players", order[::-1])
        assert placed(fault(forgery)) == ("wrong-events", seq, None)


@pytest.mark.parametrize(
    ("entry", "path", "who", "code"),
    [
        ("amend", "by", "p4", "refused-action"),
        ("amend", "by", "j2", "unknown-author"),
        ("amend", "by", "host", "refused-action"),
        ("amend", "by", "j1", "wrong-result-author"),
        ("report", "by", "p1", "refused-action"),
        ("confirm", "by", "p3", "wrong-events"),
        ("conceded", "by", "p1", "refused-action"),
        ("conceded", "action/judge", "j1", "wrong-result-author"),
        ("rewind", "action/judge", "j7", "unknown-author"),
        ("rewind", "action/judge", None, "wrong-result-author"),
        ("penalty", "by", "p3", "refused-action"),
        ("round 1", "by", "j1", "refused-action"),
    ],
)
def test_an_entry_by_somebody_without_the_right_or_who_did_not_do_it_fails(
    day, entry, path, who, code
):
    found = fault(day.forgery().put(day.at[entry], path, who))
    assert (found.code, found.first) == (code, day.at[entry])


@pytest.mark.parametrize(
    ("who", "code"), [("j7", "unappointed-judge"), ("host", "unagreed-ruling")]
)
def test_a_ruling_in_a_game_by_somebody_without_the_right_fails(day, who, code):
    seq = day.last_word
    found = fault(day.forged_game(day.final, lambda game: game.put(seq, "by", who)))
    assert placed(found) == (code, None, day.final.id)
    assert mentions(found.detail, day.final.id, seq)


def test_a_result_changed_only_in_its_game_fails(day):
    result = {"winner": "b", "reason": "ruling", "score": {"a": 0, "b": 0}}

    def overrule(game):
        game.put(-1, "action/result", result).put(-1, "events/0", {"type": "ended"})
        game.put(-1, "events/0/result", result)

    found = fault(day.forged_game(day.final, overrule))
    assert placed(found) == ("unrecorded-result", day.at["finish"] - 1, day.final.id)


@pytest.mark.parametrize("revision_kept", [False, True])
def test_a_mustered_list_must_be_the_one_in_force(day, revision_kept):
    """Ann's Reaver is mustered; the forged log has her hand in a Mender last, or only that."""
    forgery = Forgery(day.event.archive("p1"), day.key)
    seq = forgery.find("submit-list")
    lists = [json.loads(line) for line in forgery.openings if json.loads(line)["slot"] == "list"]
    mender, reaver = (opening["value"] for opening in lists[:2])
    forgery.openings = [o for o in forgery.openings if json.loads(o)["seq"] not in (seq, seq + 1)]
    for at, value in enumerate([reaver if revision_kept else mender, mender], seq):
        forgery.put(at, "action/list", forgery.seal(at, "list", value, "p1"))
    forgery.openings.sort(key=lambda line: json.loads(line)["seq"])
    found = fault(forgery)
    assert placed(found) == ("wrong-muster", day.at["round 1"], day.played.id)
    assert mentions(found.detail, "Ann")


def test_a_game_cannot_name_its_players_otherwise(day):
    def rename(game):
        game.put(0, "action/names/a1", game.seal(0, "names/a1", "Eve"))
        game.openings.sort(key=lambda line: json.loads(line)["seq"])

    found = fault(day.forged_game(day.played, rename))
    assert placed(found) == ("wrong-table", day.at["round 1"], day.played.id)


def test_a_name_that_is_no_text_is_a_fault_of_its_entry(day):
    forgery = day.forgery()
    forgery.put(1, "action/players/0/name", forgery.seal(1, "players/p1/name", 7))
    forgery.openings.sort(key=lambda line: json.loads(line)["seq"])
    assert placed(fault(forgery)) == ("unreadable-text", 1, None)


def test_a_list_that_the_round_forbids_is_flagged():
    event = LocalTournament(["Ann", "Bo"], rules=["first-blood"], lists=True)
    event.hand_in("p1", {"profiles": ["ogre"]})
    game = event.pair(options={"first-blood": {"points": 100}}).table(1).game
    [note] = [note for note in event.audit().notes if note.flagged]
    assert (note.kind, note.code, note.log) == ("list", "list-not-mustered", game)
    assert mentions(note.text, "Ann")


def test_receipts_from_the_tournament_and_its_games_both_count(day):
    receipts = [day.final.receipt(), day.event.receipt()]
    report = audit(day.archive, receipts)
    assert (report.ok, report.receipts, report.receipted) == (True, 2, day.at["finish"])
    assert len(set(report.proved) - set(audit(day.archive, receipts[1:]).proved)) == 1
    unfinished = day.forgery().cut(day.at["finish"])
    unsaid = day.forged_game(day.final, lambda game: game.cut(day.last_word))
    for forgery, (useless, telling) in [(unfinished, receipts), (unsaid, receipts[::-1])]:
        assert audit(forgery.signed(), [useless]).ok
        assert fault(forgery, [telling]).code == "receipt-beyond-log"


def test_another_games_receipt_is_named(day):
    other = read_archive(LocalGame(["warband"]).archive())
    found = fault(day.forgery(), [other.checkpoint])
    assert placed(found) == ("receipt-for-stray-game", None, other.log().id)


def test_a_game_with_secrets_leaves_the_audit_incomplete_until_its_round_is_withdrawn():
    event = LocalTournament(2, rules=["first-blood"])
    event.pair()
    game = event.game(1, 1)
    game.play(until=lambda game: game.view().state(first_blood.State).cards)
    report = event.audit()
    assert (report.ok, report.complete) == (True, False)
    event.do(a.WithdrawRound(1), reason="Paired too soon")
    report = event.audit()
    assert report.complete
    assert game.id in report.not_proved[0]
