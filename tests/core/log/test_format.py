"""A verifier written from docs/reference/log-format.md. It uses nothing of Warband's."""

import io
import itertools
import json
import zipfile
from base64 import b64decode
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.core.log.duel import duel
from tests.support.client import HostedGame, succeeded
from tests.support.forgery import Forgery, local_key


def tree_root(lines):
    if len(lines) == 1:
        return sha256(b"\0" + lines[0]).digest()
    k = 1 << (len(lines) - 1).bit_length() - 1
    return sha256(b"\1" + tree_root(lines[:k]) + tree_root(lines[k:])).digest()


def signed_size(receipt, opened, lines):
    name, key_id, encoded = opened["key"].split("+", 2)
    public = b64decode(encoded)
    assert sha256(name.encode() + b"\n" + public).hexdigest()[:8] == key_id
    origin, size, root, blank, signed, end = receipt.split("\n")
    dash, signer, signature = signed.split(" ")
    assert (origin, blank, dash, signer, end) == (f"{name}/{opened['log']}", "", "—", name, "")
    assert b64decode(signature)[:4].hex() == key_id
    text = f"{origin}\n{size}\n{root}\n".encode()
    Ed25519PublicKey.from_public_bytes(public[1:]).verify(b64decode(signature)[4:], text)
    assert int(size) <= len(lines), "cut short"
    assert tree_root(lines[: int(size)]) == b64decode(root), "other lines"
    return int(size)


def check_roll(rolled, log, number, commitment, nonces):
    proof = rolled["proof"]
    assert (proof["number"], proof["nonces"]) == (number, nonces), "other nonces"
    assert sha256(proof["share"].encode()).hexdigest() == commitment, "other share"
    seed = f"warband dice\n{log}\n{number}\n{proof['share']}\n{nonces['a']}\n{nonces['b']}\n"
    stream = (b for n in itertools.count() for b in sha256(f"{seed}{n}".encode()).digest())
    faces = (byte % 6 + 1 for byte in stream if byte < 252)
    for side in "ab":
        assert [next(faces) for _ in rolled["faces"][side]] == rolled["faces"][side], "other faces"
    return proof["next_commitment"]


def seals_of(entry):
    slots = {slot: entry.get(slot, {}) for slot in ("action", "reason", "narration")}
    slots |= {f"events/{n}": event for n, event in enumerate(entry["events"])}
    if entry["seq"] == 0:
        slots |= {f"names/{seat}": seal for seat, seal in entry["action"]["names"].items()}
    return {
        part["sealed"]: (entry["seq"], slot)
        for slot, part in slots.items()
        if [*part] == ["sealed"]
    }


def independently_verified(archive, receipts=()):
    """The entries of play that stand, the result, and how many rolls were checked."""
    read = zipfile.ZipFile(io.BytesIO(archive)).read
    lines = read("log.jsonl").split(b"\n")[:-1]
    entries = [json.loads(line) for line in lines]
    opened = entries[0]["action"]
    assert (opened["format"], opened["key"] + "\n") == (2, read("key").decode())
    assert [entry["seq"] for entry in entries] == list(range(len(lines)))
    assert signed_size(read("checkpoint").decode(), opened, lines) == len(lines)
    for receipt in receipts:
        signed_size(receipt, opened, lines)

    seals, erased, after = {}, set(), []
    standing, result, nonces = [], None, {}
    commitment, rolls, opened_through = opened["commitment"], 0, -1
    for entry in entries:
        seals |= seals_of(entry)
        kinds = [event.get("type") for event in entry["events"]]
        if kinds == ["went-back"]:
            standing, result, nonces = after[entry["events"][0]["to"]]
        elif kinds == ["erased"]:
            erased.update(entry["events"][0]["sealed"])
        elif not {"undo-requested", "ending-proposed", "declined", "noted", "token-replaced"} & {
            *kinds
        }:
            standing = [*standing, entry["seq"]]
        for kind, event in zip(kinds, entry["events"], strict=True):
            if kind == "roll-joined":
                nonces = nonces | {event["side"]: event["nonce"]}
            elif kind == "rolled" and event["source"] == "host":
                rolls += 1
                commitment = check_roll(event, opened["log"], rolls, commitment, nonces)
            elif kind == "ended":
                result = event["result"]
        if result and {"ended", "went-back"} & {*kinds}:
            opened_through = entry["seq"]
        after.append((standing, result, nonces))

    openings = {sha256(x).hexdigest(): json.loads(x) for x in read("openings.jsonl").splitlines()}
    places = [(opening["seq"], opening["slot"]) for opening in openings.values()]
    assert places == sorted(places) == [seals.get(digest) for digest in openings], "stray opening"
    assert all(opening["log"] == opened["log"] for opening in openings.values())
    for digest, (seq, slot) in seals.items():
        secret = slot.startswith(("action", "events/"))
        excused = seq > opened_through if secret else digest in erased
        assert digest in openings or excused, "missing opening"
    return standing, result, rolls


def test_it_accepts_a_game_with_secrets_dice_and_an_undo():
    standing, result, rolls = independently_verified(duel().archive())
    assert (standing, result["winner"], rolls) == ([0, 1, 2, 3, 4, 5, 6, 10, 11], "a", 2)
    assert independently_verified(duel(finished=False).archive("b1"))[1:] == (None, 2)


def test_it_accepts_a_hosted_game_its_receipts_and_its_fork(server):
    game = HostedGame.create(server)
    game.play(until=lambda view: view["seq"] == 4)
    receipt = succeeded(game.post("/undo", "judge", {"to": 2, "reason": "Misheard"}))["receipt"]
    view = game.play(seed=1)
    standing = [0, 1, 2, *range(6, view["seq"] + 1)]
    assert independently_verified(game.export(), [receipt]) == (standing, view["result"], 0)
    fork = HostedGame(server, succeeded(game.post("/forks", "a1", {"at": 7})))
    assert independently_verified(fork.export()) == ([0, 1, 2, 3, 4], None, 0)


def test_it_rejects_forgeries():
    def forgery():
        return Forgery(duel().archive(), local_key())

    lost = forgery()
    del lost.openings[-1]
    for archive, receipts, why in [
        (forgery().put(7, "by", "b1").unsigned(), [], "other lines"),
        (forgery().cut(8).signed(), [forgery().checkpoint], "cut short"),
        (forgery().put(4, "events/1/faces/a", [7, 7]).signed(), [], "other faces"),
        (lost.signed(), [], "missing opening"),
    ]:
        with pytest.raises(AssertionError, match=why):
            independently_verified(archive, receipts)
