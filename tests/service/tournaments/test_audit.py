"""What the `verify` and `replay` commands, and /audit, say of a tournament."""

import json
import re
from collections import Counter

import pytest
from msgspec import to_builtins

from tests.service.cli.archives import printed, run, with_mutated_line
from tests.support.client import succeeded
from tests.support.duel import CONCEDE
from tests.support.forgery import as_line
from tests.support.local_tournament import LocalTournament, audit
from tests.support.messages import mentions
from tests.support.tournament import HostedTournament
from tests.support.tournament_day import finished_day, folder_of


@pytest.fixture
def day():
    return finished_day()


@pytest.fixture(scope="module")
def hosted(server):
    """An event in which Bo conceded to Ann, and a judge went back on that; and their game."""
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy"], rules=["warband"], lists=True)
    event.appoint("Jo")
    succeeded(event.put_list("p1", json.dumps({"loadout": "reaver"})))
    game = event.game(event.pair([["p1", "p2"], ["p3", None]])["tables"][0])
    game.act("b1", CONCEDE)
    succeeded(game.post("/undo", "j1", {"reason": "A slip"}))
    game.act("a1", CONCEDE)
    event.do("/finish")
    return event, game


@pytest.fixture
def verify(tmp_path):
    return lambda archive, *flags: run(tmp_path, "verify", archive, *flags)


@pytest.fixture
def replay(tmp_path):
    return lambda archive, *flags: run(tmp_path, "replay", archive, *flags)


def test_verify_prints_the_result_and_each_note_once_under_its_time(day, verify):
    done, report = verify(day.archive), audit(day.archive)
    assert (done.exit_code, done.stdout[:14]) == (0, "OK: tournament")
    assert report.result in done.stdout
    notes = [
        (f"{date}T{time}", game or None, int(seq), bool(flag), text)
        for date, time, lines in re.findall(r"At (\S+) (\S+) UTC\n((?:  - .+\n)+)", done.stdout)
        for game, seq, flag, text in re.findall(
            r"- (?:Game (\w+), e|E)ntry (\d+)( \(flagged\))?: (.+)", lines
        )
    ]
    assert notes == [(n.at[:19], n.log, n.seq, n.flagged, n.text) for n in report.notes]


def test_verify_holds_a_forgery_against_the_receipts_and_prints_its_fault(day, verify, tmp_path):
    receipts = [day.final.receipt(), day.event.receipt()]
    (tmp_path / "kept").write_text("".join(receipts), encoding="utf-8")
    unsaid = day.forged_game(day.final, lambda game: game.cut(day.last_word)).signed()
    done = verify(unsaid, "--json", "--receipt", tmp_path / "kept")
    assert (done.exit_code, printed(done)["faults"][0]["code"]) == (1, "receipt-beyond-log")
    assert printed(done) == to_builtins(audit(unsaid, receipts))


def test_the_services_audit_is_the_offline_one(hosted, verify):
    event, _ = hosted
    assert succeeded(event.get("/audit")) == printed(verify(event.export(), "--json"))


def test_rolls_without_a_nonce_take_one_line(verify):
    event = LocalTournament(2, rules=["first-blood"])
    event.pair()
    game = event.game(1, 1)
    game.play()
    rolls = sum(line.count(b'"type":"rolled"') for line in game.game.log.lines)
    assert rolls > 1
    for archive in (event.archive(), game.archive()):
        [line] = [line for line in verify(archive).stdout.split("\n") if "nonce" in line]
        assert re.findall(r"\d+", line) == [str(rolls)]


def test_a_mutated_line_signed_again_never_crashes_or_drives_the_terminal(day, verify, replay):
    statuses = Counter()
    for seed in range(150):
        game = day.played if seed % 5 == 1 else None
        _, archive = with_mutated_line(day.forgery(game), seed)
        checked = verify(archive)
        told = replay(archive, *["--game", day.played.id] * bool(game))
        statuses[checked.exit_code] += 1
        assert "\x1b" not in checked.output + told.output
        assert told.exit_code in ((0, 2) if checked.exit_code else (0,)), seed
    assert statuses[1] > 90


def test_replay_tells_the_story_the_games_and_the_standings(hosted, replay):
    event, game = hosted
    story, games, standings = replay(event.export()).stdout.split("\n\n")
    assert [line.strip() for line in story.split("\n")] == [
        f"{entry['seq']}  {entry['text']}" for entry in event.entries()
    ]
    assert mentions(games.split("\n")[1], game.id, 1, 1, "Ann", "Bo")
    assert re.findall(r"\d\. (\w+) \(p\d\): (\d+) points", standings) == [
        (row["name"], str(row["points"])) for row in event.standings().values()
    ]


def test_replay_stops_at_an_entry_of_the_tournament(day, replay):
    told = printed(replay(day.archive, "--json", "--at", day.at["conceded"]))
    assert (told["seq"], len(told["games"])) == (day.at["conceded"], 2)
    assert {row["name"]: row["points"] for row in told["standings"] if row["points"]} == {"Ann": 3}
    beyond = replay(day.archive, "--at", 999)
    assert beyond.exit_code == 2
    assert re.findall(r"\d+", beyond.stderr) == ["999", str(day.at["finish"])]


def test_replay_tells_one_game_with_its_players_names(hosted, replay):
    event, game = hosted
    told = printed(replay(event.export(), "--json", "--game", game.id))
    assert [e["text"] for e in told["entries"]] == [e["text"] for e in game.entries()]
    assert re.match("Ann .* Bo", told["entries"][0]["text"])
    assert told["state"] == game.view()["state"]


def test_replay_refuses_a_game_that_is_unknown_missing_swapped_or_changed(day, replay):
    one, other = folder_of(day.played), folder_of(day.typed)
    changed = day.forgery(day.played)
    changed.lines[1] = as_line(changed.entry(1) | {"at": "2001-01-01T00:00:00.000Z"})
    for archive, game, why in [
        (day.archive, "nothing", "no such game"),
        (day.forgery().drop_folder(one).signed(), day.played.id, "missing"),
        (day.forgery().swap_folders(one, other).signed(), day.played.id, "missing"),
        (changed.unsigned(), day.played.id, "damaged"),
        (day.played.archive(), day.typed.id, "holds one game"),
    ]:
        done = replay(archive, "--game", game)
        assert (done.exit_code, done.stdout, why in done.stderr) == (2, "", True)
