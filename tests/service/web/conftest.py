import pytest

from tests.support.browser import Visitors, chromium


# Not for the session: Playwright runs an event loop in this thread, where other tests want theirs.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visitors(browser):
    opened = Visitors(browser)
    yield opened
    opened.close()
