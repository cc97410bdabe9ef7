"""An upload that is much work is refused before that work, or read where it holds nobody up."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import heavy_files
from tests.support.client import refused, succeeded
from tests.support.heavy_files import MIB, archive_with
from tests.support.tournament import HostedTournament
from warband_core.errors import Malformed, TooLarge
from warband_core.log.archive import read_archive
from warband_core.log.log import MOST_LINES
from warband_service.sheets.army_lists import read_army_list
from warband_service.sheets.delimited import MOST_LINES as MOST_SHEET_LINES
from warband_service.sheets.sign_ups.players import read_players
from warband_service.tournaments.lists import api as lists_api

LINE = b"x" * 70 + b"\n"


@pytest.mark.parametrize("route", ["/v1/imports", "/check"])
@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("log.jsonl", b"\n" * MIB, "damaged-archive"),
        ("openings.jsonl", b"0\n" * MIB, "damaged-archive"),
        ("checkpoint", b"\n" * MIB, "damaged-archive"),
        ("log.jsonl", b"0" * 9 * MIB + b"\n", "too-large"),
        ("openings.jsonl", b"0" * 9 * MIB, "too-large"),
    ],
    ids=["blank", "short", "checkpoint", "long", "long opening"],
)
def test_an_archives_lines_are_checked_as_they_are_read(server, route, name, data, code):
    answer = server.http.post(
        route, content=archive_with(name, data), headers={"X-Warband-Page": ""}
    )
    assert answer.json()["code"] == code


def test_an_archive_has_room_for_the_longest_log_and_little_more():
    assert len(read_archive(archive_with("log.jsonl", LINE * MOST_LINES)).lines) == MOST_LINES
    with pytest.raises(Malformed):
        read_archive(archive_with("log.jsonl", LINE * (MOST_LINES + 1000)))


def test_offline_a_line_may_be_as_long_as_any_host_wrote_it():
    assert len(read_archive(archive_with("log.jsonl", b"0" * 9 * MIB + b"\n")).lines[0]) == 9 * MIB


@pytest.mark.parametrize("ending", [b"\n", b"\r", b"\r\n"])
def test_a_sheets_lines_are_counted_before_it_is_parsed(ending):
    with pytest.raises(TooLarge):
        read_players(b"Name" + ending * (MOST_SHEET_LINES + 1))


def test_a_sheets_lines_are_measured_before_it_is_parsed():
    with pytest.raises(TooLarge):
        read_players(b"Name\nAnn" + b"," * 2 * MIB)


def test_a_sheet_of_blank_lines_enters_nobody(server):
    event = HostedTournament.create(server)
    refused(event.import_players(heavy_files.sheet_of_blank_lines()), 413, "too-large")
    assert event.players() == {}


def test_the_tournament_goes_on_while_a_list_is_read(server, monkeypatch):
    reading, go_on = threading.Event(), threading.Event()

    def read_slowly(file):
        reading.set()
        go_on.wait(20)
        return read_army_list(file)

    monkeypatch.setattr(lists_api, "read_army_list", read_slowly)
    event = HostedTournament.create(server, 1, rules=["warband"], lists=True)
    with ThreadPoolExecutor(1) as player:
        handing_in = player.submit(event.put_list, "p1", heavy_files.list_with_formatted_rows(10))
        assert reading.wait(20)
        entered = event.do("/players", name="Bo")
        go_on.set()
        assert succeeded(handing_in.result())["seq"] == entered["seq"] + 1
