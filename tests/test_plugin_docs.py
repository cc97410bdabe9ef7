"""The pages for plugin authors are held to the code."""

import doctest
import importlib
import inspect
import re
import subprocess
import sys

import pytest

from tests.releases.surface import PACKAGES
from tests.support.outside import ROOT
from warband_core import Event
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
    tutorial = page("authors/first-house-rule.md") + page("authors/writing-plugins.md")
    listing = r"\(examples/(\S+)\):\n\n```\w+\n(.*?)```"
    shown = dict(re.findall(listing, tutorial, re.DOTALL))
    assert shown == {name: (EXAMPLES / name).read_text(encoding="utf-8") for name in shown}
    files = [file.relative_to(EXAMPLES).as_posix() for file in EXAMPLES.rglob("*.py")]
    assert [name for name in files if f"(examples/{name})" not in tutorial] == []
    assert len(shown["last-stand/last_stand.py"].splitlines()) < 30
    assert len(shown["riposte/riposte.py"].splitlines()) <= 50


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
        r"^### `(\w+)`\n\n`\1\((.*)\) -> .*`\n\n[^#]", page("authors/hooks.md"), re.MULTILINE
    )
    assert {name: re.findall(r"(\w+):", arguments) for name, arguments in headed} == {
        name: list(inspect.signature(spec).parameters)
        for name, spec in specifications(Catalogue.installed()).items()
    }


@pytest.mark.parametrize("package", [p for p in PACKAGES if p != "warband_core.testing"])
def test_the_reference_has_every_public_event_and_state(package):
    text, module = page("reference/events.md"), importlib.import_module(package)
    section = text.partition(f"In `{package}`.")[2].partition("\n## ")[0]
    for name in module.__all__:
        kind = getattr(module, name)
        if name == "State" or (inspect.isclass(kind) and Event in kind.__mro__[1:]):
            [row] = re.findall(rf"^\| `{name}`.*", section, re.MULTILINE)
            assert re.findall(r"`(\w+):", row) == [*kind.__struct_fields__]
