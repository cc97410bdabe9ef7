"""A log that was written on another Python, or with other libraries, is not called FAILED."""

import json
import sys
from datetime import datetime
from hashlib import sha256
from types import SimpleNamespace

import pytest

from tests.support import cups
from tests.support.local_tournament import LocalTournament, refused
from warband_core import Illegal, LocalGame, Malformed, Manifest, hookimpl
from warband_core.decoding import as_id, encode, is_printable
from warband_core.log import sealing
from warband_core.log.keys import SigningKey, VerifierKey
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.referee import roster

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))
SHAKING_FACE, NOT_YET_ASSIGNED = "\U0001fae8", "\U00050000"
"""The first came with Unicode 15, and so with Python 3.12."""
REAVER = {"loadout": "reaver"}


def rolling():
    game = LocalGame(["warband", "cups"], plugins=[cups])
    game.act("a1", cups.Shake())
    return game


@pytest.mark.parametrize("new", [SHAKING_FACE, NOT_YET_ASSIGNED])
def test_a_nonce_or_a_hosts_name_may_hold_what_only_a_later_python_knows(new):
    game = rolling()
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "roll", "nonce": new})
    assert game.audit().complete
    assert VerifierKey.parse(SigningKey(new, bytes(32)).verifier.text).name == new


@pytest.mark.parametrize("nonce", ["a\nb", "\x1b", "\u2028", "\u202e"])
def test_a_nonce_is_still_one_printable_line(nonce):
    with refused(Illegal, "illegal", "C3"):
        rolling().act("a1", {"type": "roll", "nonce": nonce})


def test_whatever_this_python_calls_printable_is():
    assert is_printable("".join(filter(str.isprintable, EVERY_CHARACTER)))


def test_an_id_is_lower_cased_as_unicode_14_has_it():
    digest = sha256(as_id(EVERY_CHARACTER).encode(errors="surrogatepass")).hexdigest()
    assert digest[:16] == "9b9df7543cc0eef8"
    assert as_id("ΟΔΥΣΣΕΥΣ \ua7cb") == "οδυσσευς-\ua7cb"  # Python 3.14 has a lower case for it.


def test_a_deadline_that_only_another_python_reads_is_left_unchecked(monkeypatch):
    unreadable = "2027-03-06T25:00Z"

    def as_the_host_reads(text):
        return datetime.fromisoformat(text.replace("T25", "T23"))

    with monkeypatch.context() as host:
        host.setattr(roster, "datetime", SimpleNamespace(fromisoformat=as_the_host_reads))
        event = LocalTournament(2, rules=["warband"], list_deadline=unreadable)
        event.hand_in("p1", REAVER)
    report = event.audit()
    assert (report.ok, report.rules) == (True, "partly checked")
    with refused(Malformed, "malformed"):
        event.do(ChangeSettings({"list_deadline": unreadable}))


def test_a_list_that_another_library_spelt_is_the_same_list(monkeypatch):
    def spaced(value):
        plain = encode(value)
        return json.dumps(json.loads(plain)).encode() if isinstance(value, list) else plain

    event = LocalTournament(2, rules=["warband"], lists=True)
    with monkeypatch.context() as host:
        host.setattr(sealing, "encode", spaced)
        event.hand_in("p1", REAVER)
    event.pair()
    assert event.audit().complete


class LibraryError(Exception):
    pass


@pytest.mark.parametrize(
    ("error", "ok"),
    [(AttributeError, True), (TypeError, True), (LibraryError, True), (KeyError, False)],
)
def test_a_crash_that_a_librarys_version_may_cause_leaves_the_rules_unchecked(error, ok):
    raises = []

    def check():
        if raises:
            raise error

    rule = SimpleNamespace(manifest=lambda: Manifest(name="rule"), check=hookimpl(check))
    game = LocalGame(["warband", "rule"], plugins=[rule])
    game.act("a1", {"type": "warband.muster"} | REAVER)
    raises.append(True)
    report = game.audit()
    assert (report.ok, report.complete) == (ok, False)
