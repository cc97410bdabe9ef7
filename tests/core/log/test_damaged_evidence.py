"""Evidence is read whole or not at all: damage never drops a receipt in silence."""

import io
import zipfile

import pytest

from warband_core import LocalGame
from warband_core.errors import Malformed, TooLarge
from warband_core.log.archive import read_archive
from warband_core.log.evidence import read_evidence

ARCHIVE = LocalGame(["warband"]).archive()


def as_a_browser_zips_it():
    archive, buffer = read_archive(ARCHIVE), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_STORED) as file:
        file.writestr("game.warband", ARCHIVE)
        file.writestr("key.txt", archive.key)
        file.writestr("receipts.txt", archive.checkpoint)
    return buffer.getvalue()


EVIDENCE = as_a_browser_zips_it()
END_OF_ARCHIVE = EVIDENCE.index(ARCHIVE) + len(ARCHIVE)


@pytest.mark.parametrize("read", [read_evidence, read_archive])
def test_evidence_that_is_cut_short_anywhere_is_damaged(read):
    for length in range(len(EVIDENCE)):
        with pytest.raises(Malformed) as refusal:
            read(EVIDENCE[:length])
        assert refusal.value.code == "damaged-archive"


def test_no_changed_byte_makes_evidence_lose_its_receipts():
    whole, refused = read_evidence(EVIDENCE), 0
    assert len(whole.receipts) == 1
    for at in range(END_OF_ARCHIVE, len(EVIDENCE)):
        for bit in (1, 128):
            changed = bytearray(EVIDENCE)
            changed[at] ^= bit
            try:
                read = read_evidence(bytes(changed))
            except (Malformed, TooLarge):
                refused += 1
            else:
                assert (read.archive, read.receipts) == (whole.archive, whole.receipts), at
                assert read.key.text == whole.key.text
    assert refused


def test_a_zip_with_a_comment_or_padding_is_whole():
    commented = EVIDENCE[:-2] + b"\x05\x00hello"
    for data in (commented, EVIDENCE + bytes(512)):
        assert read_evidence(data).receipts == read_evidence(EVIDENCE).receipts
