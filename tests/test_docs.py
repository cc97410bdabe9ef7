"""The manual's examples are run as written, and its references are held to the code."""

import doctest
import os
import re
import shutil
import subprocess

import pytest

from tests.support.outside import ROOT, missing
from tests.support.process import WARBAND, WINDOWS
from tests.support.reference.pages import COMMAND, GENERATED, generated

FOLDERS = ("core", "docs", "plugins", "service", "tests")
NESTED = [file for name in FOLDERS for file in (ROOT / name).rglob("*.md")]
MARKDOWN = sorted(
    file for file in [*ROOT.glob("*.md"), *NESTED] if "node_modules" not in file.parts
)
START_PAGES = (
    "players/playing.md",
    "organisers/running-a-tournament.md",
    "authors/first-house-rule.md",
    "operators/running.md",
    "reference/first-game.md",
)
LINK = re.compile(r'(?:\]\(|(?:src|href)="|^\[[^]]+\]: )(?!\w+:)([^)"\s]+)', re.MULTILINE)
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_readmes_session_plays_as_shown():
    [session] = [code for kind, code in FENCED.findall(page("README.md")) if kind == "pycon"]
    example = doctest.DocTestParser().get_doctest(session.replace("…", "..."), {}, "README", "", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted == session.count(">>> ")
    assert not failed


def run_page(name, server, folder):
    """Run a page's commands in one shell. Gives each block's output, and what the page shows."""
    if WINDOWS or not (shutil.which("curl") and shutil.which("bash")):
        missing("needs curl and bash")
    commands, shown = [], []
    for kind, code in FENCED.findall(page(name)):
        if kind == "sh":
            commands.append(code)
            shown.append("")
        else:
            shown[-1] = code.rstrip()
    script = "printf '\\f'\n".join(commands)
    assert re.findall(r"https?://\S+", script) == ["http://127.0.0.1:8000"]
    path = f"{WARBAND.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", server.url)],
        cwd=folder,
        env={"PATH": path, "HOME": str(folder), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout.split("\f"), shown


def test_the_first_game_plays_as_shown(server_process, tmp_path):
    for output, expected in zip(
        *run_page("docs/reference/first-game.md", server_process, tmp_path), strict=True
    ):
        pattern = ".*".join(map(re.escape, expected.split("…")))
        assert re.fullmatch(pattern, output.rstrip(), re.DOTALL), f"{expected}\n≠\n{output}"
    assert "Mender" in (tmp_path / "board.svg").read_text(encoding="utf-8")


def test_the_tournament_with_curl_runs_to_a_verified_winner(server_process, tmp_path):
    output = "".join(run_page("docs/reference/api-tournaments.md", server_process, tmp_path)[0])
    assert '"code":' not in output
    assert "OK: tournament" in output
    assert "Result: won by Bo." in output


def dead_links(file):
    """A Markdown file's relative links and images that lead to no file, or to no heading in it."""
    dead = []
    for link in LINK.findall(FENCED.sub("", page(file))):
        name, _, anchor = link.partition("#")
        target = file.parent / name if name else file
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    return dead


def anchors(file):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", page(file)), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return names + [f"{name}-1" for name in names if names.count(name) > 1]  # As GitHub has it.


@pytest.mark.parametrize("file", MARKDOWN, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(file):
    assert dead_links(file) == []


def test_every_kind_of_dead_link_is_found(tmp_path):
    (tmp_path / "there.md").write_text("# A `real` heading\n```sh\n# comment\n```\n")
    (tmp_path / "here.md").write_text(
        "# Top\n[a](#top) [b](there.md#a-real-heading) [c](https://example.org/x.md)\n"
        '[d](gone.md) [e](#gone) [f](there.md#comment) <img src="gone.png">\n[g]: lost.md\n'
    )
    dead = ["gone.md", "#gone", "there.md#comment", "gone.png", "lost.md"]
    assert dead_links(tmp_path / "here.md") == dead


def test_the_readme_lists_every_page():
    pages = {file.relative_to(ROOT).as_posix() for file in (ROOT / "docs").rglob("*.md")}
    pages = {name for name in pages if "/examples/" not in name}  # Their rulebooks are no pages.
    assert pages - set(LINK.findall(page("README.md"))) == set()


def test_the_compose_file_builds_from_the_dockerfile():
    folder = ROOT / "docs/operators/compose"
    [context] = re.findall(r"build: (\S+)", page(folder / "compose.yaml"))
    assert (folder / context / "Dockerfile").exists()


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_what_the_code_gives(name):
    is_current = page(f"docs/{name}") == generated(name)  # A diff of these takes long.
    assert is_current, f"Run: {COMMAND}"


def test_the_manual_names_exactly_the_routes_that_are_served(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert served == set(re.findall(r"### `(.*)`", page("docs/reference/routes.md")))


def test_the_manual_and_the_readme_keep_to_their_budgets():
    """Words are counted as `wc -w` does, less the games' rules and the generated pages."""
    docs = ROOT / "docs"
    written = [
        file
        for file in docs.rglob("*.md")
        if not file.name.startswith("rules") and file.relative_to(docs).as_posix() not in GENERATED
    ]
    assert sum(len(page(file).split()) for file in written) < 40_000
    assert len(page("README.md").split()) < 1_000
    assert len([*docs.glob("*.md")]) <= 6


@pytest.mark.parametrize("name", START_PAGES)
def test_a_start_page_is_short_and_has_a_picture(name):
    assert name in LINK.findall(page("docs/README.md"))
    assert len(page(f"docs/{name}").split()) < 1_000
    assert '<img src="../images/' in page(f"docs/{name}")
