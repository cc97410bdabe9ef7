"""A verifier written from docs/reference/log-format.md. It uses nothing of Warband's."""

import copy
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
from tests.support.gambit import PAIRS, ROLL, dealt, play_on, want, wishing
from warband_core import RollWanted, ThrowWanted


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


def check_chance(entry, log, number, commitment, table):
    """An entry's throws and draws. `table` holds the decks, the queue and the joined nonces."""
    events, side = entry["events"], entry.get("for", entry["by"])[0]
    taken = next((event for event in events if event.get("type") == "chance-taken"), None)
    picks = None
    if taken:
        given = table["nonces"] | {side: events[0].get("nonce") or taken["nonces"][side]}
        assert taken["number"] == number + 1, "other number"
        assert taken["nonces"] == {"a": "", "b": ""} | given, "other nonces"
    if taken and (share := events[-1].get("share")):
        assert sha256(share.encode()).hexdigest() == commitment, "other share"
        seed = ["warband chance", log, str(number + 1), share, *map(taken["nonces"].get, "ab")]
        texts = ("\n".join([*seed, str(n)]).encode() for n in itertools.count())
        picks = (int(sha256(text).hexdigest(), 16) for text in texts)
    for at, event in enumerate(events):
        kind = event.get("type")
        if kind in ("roll-wanted", "throw-wanted", "draw-wanted"):
            table["queue"].append(event)
        elif kind == "roll-joined":
            table["nonces"][event["side"]] = event["nonce"]
        elif kind == "shuffled":
            table["decks"].setdefault(event["deck"], []).extend(event["cards"])
        elif kind == "drawn":
            for card in event["cards"]:
                table["decks"][event["deck"]].remove(card)
        elif kind == "ended":
            table["queue"], table["nonces"] = [], {}
        elif kind in ("rolled", "roll-cancelled", "thrown", "dealt"):
            wanted, table["nonces"] = table["queue"].pop(0), {}
            if kind in ("thrown", "dealt") and not wanted.get("entered"):
                assert taken or entry.get("inherited"), "no proof"
            if picks and kind == "thrown" and not wanted["entered"]:
                faces = [next(picks) % wanted["size"] + 1 for _ in range(wanted["dice"])]
                assert event["faces"] == faces, "other faces"
            if picks and kind == "dealt":
                left = sorted(table["decks"].get(wanted["deck"], []))
                count = min(wanted["count"], len(left))
                cards = [left.pop(next(picks) % len(left)) for _ in range(count)]
                assert (event["count"], events[at + 1]["cards"]) == (count, cards), "other cards"
                table["checked"] += count
    return (number + 1, taken["next_commitment"]) if taken else (number, commitment)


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
    """The entries of play that stand, the result, and how many shares were spent, and how many
    of the cards that stand drawn were checked."""
    read = zipfile.ZipFile(io.BytesIO(archive)).read
    lines = read("log.jsonl").split(b"\n")[:-1]
    entries = [json.loads(line) for line in lines]
    opened = entries[0]["action"]
    assert (opened["format"], opened["key"] + "\n") == (2, read("key").decode())
    assert [entry["seq"] for entry in entries] == list(range(len(lines)))
    assert signed_size(read("checkpoint").decode(), opened, lines) == len(lines)
    for receipt in receipts:
        signed_size(receipt, opened, lines)

    openings = {sha256(x).hexdigest(): json.loads(x) for x in read("openings.jsonl").splitlines()}
    table = {"decks": {}, "queue": [], "nonces": {}, "checked": 0}
    seals, erased, after = {}, set(), []
    standing, result, nonces = [], None, {}
    commitment, rolls, opened_through = opened["commitment"], 0, -1
    for entry in entries:
        seals |= seals_of(entry)
        kinds = [event.get("type") for event in entry["events"]]
        if kinds == ["went-back"]:
            standing, result, nonces, table = after[entry["events"][0]["to"]]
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
        shown = [openings.get(e.get("sealed"), {"value": e})["value"] for e in entry["events"]]
        table = copy.deepcopy(table)
        rolls, commitment = check_chance(
            entry | {"events": shown}, opened["log"], rolls, commitment, table
        )
        after.append((standing, result, nonces, table))

    places = [(opening["seq"], opening["slot"]) for opening in openings.values()]
    assert places == sorted(places) == [seals.get(digest) for digest in openings], "stray opening"
    assert all(opening["log"] == opened["log"] for opening in openings.values())
    for digest, (seq, slot) in seals.items():
        secret = slot.startswith(("action", "events/"))
        excused = seq > opened_through if secret else digest in erased
        assert digest in openings or excused, "missing opening"
    return standing, result, rolls, table["checked"]


def test_it_accepts_a_game_with_secrets_dice_and_an_undo():
    standing, result, rolls, _ = independently_verified(duel().archive())
    assert (standing, result["winner"], rolls) == ([0, 1, 2, 3, 4, 5, 6, 10, 11], "a", 2)
    assert independently_verified(duel(finished=False).archive("b1"))[1:] == (None, 2, 0)


def test_it_accepts_a_hosted_game_its_receipts_and_its_fork(server):
    game = HostedGame.create(server)
    game.play(until=lambda view: view["seq"] == 4)
    receipt = succeeded(game.post("/undo", "judge", {"to": 2, "reason": "Misheard"}))["receipt"]
    view = game.play(seed=1)
    standing = [0, 1, 2, *range(6, view["seq"] + 1)]
    assert independently_verified(game.export(), [receipt]) == (standing, view["result"], 0, 0)
    fork = HostedGame(server, succeeded(game.post("/forks", "a1", {"at": 7})))
    assert independently_verified(fork.export()) == ([0, 1, 2, 3, 4], None, 0, 0)


def test_it_accepts_a_game_with_a_deck_an_undo_and_a_fork():
    game = play_on(dealt(PAIRS, undo="free"), 3)
    game.undo("b1")
    assert independently_verified(game.archive("a1"))[1:] == (None, 4, 0)
    assert independently_verified(play_on(game).archive())[2:] == (15, 24)
    assert independently_verified(play_on(game.fork(at=4)).archive())[2:] == (10, 10)


def test_it_checks_a_throw_at_once_among_rolls_and_physical_dice():
    game = wishing()
    want(game, RollWanted("x"), ThrowWanted("y", "b", entered=True), ThrowWanted("z", "a", 100, 9))
    for seat, more in (("a1", {"nonce": "n"}), ("b1", {}), ("b2", {"die": 3})):
        game.act(seat, ROLL | more)
    assert independently_verified(game.archive())[2] == 2
    forged = Forgery(game.archive(), local_key()).put(4, "events/2/faces/8", 101)
    with pytest.raises(AssertionError, match="other faces"):
        independently_verified(forged.signed())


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
        (play_on(dealt(cards=["Gambit"] * 3)).archive(), [], "other cards"),
        (play_on(dealt().fix(dice=[20] * 12)).archive(), [], "other faces"),
    ]:
        with pytest.raises(AssertionError, match=why):
            independently_verified(archive, receipts)
