import json
from collections import Counter

import pytest

from tests.service.cli.archives import played, printed, run, with_damaged_bytes, with_mutated_line
from tests.support.client import HostedGame, succeeded
from tests.support.forgery import local_key, zipped
from tests.support.server import warband

LATER = "2031-01-01T00:00:00.000Z"


@pytest.fixture
def honest(server):
    return played(server)


@pytest.fixture
def verify(tmp_path):
    def with_receipts(archive, *flags, receipts=()):
        for number, receipt in enumerate(receipts):
            (tmp_path / str(number)).write_bytes(receipt.encode())
            flags += ("--receipt", tmp_path / str(number))
        return run(tmp_path, "verify", archive, *flags)

    return with_receipts


def first_fault(done):
    assert done.exit_code == 1, done.output
    assert done.stdout.startswith("FAILED")
    assert "Proved" not in done.stdout
    return done.stdout.partition("Faults:\n  - ")[2].partition("\n")[0]


def test_an_honest_archive_passes_with_its_key_and_every_receipt(honest, server, tmp_path):
    archive, receipts, seq = tmp_path / "a.warband", tmp_path / "kept", len(honest.receipts) - 1
    archive.write_bytes(honest.archive)
    receipts.write_bytes("".join(honest.receipts).encode())
    key = succeeded(server.http.get("/v1/key"))["key"]
    done = warband("verify", archive, "--key", key, "--receipt", receipts)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        f"OK: game {honest.game.id}, entries 0 to {seq}. Signatures good, rules checked."
    )
    assert f"Entries 0 to {seq} are as they were when your latest receipt" in done.stdout
    assert "Entry 5: " in done.stdout


def test_the_json_report_is_the_one_that_the_service_gives(honest, verify):
    report = printed(verify(honest.archive, "--json"))
    assert (report["ok"], report["complete"], report["faults"]) == (True, True, [])
    assert report == succeeded(honest.game.get("/audit"))


def test_an_honest_fork_passes_and_says_what_it_takes_as_given(honest, verify, server):
    fork = HostedGame(server, succeeded(honest.game.post("/forks", "a1", {"at": 5})))
    done = verify(fork.export())
    assert done.stdout.startswith("OK")
    assert f"That entries 0 to 3 are those of game {honest.game.id}" in done.stdout


def drop(lines, at):
    del lines[at]


def swap(lines, at):
    lines[at : at + 2] = lines[at + 1], lines[at]


def repeat(lines, at):
    lines.insert(at, lines[at - 1])


@pytest.mark.parametrize("edit", [drop, swap, repeat])
@pytest.mark.parametrize("signing", ["unsigned", "signed"])
def test_a_dropped_swapped_or_added_line_is_placed(honest, verify, edit, signing):
    for seq in range(len(honest.receipts) - 1):
        forgery = honest.forgery()
        edit(forgery.lines, seq)
        assert first_fault(verify(getattr(forgery, signing)())).startswith(f"Entry {seq}: ")


def test_a_line_dropped_from_or_added_to_the_end_is_placed(honest, verify):
    size = len(honest.receipts)
    assert first_fault(verify(honest.forgery().cut(size - 1).unsigned())).startswith(
        f"Entry {size - 1}: The archive's checkpoint shows that the host signed {size} entries"
    )
    replaced = {"type": "token-replaced", "holder": "a1"}
    longer = honest.forgery().add("a1", replaced | {"type": "replace-token"}, [replaced])
    assert first_fault(verify(longer.unsigned())).startswith(f"Entry {size}: The host's signature")


def test_a_changed_line_is_placed_by_the_rules_or_else_between_receipts(honest, verify):
    assert first_fault(verify(honest.forgery().put(3, "by", "x").unsigned())).startswith("Entry 3:")
    legal, receipts = honest.forgery().put(3, "at", LATER).unsigned(), honest.receipts
    assert first_fault(verify(legal)).startswith(f"Entries 0 to {len(receipts) - 1}: ")
    assert first_fault(verify(legal, receipts=receipts[1::4])).startswith("Entries 2 to 5: ")
    assert first_fault(verify(legal, receipts=receipts)).startswith("Entry 3: ")


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda f: f.openings.append(f.openings.pop().replace(b"zone", b"lane")), "Entry 5: The"),
        (lambda f: drop(f.openings, 1), "Entry 0: The opening of its sealed 'names/b1' is missing"),
        (lambda f: swap(f.openings, 0), "Lines 1 and 2 of openings.jsonl are out of order"),
        (lambda f: repeat(f.openings, 2), "Line 3 of openings.jsonl repeats line 2"),
        (lambda f: f.seal(7, "reason", "I cheated"), "Entry 7: openings.jsonl holds a line that"),
        (lambda f: f.openings.append(b"{"), "Line 4 of openings.jsonl is damaged"),
    ],
    ids=["changed", "dropped", "swapped", "repeated", "added", "garbled"],
)
def test_tampering_with_the_openings_is_placed(honest, verify, edit, fault):
    forgery = honest.forgery()
    edit(forgery)
    assert first_fault(verify(forgery.signed())).startswith(fault)


def test_an_illegal_move_signed_by_the_host_fails_with_its_rule(honest, verify):
    forgery = honest.forgery()
    forgery.put(1, "action", {"type": "warband.muster", "cards": ["longbow"] * 3})
    fault = first_fault(verify(forgery.signed()))
    assert fault.startswith("Entry 1: The rules refuse its action.")
    assert "(W" in fault


def test_forged_events_signed_by_the_host_fail(honest, verify):
    forgery = honest.forgery().put(2, "events/0/unit/power", 99)
    assert first_fault(verify(forgery.signed())).startswith("Entry 2: Its events are not those")


@pytest.mark.parametrize("authority", ["alone", "consent", "free", "judge"])
def test_an_unauthorised_undo_signed_by_the_host_fails(honest, verify, authority):
    went = {"type": "went-back", "to": 0, "authority": authority, "crossed": [], "redo": False}
    forgery = honest.forgery().cut(7).put(6, "events/0", went)
    assert first_fault(verify(forgery.signed())).startswith("Entry 6: Its events are not those")


@pytest.mark.parametrize("conceding", [True, False], ids=["rewrite", "truncation"])
def test_a_legal_history_signed_again_fails_only_against_a_receipt(honest, verify, conceding):
    forgery = honest.forgery().cut(8)
    if conceding:
        twin = HostedGame(
            honest.game.server, succeeded(honest.game.post("/forks", "a1", {"at": 7}))
        )
        forgery.add("a1", {"type": "concede"}, twin.act("a1", {"type": "concede"})["events"])
    alone = verify(forgery.signed())
    assert alone.exit_code == 0
    assert "rewrite the log, or cut it short" in alone.stdout.partition("Not proved:")[2]
    early = verify(forgery.signed(), receipts=[honest.receipts[7]])
    assert early.exit_code == 0
    assert "changed or dropped nothing after entry 7" in early.stdout.partition("Not proved:")[2]
    fault = first_fault(verify(forgery.signed(), receipts=honest.receipts[7:9]))
    assert fault.startswith("Entry 8: Receipt 2 ")
    assert fault.endswith("the log was changed." if conceding else "it was cut short.")


def test_a_log_signed_anew_with_another_key_fails_against_the_key_or_a_receipt(honest, verify):
    forgery = honest.forgery()
    real, forgery.key = forgery.key.verifier.text, local_key()
    forgery.origin = f"local/{honest.game.id}"
    forgery.files["key"] = forgery.key.verifier.text.encode()
    assert "not the one that the log was opened with" in first_fault(verify(forgery.signed()))
    archive = forgery.put(0, "action/key", forgery.key.verifier.text).signed()
    assert "Whose key it is" in verify(archive).stdout
    assert "another key than the one that you gave" in first_fault(verify(archive, "--key", real))
    assert "Receipt 1" in first_fault(verify(archive, receipts=honest.receipts[:1]))


def test_a_receipt_of_another_log_or_a_forged_one_fails(honest, verify, server):
    other = succeeded(HostedGame.create(server).get("/log"))["receipt"]
    assert "is for another log" in first_fault(verify(honest.archive, receipts=[other]))
    forged = honest.receipts[3].replace("\n4\n", "\n5\n")
    assert "not signed by this log's key" in first_fault(verify(honest.archive, receipts=[forged]))


def test_a_mistyped_key_or_a_file_with_no_receipt_is_bad_usage(honest, verify):
    for done, message in [
        (verify(honest.archive, "--key", "abc"), "not a verifier key"),
        (verify(honest.archive, receipts=["Hello"]), "holds no receipt"),
    ]:
        assert (done.exit_code, done.stdout) == (2, "")
        assert message in done.stderr


@pytest.mark.parametrize(("field", "value"), [("name", "unheard-of"), ("version", 999)])
def test_rules_that_are_not_at_hand_are_neither_tampering_nor_ok(honest, verify, field, value):
    done = verify(honest.forgery().put(0, f"action/rules/0/{field}", value).signed())
    assert done.exit_code == 0
    assert done.stdout.startswith("INCOMPLETE")
    assert "Signatures good, rules not checked" in done.stdout
    assert str(value) in done.stdout.partition("Not proved:")[2]


def test_terms_that_the_host_bent_in_entry_0_are_shown(honest, verify):
    assert "not the default" not in verify(honest.archive).stdout
    forgery = honest.forgery().cut(1).put(0, "action/undo", "free")
    forgery.put(0, "action/options/warband/unit_points", 500)
    told = verify(forgery.put(0, "action/content/warband/cards/dirk/power", 9).signed()).stdout
    for term in ("Undo: free.", "not the default: unit_points = 500.", "its own packs: dirk."):
        assert term in told


def test_words_from_the_archive_cannot_pass_for_the_verdict(honest, verify):
    done = verify(honest.forgery().put(0, "action/log", "x\x1b[2K\nOK: game").signed())
    assert "\x1b" not in done.stdout
    assert [line for line in done.stdout.split("\n") if line.startswith("OK")] == []


def test_a_damaged_archive_is_named_as_such(honest, verify):
    files = honest.forgery().files
    lacking = [zipped({n: data for n, data in files.items() if n != name}) for name in files]
    cut = zipped(files | {"log.jsonl": files["log.jsonl"][:-9]})
    for archive in [b"", b"{}", honest.archive[:-30], cut, *lacking]:
        done = verify(archive)
        assert (done.exit_code, done.stdout) == (2, "")
        assert "The archive is damaged" in done.stderr


def test_a_newer_format_asks_for_a_newer_release(honest, verify):
    done = verify(honest.forgery().put(0, "action/format", 2).signed())
    assert done.exit_code == 2
    assert "newer release" in done.stderr


def test_damaged_bytes_are_named_or_change_nothing(honest, verify):
    expected, statuses = verify(honest.archive).stdout, Counter()
    for seed in range(150):
        done = verify(with_damaged_bytes(honest.archive, seed))
        statuses[done.exit_code] += 1
        if done.exit_code:
            assert done.exit_code == 2, seed
            assert "damaged" in done.stderr or "unpacks to more" in done.stderr
        else:
            assert done.stdout == expected
    assert statuses[2] > 75


def test_a_mutated_line_signed_again_never_crashes_or_switches_the_rules_off(honest, verify):
    statuses = Counter()
    for seed in range(200):
        forgery = honest.forgery()
        seq, archive = with_mutated_line(forgery, seed)
        done = verify(archive, "--json")
        statuses[done.exit_code] += 1
        if done.exit_code == 0 and seq:
            assert printed(done)["complete"], seed
            assert printed(done)["result"] == printed(verify(honest.archive, "--json"))["result"]
            assert _kinds(forgery.lines[seq]) == _kinds(honest.forgery().lines[seq])
    assert statuses[1] > 150


def _kinds(line):
    return [event["type"] for event in json.loads(line)["events"]]
