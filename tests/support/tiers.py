"""A pytest plugin that keeps the slow tiers out of `make quick`.

A test gets its marker from the fixtures that it uses, or carries one itself. A test with no
marker fails if it starts a child process.
"""

import multiprocessing.process
import subprocess

import pytest

MARKER_OF_FIXTURE = {"browser": "browser", "child_processes": "process", "postgres": "postgres"}


@pytest.fixture(scope="session")
def child_processes():
    """A fixture that starts a process asks for this one, and so marks its tests."""


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKER_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKER_OF_FIXTURE[fixture])


def _refuse(*_, **__):
    pytest.fail("This test starts a process: run it in this one, or mark it `process`.")


def _guarded(item):
    with pytest.MonkeyPatch.context() as patch:
        if not any(map(item.get_closest_marker, MARKER_OF_FIXTURE.values())):
            patch.setattr(subprocess.Popen, "__init__", _refuse)
            patch.setattr(multiprocessing.process.BaseProcess, "start", _refuse)
        return (yield)


# Not the teardown: the last test's also stops what other tests started.
pytest_runtest_setup = pytest_runtest_call = pytest.hookimpl(wrapper=True)(_guarded)
