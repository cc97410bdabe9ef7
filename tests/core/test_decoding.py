import pytest

from warband_core.decoding import text_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Bo", "½", "é", "Zoë – “Ace”", "# coding: cp1252\nJosé"])
def test_text_is_read_however_it_was_saved(text, encoding):
    assert text_of(f"{text}\r\n\r".encode(encoding)) == f"{text}\n\n"


def test_a_byte_that_is_no_letter_is_marked_and_the_rest_is_read():
    assert text_of(b"Zo\xeb,M\x81ller") == "Zoë,M\ufffdller"
