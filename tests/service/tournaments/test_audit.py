"""What `verify` and `replay` make of a tournament's archive, honest or signed again."""

import json
import re
from collections import Counter

import pytest

from tests.service.cli.archives import printed, run, with_mutated_line
from tests.support.client import succeeded
from tests.support.forgery import Forgery, as_line, host_key
from tests.support.tournament import HostedTournament
from warband_core.log.report import Fault

CONCEDE = {"type": "concede"}
ROUND_1 = [["p1", "p2"], ["p3", "p4"]]


class Day:
    """Four players, two rounds and a final. `at` has the position of each notable entry."""

    def __init__(self, server):
        names = ["Ann", "Bo", "Cy", "Di"]
        self.event = event = HostedTournament.create(server, names, rules=["warband"], lists=True)
        self.at = at = {}
        event.appoint("Jo")
        for player, loadout in [("p1", "mender"), ("p1", "reaver"), ("p2", "mender")]:
            succeeded(event.put_list(player, json.dumps({"loadout": loadout})))
        event.do("/settings", round_minutes=45)
        paired = event.pair(ROUND_1)
        at["round 1"] = paired["seq"]
        self.played, self.typed = map(event.game, paired["tables"])
        self.played.act("b1", CONCEDE)
        at["conceded"] = at["round 1"] + 1
        at["report"] = event.result(1, 2, "p3", "p3", vp={"p3": 2})["seq"]
        at["confirm"] = event.result(1, 2, "p3", "p4", vp={"p3": 2})["seq"]
        event.do("/rounds/1/tables/1/disputes", "p2", reason="Wrong button")
        succeeded(self.played.post("/undo", "j1", {"reason": "A slip"}))
        at["rewind"] = event.view()["seq"]
        self.played.act("a1", CONCEDE)
        event.do("/rounds/1/tables/1/disputes/close", "j1", reason="Played on")
        at["penalty"] = event.do("/penalties", "j1", player="p4", points=1, reason="Late")["seq"]
        at["amend"] = event.result(1, 2, "p4", vp={"p4": 5}, reason="Slip misread")["seq"]
        options = {"warband": {"own_cards": True}}
        paired = event.pair(ROUND_1, override=True, reason="Grudge match", options=options)
        at["round 2"] = paired["seq"]
        event.result(2, 1, "p2", "j1", forfeit=True)
        event.result(2, 2, "p4", "j1")
        at["cut"] = event.do("/cut", size=2)["seq"]
        self.final = event.game(event.pair()["tables"][0])
        self.final.act("b1", CONCEDE)
        self.last_word = succeeded(self.final.post("/rulings", "j1", {"reason": "Well fought"}))
        self.finished = event.do("/finish")
        self.archive, self.key = event.export(), host_key(server)

    def forgery(self):
        return Forgery(self.archive, self.key)

    def forged_game(self, game, change):
        """The tournament's forgery, in which a changed game's checkpoints are made to fit."""
        forged = Forgery(self.archive, self.key, f"games/{game.id}/")
        change(forged)
        whole = Forgery(forged.signed(), self.key)
        for seq in range(len(whole.lines)):
            origin, *rest = (whole.entry(seq)["action"].get("checkpoint") or "").split("\n")
            if origin == forged.origin:
                whole.put(seq, "action/checkpoint", forged.receipt(int(rest[0])))
        return whole


@pytest.fixture(scope="module")
def day(server):
    return Day(server)


@pytest.fixture
def verify(tmp_path):
    def verify(archive, *flags, receipts=()):
        (tmp_path / "receipts").write_text("".join(receipts), encoding="utf-8")
        kept = ["--receipt", tmp_path / "receipts"] if receipts else []
        return run(tmp_path, "verify", archive, *kept, *flags)

    return verify


@pytest.fixture
def fault(verify):
    def fault(forgery, receipts=()):
        done = verify(forgery.signed(), "--json", receipts=receipts)
        assert done.exit_code == 1, done.output
        return Fault(**printed(done)["faults"][0])

    return fault


def placed(fault):
    return fault.code, fault.first, fault.game


@pytest.fixture
def replay(tmp_path):
    return lambda archive, *flags: run(tmp_path, "replay", archive, *flags)


def test_it_tells_who_did_what_when_and_why(day, verify):
    done = verify(day.archive)
    assert (done.exit_code, done.stdout[:14]) == (0, "OK: tournament")
    assert "Result: won by Bo." in done.stdout
    notes = [
        (f"{date}T{time}", *note)
        for date, time, lines in re.findall(r"At (\S+) (\S+) UTC\n((?:  - .+\n)+)", done.stdout)
        for note in re.findall(r"- Entry (\d+)( \(flagged\))?: (.+)", lines)
    ]
    times = [entry["at"][:19] for entry in day.event.entries()]
    assert all(when == times[int(seq)] for when, seq, *_ in notes)
    assert ["!" * bool(flag) + text for *_, flag, text in notes][:12] == [
        "The organiser appoints Judge Jo.",
        "The organiser changes the settings: round_minutes is 45.0.",
        "The organiser publishes round 1, paired by hand: 2 tables.",
        "Round 1, table 1: the game ends: Ann beats Bo 1–0.",
        "Round 1, table 2: Cy reports: Cy beats Di 2–0.",
        "Round 1, table 2: Di confirms: Cy beats Di 2–0.",
        "!Round 1, table 1: Bo opens a dispute. Reason: “Wrong button”",
        "!Round 1, table 1: Judge Jo rewinds the finished game, and it has no result now. "
        "Before, it was: Ann beats Bo 1–0. Reason: “A slip”",
        "Round 1, table 1: the game ends: Bo beats Ann 1–0.",
        "Round 1, table 1: Judge Jo closes the dispute, and changes nothing. Reason: “Played on”",
        "!Judge Jo penalises Di by 1 point. Reason: “Late”",
        "!Round 1, table 2: The organiser amends the result: Di beats Cy 5–0. "
        "Before, it was: Cy beats Di 2–0. Reason: “Slip misread”",
    ]
    assert "For this round, warband's own_cards is true. This overrides no-rematch" in notes[12][-1]
    assert f"Game {day.played.id}, entry 4 (flagged): Round 1, table 1: Judge Jo" in done.stdout
    assert done.stdout.count("Slip misread") == 1


def test_each_note_has_a_kind_and_a_code(day):
    notes = [note for note in succeeded(day.event.get("/audit"))["notes"] if not note["log"]]
    assert [(note["kind"], note["code"]) for note in notes][:12] == [
        ("judge", "judge-added"),
        ("settings", "settings-changed"),
        ("pairing", "round-paired"),
        ("result", "game-result"),
        *[("report", "result-reported")] * 2,
        ("dispute", "dispute-opened"),
        *[("result", "game-result")] * 2,
        ("dispute", "dispute-closed"),
        ("penalty", "penalty-given"),
        ("result", "result-set"),
    ]


def test_the_services_audit_is_the_offline_one(day, verify):
    assert succeeded(day.event.get("/audit")) == printed(verify(day.archive, "--json"))


@pytest.mark.parametrize(
    ("change", "value"), [("winner", "p2"), ("vp/p1", 9), ("forfeit", True)], ids=str
)
def test_a_result_that_is_not_its_games_fails(day, fault, change, value):
    seq = day.at["conceded"]
    forgery = day.forgery().cut(day.at["rewind"] + 2)
    for path in ("action/outcome", "events/0/after"):
        forgery.put(seq, f"{path}/{change}", value)
    forgery.put(day.at["rewind"], f"events/0/before/{change}", value)
    assert placed(fault(forgery)) == ("wrong-result", seq, day.played.id)


def test_a_rematch_needs_an_override_a_reason_and_its_event(day, fault):
    seq = day.at["round 2"]
    for path, value, code in [
        ("action/override", False, "refused-action"),
        ("reason", None, "refused-action"),
        ("events", [], "wrong-events"),
    ]:
        assert placed(fault(day.forgery().put(seq, path, value))) == (code, seq, None)
    hidden = day.forgery().put(seq, "action/override", False).put(seq, "events", [])
    assert placed(fault(hidden)) == ("refused-action", seq, None)
    assert re.search("Cy .* Di .*no-rematch", fault(hidden).detail)


def test_wrong_seeds_or_a_wrong_final_order_fail(day, fault):
    for seq in (day.at["cut"], day.finished["seq"]):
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
    day, fault, entry, path, who, code
):
    found = fault(day.forgery().put(day.at[entry], path, who))
    assert (found.code, found.first) == (code, day.at[entry])


@pytest.mark.parametrize(
    ("who", "code"), [("j7", "unappointed-judge"), ("host", "unagreed-ruling")]
)
def test_a_ruling_in_a_game_by_somebody_without_the_right_fails(day, fault, who, code):
    seq = day.last_word["seq"]
    found = fault(day.forged_game(day.final, lambda game: game.put(seq, "by", who)))
    assert placed(found) == (code, None, day.final.id)
    assert re.search(f"{day.final.id}.* {seq}: ", found.detail)


def test_a_result_changed_only_in_its_game_fails(day, fault):
    result = {"winner": "b", "reason": "ruling", "score": {"a": 0, "b": 0}}

    def overrule(game):
        game.put(-1, "action/result", result).put(-1, "events/0", {"type": "ended"})
        game.put(-1, "events/0/result", result)

    found = fault(day.forged_game(day.final, overrule))
    assert placed(found) == ("unrecorded-result", day.finished["seq"] - 1, day.final.id)


@pytest.mark.parametrize("revision_kept", [False, True])
def test_a_mustered_list_must_be_the_one_in_force(day, fault, revision_kept):
    """Ann's Reaver is mustered; the forged log has her hand in a Mender last, or only that."""
    forgery = Forgery(day.event.export("p1"), day.key)
    seq = forgery.find("submit-list")
    lists = [json.loads(line) for line in forgery.openings if json.loads(line)["slot"] == "list"]
    mender, reaver = (opening["value"] for opening in lists[:2])
    forgery.openings = [o for o in forgery.openings if json.loads(o)["seq"] not in (seq, seq + 1)]
    for at, value in enumerate([reaver if revision_kept else mender, mender], seq):
        forgery.put(at, "action/list", forgery.seal(at, "list", value, "p1"))
    forgery.openings.sort(key=lambda line: json.loads(line)["seq"])
    found = fault(forgery)
    assert placed(found) == ("wrong-muster", day.at["round 1"], day.played.id)
    assert " Ann " in found.detail


def test_a_list_that_the_round_forbids_is_flagged(server, verify):
    event = HostedTournament.create(server, ["Ann", "Bo"], rules=["first-blood"], lists=True)
    succeeded(event.put_list("p1", json.dumps({"profiles": ["ogre"]})))
    game = event.game(event.pair(options={"first-blood": {"points": 100}})["tables"][0])
    notes = printed(verify(event.export(), "--json"))["notes"]
    [note] = [note for note in notes if note["flagged"]]
    assert (note["kind"], note["code"], note["log"]) == ("list", "list-not-mustered", game.id)
    assert " Ann " in note["text"]


def test_a_game_cannot_name_its_players_otherwise(day, fault):
    def rename(game):
        game.put(0, "action/names/a1", game.seal(0, "names/a1", "Eve"))
        game.openings.sort(key=lambda line: json.loads(line)["seq"])

    found = fault(day.forged_game(day.played, rename))
    assert placed(found) == ("wrong-table", day.at["round 1"], day.played.id)


def test_receipts_from_the_tournament_and_its_games_both_count(day, verify, fault):
    receipts = [day.last_word["receipt"], day.finished["receipt"]]
    report = printed(verify(day.archive, "--json", receipts=receipts))
    assert (report["ok"], report["receipts"], report["receipted"]) == (True, 2, day.finished["seq"])
    fewer = printed(verify(day.archive, "--json", receipts=receipts[1:]))["proved"]
    assert len(set(report["proved"]) - set(fewer)) == 1
    unfinished = day.forgery().cut(day.finished["seq"])
    unsaid = day.forged_game(day.final, lambda game: game.cut(day.last_word["seq"]))
    for forgery, (useless, telling) in [(unfinished, receipts), (unsaid, receipts[::-1])]:
        assert verify(forgery.signed(), receipts=[useless]).exit_code == 0
        assert fault(forgery, [telling]).code == "receipt-beyond-log"


def test_another_games_receipt_is_named(day, fault, game):
    receipt = succeeded(game.get("/log"))["receipt"]
    assert placed(fault(day.forgery(), [receipt])) == ("receipt-for-stray-game", None, game.id)


def test_rolls_without_a_nonce_take_one_line(server, verify):
    event = HostedTournament.create(server, 2, rules=["first-blood"])
    game = event.game(event.pair()["tables"][0])
    game.play()
    rolls = sum(e["type"] == "rolled" for entry in game.entries() for e in entry["events"])
    assert rolls > 1
    for archive in (event.export(), game.export()):
        [line] = [line for line in verify(archive).stdout.split("\n") if "nonce" in line]
        assert re.findall(r"\d+", line) == [str(rolls)]


def test_a_game_with_secrets_leaves_the_audit_incomplete_until_its_round_is_withdrawn(server):
    event = HostedTournament.create(server, 2, rules=["first-blood"])
    game = event.game(event.pair()["tables"][0])
    game.play(until=lambda view: view["state"]["first-blood"]["cards"])
    assert [succeeded(event.get("/audit"))[key] for key in ("ok", "complete")] == [True, False]
    succeeded(event.delete("/rounds/1", reason="Paired too soon"))
    report = succeeded(event.get("/audit"))
    assert report["complete"]
    assert game.id in report["not_proved"][0]


def test_a_name_that_is_no_text_is_a_fault_of_its_entry(day, fault):
    forgery = day.forgery()
    forgery.put(1, "action/players/0/name", forgery.seal(1, "players/p1/name", 7))
    forgery.openings.sort(key=lambda line: json.loads(line)["seq"])
    assert placed(fault(forgery)) == ("unreadable-text", 1, None)


def test_a_mutated_line_signed_again_never_crashes_or_drives_the_terminal(day, verify, replay):
    statuses = Counter()
    for seed in range(150):
        folder = f"games/{day.played.id}/" if seed % 5 == 1 else ""
        _, archive = with_mutated_line(Forgery(day.archive, day.key, folder), seed)
        checked = verify(archive)
        told = replay(archive, *["--game", day.played.id] * bool(folder))
        statuses[checked.exit_code] += 1
        assert "\x1b" not in checked.output + told.output
        assert told.exit_code in ((0, 2) if checked.exit_code else (0,)), seed
    assert statuses[1] > 90


def test_replay_tells_the_story_the_games_and_the_standings(day, replay):
    story, games, standings = replay(day.archive).stdout.split("\n\n")
    assert [line.strip() for line in story.split("\n")] == [
        f"{entry['seq']}  {entry['text']}" for entry in day.event.entries()
    ]
    assert games.split("\n")[1] == f"  {day.played.id} Round 1, table 1: Ann against Bo"
    assert re.findall(r"\d\. (\w+) \(p\d\): (\d+) points", standings) == [
        (row["name"], str(row["points"])) for row in day.event.standings().values()
    ]


def test_replay_stops_at_an_entry_of_the_tournament(day, replay):
    told = printed(replay(day.archive, "--json", "--at", day.at["conceded"]))
    assert (told["seq"], len(told["games"])) == (day.at["conceded"], 2)
    assert {row["name"]: row["points"] for row in told["standings"] if row["points"]} == {"Ann": 3}
    beyond = replay(day.archive, "--at", 999)
    assert beyond.exit_code == 2
    assert re.findall(r"\d+", beyond.stderr) == ["999", str(day.finished["seq"])]


def test_replay_tells_one_game_with_its_players_names(day, replay):
    told = printed(replay(day.archive, "--json", "--game", day.played.id))
    assert [e["text"] for e in told["entries"]] == [e["text"] for e in day.played.entries()]
    assert re.match("Ann .* Bo", told["entries"][0]["text"])
    assert told["state"] == day.played.view()["state"]


def test_replay_refuses_a_game_that_is_unknown_missing_swapped_or_changed(day, replay):
    one, other = f"games/{day.played.id}/", f"games/{day.typed.id}/"
    changed = Forgery(day.archive, day.key, one)
    changed.lines[1] = as_line(changed.entry(1) | {"at": "2001-01-01T00:00:00.000Z"})
    for archive, game, why in [
        (day.archive, "nothing", "no such game"),
        (day.forgery().drop_folder(one).signed(), day.played.id, "missing"),
        (day.forgery().swap_folders(one, other).signed(), day.played.id, "missing"),
        (changed.unsigned(), day.played.id, "damaged"),
        (day.played.export(), day.typed.id, "holds one game"),
    ]:
        done = replay(archive, "--game", game)
        assert (done.exit_code, done.stdout, why in done.stderr) == (2, "", True)
