import pytest

from tests.core.log.duel import duel
from tests.support.forgery import Forgery, zipped
from warband_core import Malformed
from warband_core.errors import TooLarge
from warband_core.log.archive import Archive, read_archive, write_archive

DATA = duel().archive()
FILES = Forgery(DATA, None).files


def under(folder):
    return {f"{folder}/{name}": data for name, data in FILES.items()}


def test_an_archive_that_was_unpacked_and_zipped_again_reads_the_same():
    again = under("my game") | {"__MACOSX/my game/._log.jsonl": b"\0"}
    assert read_archive(zipped(again)) == read_archive(DATA)


def test_openings_are_written_in_order_whatever_order_a_store_gives():
    read = read_archive(DATA)
    assert (
        write_archive(Archive(read.lines, read.openings[::-1], read.checkpoint, read.key)) == DATA
    )


def test_two_logs_for_one_game_are_refused():
    with pytest.raises(Malformed, match="more than one"):
        read_archive(zipped(under("a") | under("b")))


def test_an_archive_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="1 MiB"):
        read_archive(zipped(FILES | {"log.jsonl": bytes(2**21)}), 2**20)
