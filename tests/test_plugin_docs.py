"""The pages for plugin authors are held to the code."""

import dataclasses
import doctest
import inspect
import re
import subprocess
import sys

import pytest

from tests.support.outside import ROOT
from warband_core import Manifest, View
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing.spelling import specifications

EXAMPLES = ROOT / "docs/authors/examples"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_python_api_plays_as_shown():
    text = page("reference/python-api.md")
    session = doctest.DocTestParser().get_doctest(text, {}, "python-api.md", "", 0)
    assert tuple(doctest.DocTestRunner().run(session)) == (0, text.count(">>> "))


def test_the_tutorials_code_is_the_examples_files():
    listing = r"\(examples/(\S+)\):\n\n```\w+\n(.*?)```"
    shown = dict(re.findall(listing, page("authors/writing-plugins.md"), re.DOTALL))
    assert shown == {name: (EXAMPLES / name).read_text(encoding="utf-8") for name in shown}
    assert {file.relative_to(EXAMPLES).as_posix() for file in EXAMPLES.rglob("*.py")} <= {*shown}
    assert len(shown["last-stand/last_stand.py"].splitlines()) < 30


@pytest.mark.process
def test_the_tutorials_tests_pass():
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", EXAMPLES / "last-stand"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "2 passed" in done.stdout, done.stdout


def test_the_examples_use_only_public_names():
    code = "".join(file.read_text(encoding="utf-8") for file in EXAMPLES.rglob("*.py"))
    public = {"warband_core", "warband_core.testing", "warband_rules", "warband_rules.warband"}
    assert set(re.findall(r"^(?:from|import) (warband\S+)", code, re.MULTILINE)) == public


def test_the_reference_has_exactly_the_hooks_with_their_arguments():
    headed = re.findall(
        r"^### `(\w+)`\n\n`\1\((.*)\) -> .*`\n\n\S", page("authors/hooks.md"), re.MULTILINE
    )
    assert {name: re.findall(r"(\w+):", arguments) for name, arguments in headed} == {
        name: list(inspect.signature(spec).parameters)
        for name, spec in specifications(Catalogue.installed()).items()
    }


def test_the_reference_has_every_field_of_a_manifest_and_a_view():
    tables = page("authors/hooks.md").partition("## Core's events")[0]
    rows = " ".join(re.findall(r"^\|([^|]*)", tables, re.MULTILINE))
    members = {name for name in vars(View) if not name.startswith("_")}
    fields = {field.name for field in dataclasses.fields(Manifest)}
    assert set(re.findall(r"(?<!\S)`(\w+)", rows)) == members | fields
