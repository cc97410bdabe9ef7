from collections import Counter

import pytest

from tests.service.cli.archives import played, printed, run, with_damaged_bytes, with_mutated_line
from tests.support.server import warband


@pytest.fixture
def honest(server):
    return played(server)


@pytest.fixture
def replay(tmp_path):
    return lambda archive, *flags: run(tmp_path, "replay", archive, *flags)


def test_it_tells_every_entry_marks_the_undone_and_draws_the_board(honest, tmp_path):
    (tmp_path / "a.warband").write_bytes(honest.archive)
    done = warband("replay", tmp_path / "a.warband")
    story, _, board = done.stdout.partition("\n\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.strip() for line in story.split("\n")] == [
        f"{entry['seq']}  {'(undone) ' * (entry['seq'] == 4)}{entry['text']}"
        for entry in honest.game.entries()
    ]
    assert "Round" in board


def test_at_every_entry_it_gives_what_the_service_does(honest, replay):
    for seq in range(len(honest.receipts)):
        told, view = (
            printed(replay(honest.archive, "--json", "--at", seq)),
            honest.game.view(at=seq),
        )
        assert [told[key] for key in ("id", "seq", "state", "result")] == [
            view["id"], seq, view["state"], view["result"],
        ]  # fmt: skip
        undone = [entry["undone"] for entry in told["entries"]]
        assert undone == [number == 4 and seq > 4 for number in range(seq + 1)]


def test_after_an_undo_the_board_is_the_earlier_one(honest, replay):
    boards = [replay(honest.archive, "--at", seq).stdout.partition("\n\n")[2] for seq in (3, 4, 5)]
    assert boards[0] == boards[2] != boards[1]


@pytest.mark.parametrize(("at", "message"), [(999, "999"), (-1, "--at")])
def test_an_entry_that_does_not_exist_is_bad_usage(honest, replay, at, message):
    done = replay(honest.archive, "--at", at)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_it_folds_events_and_referees_nothing(honest, replay):
    archive = honest.forgery().put(2, "events/0/unit/power", 77).signed()
    units = printed(replay(archive, "--json", "--at", 2))["state"]["warband"]["units"]
    assert 77 in [unit["power"] for unit in units.values()]


def test_without_the_plugin_it_tells_what_core_knows_and_says_why(honest, replay):
    archive = honest.forgery().put(0, "action/rules/0/name", "gone").signed()
    done = replay(archive)
    assert done.exit_code == 0
    assert "Round 1 begins" in done.stdout
    assert "'gone'" in done.stdout.partition("\n\n")[2]
    assert "'gone'" in replay(archive, "--json").stderr


def test_a_tampered_archive_is_not_told(honest, replay):
    renamed = honest.forgery()
    renamed.openings[0] = renamed.openings[0].replace(b"Ann", b"Eve")
    for archive, where in [
        (honest.forgery().put(3, "by", "x").unsigned(), "Entries 0 to"),
        (renamed.signed(), "Entry 0"),
        (honest.forgery().put(7, "events/0/request", 999).signed(), "Entry 7"),
    ]:
        done = replay(archive)
        assert (done.exit_code, done.stdout) == (2, "")
        assert where in done.stderr


def test_damaged_bytes_are_named_or_change_nothing(honest, replay):
    expected = replay(honest.archive).stdout
    for seed in range(200, 260):
        done = replay(with_damaged_bytes(honest.archive, seed))
        assert (done.exit_code, done.stdout) in [(0, expected), (2, "")], seed


def test_a_mutated_line_signed_again_never_crashes_or_drives_the_terminal(honest, replay):
    statuses = Counter()
    for seed in range(200, 400):
        done = replay(with_mutated_line(honest.forgery(), seed)[1], *["--json"] * (seed % 3 == 0))
        statuses[done.exit_code] += 1
        assert "\x1b" not in done.output
    assert set(statuses) == {0, 2}
