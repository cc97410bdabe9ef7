"""A round follows from the log: what can change it, and what the audit and a player are told."""

import json
from hashlib import sha256

import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from tests.support.messages import mentions
from warband_core.errors import Malformed, NotYours
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.commands.players import CorrectPlayer, Details
from warband_core.tournament.commands.results import GiveResult
from warband_core.tournament.commands.rounds import Publish, SeatLatePlayer, Swap
from warband_core.tournament.draws.hashed_random import HashedRandom
from warband_core.tournament.draws.why import why_this_opponent

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def join(event, player, nonce):
    return event.do(a.ReplaceToken(player), player, nonce=nonce)


def verdicts(event):
    report = event.audit()
    assert report.complete
    return [(d.verdict, [(c.tables, c.reason) for c in d.changes]) for d in report.draws]


def flags(event):
    return [note for note in event.audit().notes if note.code == "field-changed"]


def why(event, player, number):
    return why_this_opponent(event.tournament, event.state, player, number)


def test_a_players_nonce_changes_the_draw_and_one_from_staff_is_left_out():
    plain, joined, staffed = (LocalTournament(16) for _ in range(3))
    join(joined, "p1", "mine")
    assert staffed.do(a.ReplaceToken("p1"), nonce="mine").action.nonce == ""
    assert pairs(joined.pair()) != pairs(plain.pair()) == pairs(staffed.pair())
    assert [event.audit().draws[0].nonces for event in (plain, joined)] == [0, 1]
    with refused(NotYours, "not-yours"):
        plain.do(a.ReplaceToken("p1", "mine"))
    with refused(Malformed, "malformed"):
        join(plain, "p1", "two\nlines")


def test_drafting_discarding_and_withdrawing_never_give_another_round():
    event = LocalTournament(17)
    first = pairs(event.pair(draft=True))
    secret = event.tournament.entries[-1].action.secret
    seq = event.seq
    assert (pairs(event.pair(draft=True)), event.seq, secret) == (first, seq, None)
    for draft in (True, False, False):
        event.do(a.WithdrawRound(1), reason="Again")
        join(event, "p1", f"after entry {event.seq}")
        assert pairs(event.pair(draft=draft)) == first
    assert (verdicts(event), flags(event)) == ([("drawn", [])], [])


def test_a_late_nonce_counts_for_the_next_round():
    event = LocalTournament(4)
    event.pair(draft=True)
    join(event, "p1", "late")
    event.play_round()
    event.pair()
    assert [draw.nonces for draw in event.audit().draws] == [0, 1]


def test_a_restore_freezes_the_nonces_of_the_round_whose_secret_may_be_out():
    lost, restored = LocalTournament(16), LocalTournament(16)
    restored.do(a.Restore("2027-03-06T09:00:00Z"), HOST)
    join(restored, "p1", "fitted to the secret")
    assert pairs(restored.pair()) == pairs(lost.pair())


def test_a_repeated_request_with_a_fresh_nonce_takes_no_entry():
    event = LocalTournament(2, check_in=True)
    for nonce in "ab":
        for player in ("p1", "p2"):
            event.do(a.CheckIn(player, True), player, nonce=nonce)
    event.pair()
    for nonce in "ab":
        event.do(GiveResult(1, 1, "p1"), "p1", nonce=nonce)
    assert (event.seq, event.state.lots.pool.count) == (6, 3)


def test_format_1_takes_no_nonce_and_draws_each_draft_anew():
    event = LocalTournament(16, format=1)
    join(event, "p1", "mine")
    assert pairs(event.pair(draft=True)) != pairs(event.pair())
    assert verdicts(event) == [("unchecked", [])]
    for member in (b"nonce", b"secret", b"commitment", b"drawn_by"):
        assert member not in b"".join(event.tournament.log.lines)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (a.SetStatus("p2", "dropped"), "Bo"),
        (a.RemovePlayers(("p2",)), "Bo"),
        (CorrectPlayer("p2", Details("Bo", "Harbour")), "club"),
        (a.Penalise("p2", 1), "penalties"),
        (a.PinTable("p2", 3), "pinned"),
    ],
)
def test_what_changes_the_field_between_two_drafts_is_flagged(change, told):
    event = LocalTournament(NAMES)
    event.pair(draft=True)
    event.do(a.WithdrawRound(1))
    event.do(change, reason="Because")
    event.pair(draft=True)
    [note] = flags(event)
    assert (note.seq, note.flagged, mentions(note.text, told)) == (event.seq, True, True)


def test_a_stale_draft_is_drawn_from_the_standings_that_it_had_and_flagged():
    event = LocalTournament(8)
    loser = event.play_round().table(1).players[1]
    event.pair(draft=True)
    event.result(1, 1, loser, reason="Misread")
    event.do(Publish(2))
    assert verdicts(event) == [("drawn", [])] * 2
    assert [note.seq for note in flags(event)] == [event.seq]


def test_changes_by_hand_name_their_tables_and_reasons_until_they_are_reversed():
    event = LocalTournament(9)
    one, two, three, four, _ = (table[0] for table in pairs(event.pair(draft=True)))
    event.do(Swap(1, one, two), reason="Brothers")
    event.do(Publish(1))
    event.do(Swap(1, three, four), reason="Same car")
    event.do(SeatLatePlayer(1, 5, event.enter("Late")))
    assert verdicts(event) == [
        ("by-hand", [([1, 2], "Brothers"), ([3, 4], "Same car"), ([5], None)])
    ]
    assert mentions(why(event, one, 1), "organiser", "hand", "Brothers")
    event.do(Swap(1, one, two), reason="Back")
    event.do(a.GiveByeBack(1, 5), reason="Left")
    assert verdicts(event) == [("by-hand", [([3, 4], "Same car")])]
    assert not mentions(why(event, one, 1), "hand")
    event.do(Swap(1, three, four), reason="Back")
    assert verdicts(event) == [("drawn", [])]


def test_a_player_is_told_their_score_group_and_who_was_ruled_out():
    event = LocalTournament(NAMES[:5])
    by_hand = [("p1", "p2"), ("p3", "p4"), ("p5", None)]
    event.play_round(by_hand, winner=lambda two: None if "p1" in two else "p3", reason="Grudges")
    opponent = event.tournament.name_of(({*event.pair().table_of("p1").players} - {"p1"}).pop())
    assert verdicts(event) == [("by-hand", [([1, 2, 3], "Grudges")]), ("drawn", [])]
    told = why(event, "p1", 2)
    assert mentions(told, "Ann", 2, 1, "Bo", opponent, 3, "up")
    assert mentions(why(event, "p4", 2), "Di", 0, "bye")
    event.result(1, 1, "p1", reason="Misread")
    assert why(event, "p1", 2) == told
    assert why(event, event.enter("Late"), 2) is None


def test_the_formats_description_gives_a_rounds_chance():
    """The expected values are worked out from docs/reference/log-format.md alone."""

    def hashed(*lines):
        return sha256("\n".join(map(str, lines)).encode())

    event = LocalTournament(5)
    for number in range(2):
        join(event, "p2", f"nonce {number}")
        event.play_round()
    opened, *entries = map(json.loads, event.tournament.log.lines)
    log, promise, pool, seeds = opened["action"]["log"], opened["action"]["commitment"], "", []
    for entry in entries:
        if nonce := entry["action"].get("nonce"):
            pool = hashed(pool, entry["by"], nonce).hexdigest()
        if secret := entry["action"].get("secret"):
            assert hashed(secret).hexdigest() == promise
            promise = secret
            seeds.append(hashed("warband draw", log, len(seeds) + 1, secret, pool).hexdigest())
    last = min(event.state.players, key=lambda player: hashed(seeds[0], player).digest())
    assert event.state.round(1).table_of(last).is_bye
    assert seeds == [event.state.lots.seed(number) for number in (1, 2)]
    stream = b"".join(hashed(seeds[1], block).digest() for block in range(2))
    random = HashedRandom(seeds[1])
    assert (random.randbytes(3), random.random(), random.randrange(10, 17)) == (
        stream[:3],
        (int.from_bytes(stream[3:10]) >> 3) / 2**53,
        10 + int.from_bytes(stream[10:42]) % 7,
    )
