"""The guard that keeps child processes out of `make quick`."""

import multiprocessing
import subprocess
import sys

import pytest


def test_a_test_with_no_marker_starts_no_process():
    with pytest.raises(pytest.fail.Exception):
        subprocess.run([sys.executable, "-c", ""])
    with pytest.raises(pytest.fail.Exception):
        multiprocessing.get_context("spawn").Process(target=int).start()


def test_a_fixture_marks_the_tests_that_use_it(child_processes, request):
    assert request.node.get_closest_marker("process")
    assert subprocess.run([sys.executable, "-Sc", ""]).returncode == 0
