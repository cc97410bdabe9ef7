import pytest

from tests.bench.fuzz import KINDS, fuzz


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_input_neither_crashes_nor_hangs(server, kind):
    statuses, crashes = fuzz(server, kind, 40)
    assert crashes == []
    assert set(statuses) & {400, 422}
