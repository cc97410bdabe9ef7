"""No audit accuses an honest host, whatever happened and whatever is installed."""

from collections import Counter
from random import Random

import pytest
import rustworkx

from tests.plugins.swiss.test_swiss import player
from tests.support.busy_events import busy_event
from tests.support.local_tournament import LocalTournament, installed
from warband_core import Field
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.actions import SetStatus
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.versions import AcceptChangedRules
from warband_core.tournament.draws.why import why_this_opponent
from warband_core.verify import verify
from warband_rules.swiss import matching
from warband_rules.swiss.plugin import pair

LADDER = """
from fractions import Fraction
from warband_core import Measure, PairingSystem, Tiebreak, hookimpl

def pair(field):
    ids = [player.id for player in field.players][::{way}]
    return list(zip(ids[::2], ids[1::2]))

@hookimpl
def pairing_systems():
    return [PairingSystem(id="ladder", name="L", pair=pair, rounds=int, reproducible={version})]

@hookimpl
def tiebreaks():
    measure = lambda ranking, player, tied: Measure(Fraction({way} * int(player.id[1:])), "")
    return [Tiebreak(id="age", name="Age", measure=measure, reproducible={version})]
"""


def with_ladder(folder, version, way):
    file = folder / f"{version}-{way}" / "ladder.py"
    file.parent.mkdir(exist_ok=True)
    file.write_text(LADDER.format(version=version, way=way))
    return Catalogue.installed(files=[file])


def test_200_events_with_drops_late_entries_and_corrections_verify():
    seen = Counter()
    for seed in range(200):
        system = "swiss" if seed % 4 else "round-robin"
        event = busy_event(seed, 3 + seed % 7, 3, system, cut=3 * (seed % 5 == 0))
        report = event.audit()
        assert (report.faults, report.complete) == ([], True), seed
        assert [draw.round for draw in report.draws] == [r.number for r in event.state.rounds]
        seen.update([*(d.verdict for d in report.draws), *(note.code for note in report.notes)])
        for round_ in event.state.rounds:
            first = next(iter(round_.tables.values())).players[0]
            assert why_this_opponent(event.tournament, event.state, first, round_.number)
    assert seen["drawn"] > 400
    assert not seen["unchecked"]
    troubles = "by-hand field-changed status-set bye-seat-taken round-withdrawn restored cut-made"
    assert all(seen[code] > 10 for code in troubles.split()), seen


@pytest.mark.parametrize(
    ("terms", "hosted", "audited", "cause"),
    [
        ({"system": "ladder"}, (1, 1), (1, 1), None),
        ({"system": "ladder"}, (1, 1), (1, -1), "fault"),
        ({"system": "ladder"}, (1, 1), (2, -1), "other-version"),
        ({"system": "ladder"}, (1, 1), None, "plugin-failed"),
        ({"system": "ladder"}, (None, 1), (None, 1), "not-reproducible"),
        ({"system": "ladder"}, (None, 1), (1, -1), "not-reproducible"),
        ({"tiebreaks": ["age"]}, (None, 1), (None, 1), None),
        ({"tiebreaks": ["age"]}, (None, 1), (None, -1), "tiebreak"),
        ({"tiebreaks": ["age"]}, (1, 1), (2, -1), "tiebreak"),
        ({"tiebreaks": ["age"]}, (1, 1), None, "plugin-failed"),
    ],
)
def test_only_the_declared_and_installed_version_fails_a_round(
    tmp_path, terms, hosted, audited, cause
):
    event = LocalTournament(8, catalogue=with_ladder(tmp_path, *hosted), **terms)
    event.pair()
    catalogue = with_ladder(tmp_path, *audited) if audited else installed()
    report = verify(read_archive(event.archive()), catalogue)
    [draw] = report.draws
    assert (draw.verdict, draw.cause) == ("unchecked" if cause else "drawn", cause)
    assert (report.ok, report.complete) == (cause != "fault", cause is None)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [({"system": "ladder"}, "other-version"), ({"tiebreaks": ["age"]}, "tiebreak")],
)
def test_an_accepted_upgrade_that_forgot_to_raise_its_version_fails_no_round(
    tmp_path, terms, cause
):
    old, new = with_ladder(tmp_path, 1, 1), with_ladder(tmp_path, 1, -1)
    event = LocalTournament(8, catalogue=old, **terms)
    event.play_round()
    event.tournament.catalogue = new
    event.do(AcceptChangedRules(), reason="It was upside down")
    event.pair(override=True, reason="A rematch may be needed")
    for catalogue, causes in (new, [cause, None]), (old, [None, cause]):
        report = verify(read_archive(event.archive()), catalogue)
        assert (report.faults, [draw.cause for draw in report.draws]) == ([], causes)


def test_erased_clubs_leave_a_round_unchecked():
    event = LocalTournament()
    for number in range(12):
        event.enter(f"Entrant {number}", club=f"Club {number % 2}")
    event.pair()
    event.do(EraseName("p1", [each.person.club.sealed for each in event.state.players.values()]))
    report = event.audit()
    assert (report.ok, report.draws[0].cause) == (True, "club-erased")


@pytest.mark.parametrize(("players", "system"), [(40, "swiss"), (130, "swiss"), (9, "round-robin")])
def test_a_matcher_that_breaks_ties_otherwise_draws_the_same(monkeypatch, players, system):
    event = busy_event(1, players, 2, system)
    event.do(SetStatus("p1", "disqualified"), reason="It upsets a round robin's schedule")
    event.do(SetStatus("p2", "disqualified"), reason="So does this")
    event.pair(override=True, reason="A rematch may be needed")
    match, asked = rustworkx.max_weight_matching, []

    def backwards(graph, **options):
        last, turned = len(graph) - 1, rustworkx.PyGraph()
        turned.add_nodes_from(range(len(graph)))
        turned.add_edges_from([(last - i, last - j, w) for i, j, w in graph.weighted_edge_list()])
        asked.append(len(graph))
        return {(last - i, last - j) for i, j in match(turned, **options)}

    monkeypatch.setattr(rustworkx, "max_weight_matching", backwards)
    assert event.audit().complete
    assert asked


def test_the_widest_gaps_leave_chance_its_bits_and_fit_the_matcher(monkeypatch):
    weights, match = [], rustworkx.max_weight_matching

    def watched(graph, **options):
        weights.append(graph.edges())
        return match(graph, **options)

    monkeypatch.setattr(rustworkx, "max_weight_matching", watched)
    players = [
        player(f"p{i}", 10**9 * (i < 47), met=[f"p{i ^ 1}"], sides="a", down=True)
        for i in range(96)
    ]
    pair(Field(2, tuple(players), (), Random(0)))
    [edges] = weights
    assert max(edges).bit_length() <= matching.WEIGHT_BITS
    assert len({weight % 2**48 for weight in edges}) == len(edges)
