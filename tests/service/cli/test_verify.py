import json
import re
from collections import Counter

import pytest

from tests.service.cli.archives import played, printed, run, with_damaged_bytes, with_mutated_line
from tests.support.client import HostedGame, succeeded
from tests.support.forgery import local_key, zipped
from tests.support.server import warband
from warband_core.log.formats import FORMAT
from warband_core.log.report import Fault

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


@pytest.fixture
def first_fault(verify):
    def of(archive, *flags, receipts=()):
        done = verify(archive, "--json", *flags, receipts=receipts)
        assert (done.exit_code, printed(done)["proved"]) == (1, []), done.output
        return Fault(**printed(done)["faults"][0])

    return of


def placed(fault):
    return fault.code, fault.first, fault.last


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
    report = printed(verify(fork.export(), "--json"))
    assert (report["ok"], report["complete"]) == (True, True)
    assert re.search(rf" 0 .* 3 .*{honest.game.id}", report["not_proved"][0])


def drop(lines, at):
    del lines[at]


def swap(lines, at):
    lines[at : at + 2] = lines[at + 1], lines[at]


def repeat(lines, at):
    lines.insert(at, lines[at - 1])


def test_a_failed_audit_is_told_with_its_faults_and_proves_nothing(honest, verify, first_fault):
    archive = honest.forgery().put(2, "events/0/unit/power", 99).signed()
    done = verify(archive)
    assert (done.exit_code, done.stdout[:6]) == (1, "FAILED")
    assert f"Faults:\n  - Entry 2: {first_fault(archive).detail}\n" in done.stdout
    assert "Proved" not in done.stdout
    assert (
        f"- Entries 0 to {len(honest.receipts) - 1}: "
        in verify(honest.forgery().put(3, "at", LATER).unsigned()).stdout
    )


@pytest.mark.parametrize("edit", [drop, swap, repeat])
@pytest.mark.parametrize("signing", ["unsigned", "signed"])
def test_a_dropped_swapped_or_added_line_is_placed(honest, first_fault, edit, signing):
    for seq in range(len(honest.receipts) - 1):
        forgery = honest.forgery()
        edit(forgery.lines, seq)
        code = "misnumbered-line" if seq else "unreadable-first-line"
        assert placed(first_fault(getattr(forgery, signing)())) == (code, seq, seq)


def test_a_line_dropped_from_or_added_to_the_end_is_placed(honest, first_fault):
    size = len(honest.receipts)
    shorter = first_fault(honest.forgery().cut(size - 1).unsigned())
    assert placed(shorter) == ("checkpoint-beyond-log", size - 1, size - 1)
    assert re.findall(r"\d+", shorter.detail) == [str(size), str(size - 1)]
    replaced = {"type": "token-replaced", "holder": "a1"}
    longer = honest.forgery().add("a1", replaced | {"type": "replace-token"}, [replaced])
    assert placed(first_fault(longer.unsigned())) == ("unsigned-lines", size, size)


def test_a_changed_line_is_placed_by_the_rules_or_else_between_receipts(honest, first_fault):
    illegal = honest.forgery().put(3, "by", "x").unsigned()
    assert placed(first_fault(illegal)) == ("refused-action", 3, 3)
    legal, receipts = honest.forgery().put(3, "at", LATER).unsigned(), honest.receipts
    assert placed(first_fault(legal)) == ("checkpoint-mismatch", 0, len(receipts) - 1)
    assert placed(first_fault(legal, receipts=receipts[1::4])) == ("receipt-mismatch", 2, 5)
    assert placed(first_fault(legal, receipts=receipts)) == ("receipt-mismatch", 3, 3)


@pytest.mark.parametrize(
    ("edit", "code", "seq", "named"),
    [
        (
            lambda f: f.openings.append(f.openings.pop().replace(b"zone", b"lane")),
            "missing-opening",
            5,
            "'reason'",
        ),
        (lambda f: drop(f.openings, 1), "missing-opening", 0, "'names/b1'"),
        (lambda f: swap(f.openings, 0), "openings-out-of-order", None, " 1 .* 2 "),
        (lambda f: repeat(f.openings, 2), "repeated-opening", None, " 3 .* 2"),
        (lambda f: f.seal(7, "reason", "I cheated"), "stray-opening", 7, "openings.jsonl"),
        (lambda f: f.openings.append(b"{"), "damaged-opening", None, " 4 "),
    ],
    ids=["changed", "dropped", "swapped", "repeated", "added", "garbled"],
)
def test_tampering_with_the_openings_is_placed(honest, first_fault, edit, code, seq, named):
    forgery = honest.forgery()
    edit(forgery)
    fault = first_fault(forgery.signed())
    assert placed(fault) == (code, seq, seq)
    assert re.search(named, fault.detail)


def test_an_illegal_move_signed_by_the_host_fails_with_its_rule(honest, first_fault):
    forgery = honest.forgery()
    forgery.put(1, "action", {"type": "warband.muster", "cards": ["longbow"] * 3})
    fault = first_fault(forgery.signed())
    assert placed(fault) == ("refused-action", 1, 1)
    assert "(W" in fault.detail


def test_forged_events_signed_by_the_host_fail(honest, first_fault):
    forgery = honest.forgery().put(2, "events/0/unit/power", 99)
    assert placed(first_fault(forgery.signed())) == ("wrong-events", 2, 2)


@pytest.mark.parametrize("authority", ["alone", "consent", "free", "judge"])
def test_an_unauthorised_undo_signed_by_the_host_fails(honest, first_fault, authority):
    went = {"type": "went-back", "to": 0, "authority": authority, "crossed": [], "redo": False}
    forgery = honest.forgery().cut(7).put(6, "events/0", went)
    assert placed(first_fault(forgery.signed())) == ("wrong-events", 6, 6)


@pytest.mark.parametrize("conceding", [True, False], ids=["rewrite", "truncation"])
def test_a_legal_history_signed_again_fails_only_against_a_receipt(
    honest, verify, first_fault, conceding
):
    forgery = honest.forgery().cut(8)
    if conceding:
        twin = HostedGame(
            honest.game.server, succeeded(honest.game.post("/forks", "a1", {"at": 7}))
        )
        forgery.add("a1", {"type": "concede"}, twin.act("a1", {"type": "concede"})["events"])
    for receipts, receipted in [([], None), ([honest.receipts[7]], 7)]:
        done = verify(forgery.signed(), "--json", receipts=receipts)
        assert (done.exit_code, printed(done)["receipted"]) == (0, receipted)
    fault = first_fault(forgery.signed(), receipts=honest.receipts[7:9])
    assert placed(fault) == ("receipt-mismatch" if conceding else "receipt-beyond-log", 8, 8)
    assert "Receipt 2 " in fault.detail


def test_it_says_what_a_key_or_a_receipt_would_have_proved(honest, verify):
    def not_proved(*flags, receipts=()):
        return verify(honest.archive, *flags, receipts=receipts).stdout.partition("Not proved:")[2]

    assert "rewrite the log, or cut it short" in not_proved()
    assert "Whose key it is" in not_proved()
    assert "Whose key it is" not in not_proved("--key", honest.forgery().key.verifier.text)
    assert "changed or dropped nothing after entry 7" in not_proved(receipts=[honest.receipts[7]])


def test_a_log_signed_anew_with_another_key_fails_against_the_key_or_a_receipt(
    honest, verify, first_fault
):
    forgery = honest.forgery()
    real, forgery.key = forgery.key.verifier.text, local_key()
    forgery.origin = f"local/{honest.game.id}"
    forgery.files["key"] = forgery.key.verifier.text.encode()
    assert first_fault(forgery.signed()).code == "key-mismatch"
    archive = forgery.put(0, "action/key", forgery.key.verifier.text).signed()
    assert verify(archive).exit_code == 0
    assert first_fault(archive, "--key", real).code == "untrusted-key"
    assert first_fault(archive, receipts=honest.receipts[:1]).code == "receipt-for-another-log"


def test_a_receipt_of_another_log_or_a_forged_one_fails(honest, first_fault, server):
    other = succeeded(HostedGame.create(server).get("/log"))["receipt"]
    assert first_fault(honest.archive, receipts=[other]).code == "receipt-for-another-log"
    forged = honest.receipts[3].replace("\n4\n", "\n5\n")
    assert first_fault(honest.archive, receipts=[forged]).code == "receipt-not-signed"


def test_a_mistyped_key_or_a_file_with_no_receipt_is_bad_usage(honest, verify):
    for done, message in [
        (verify(honest.archive, "--key", "abc"), "not a verifier key"),
        (verify(honest.archive, receipts=["Hello"]), "holds no receipt"),
    ]:
        assert (done.exit_code, done.stdout) == (2, "")
        assert message in done.stderr


@pytest.mark.parametrize(("field", "value"), [("name", "unheard-of"), ("version", 999)])
def test_rules_that_are_not_at_hand_are_neither_tampering_nor_ok(honest, verify, field, value):
    archive = honest.forgery().put(0, f"action/rules/0/{field}", value).signed()
    done, report = verify(archive), printed(verify(archive, "--json"))
    assert (done.exit_code, done.stdout[:10]) == (0, "INCOMPLETE")
    assert (report["signatures"], report["rules"]) == ("good", "not checked")
    assert str(value) in report["not_proved"][0]
    assert report["not_proved"][0] in done.stdout


def test_terms_that_the_host_bent_in_entry_0_are_shown(honest, verify):
    usual = verify(honest.archive).stdout
    forgery = honest.forgery().cut(1).put(0, "action/undo", "free")
    forgery.put(0, "action/options/warband/unit_points", 500)
    told = verify(forgery.put(0, "action/content/warband/cards/dirk/power", 9).signed()).stdout
    for term in (": free.", ": unit_points = 500.", ": dirk."):
        assert (term in told, term in usual) == (True, False)
    assert "unit_points" not in usual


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
    done = verify(honest.forgery().put(0, "action/format", FORMAT + 1).signed())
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
