"""Real Chromium, as a phone or a laptop, and what every page must hold to.

    def test_something(visitors, server):
        page = visitors.phone(server.url)
        ...
        assert_accessible(page)

The `visitors` fixture fails its test if a page asked another origin for anything, logged a
console error or threw. A click waits out the pages' guard against double taps, so to save time
that lasts no time unless the page is opened with `tap_guard=True`. Without the guard a page stays
out of sight until it has loaded, so that no test is quicker than its scripts.
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.outside import ROOT, missing

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2 if os.environ.get("SCREENSHOTS") else 1,
    "is_mobile": True,
    "has_touch": True,
}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_NO_TAP_GUARD = """
    const sheet = new CSSStyleSheet();
    sheet.insertRule(":root { --tap-guard: 0ms }");
    sheet.insertRule("@media (scripting: enabled) { body { visibility: hidden } }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("pageshow", () => sheet.deleteRule(0), {once: true});
"""
_VIOLATIONS = """([context, options]) => axe
    .run(context ?? document, {resultTypes: ["violations"], preload: false, ...options})
    .then(found => found.violations)"""
_TEXT_BY_LOOK = """known => {
    const painted = (element) => {
        if (!element) return "";
        const {backgroundColor: colour, opacity} = getComputedStyle(element);
        const clear = colour === "rgba(0, 0, 0, 0)" && opacity === "1";
        return (clear ? "" : `${colour} ${opacity} `) + painted(element.parentElement);
    };
    const hasText = (element) => element.matches("input, select, textarea")
        || [...element.childNodes].some((node) => node.nodeName === "#text" && node.data.trim());
    const all = (document.querySelector(":modal") ?? document.body).querySelectorAll("*");
    const [looks, counts] = [new Map(), {}];
    for (const element of all) {
        if (!hasText(element) || !element.checkVisibility()) continue;
        const {color, fontSize, fontWeight} = getComputedStyle(element);
        const look = [element.tagName, color, fontSize, fontWeight, painted(element)].join();
        if (known.includes(look)) continue;
        // A long list need not be judged to its end.
        counts[look] = (counts[look] ?? 0) + 1;
        if (counts[look] <= 3) looks.set(element, look);
    }
    return {texts: [...looks.keys()], looks: [...looks.values()]};
}"""
_ABOUT_COLOUR = {
    "runOnly": ["color-contrast", "link-in-text-block"],
    # Or the strip drawn above every page makes axe give up on most text.
    "checks": {"color-contrast": {"options": {"ignorePseudo": True}}},
}
_legible = set()
"""Judging colours takes most of axe's time, so each look of text is judged until it has passed."""
_PATIENCE = 20_000
"""In milliseconds: long, since other tests may be using every core."""


@contextmanager
def chromium():
    # The first is the same engine without the browser's own windows, and so much quicker.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        missing("needs chromium on the PATH")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


class Visitors:
    """Each page that it opens is in a browser of its own, with its own cookies and storage."""

    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._contexts = []
        self._excused = []

    def phone(self, url, **options):
        return self._open(url, **PHONE | options)

    def laptop(self, url, **options):
        return self._open(url, **LAPTOP | options)

    def server_down(self):
        """`with` this, failed connections are no fault."""
        return self._excusing(r"Failed to load resource: net::ERR_|WebSocket connection to .* fail")

    def refusals(self, *statuses):
        """`with` this, answers of these statuses are no fault. Chromium logs each as an error."""
        return self._excusing(f"responded with a status of ({'|'.join(map(str, statuses))}) ")

    def close(self):
        self._catch_up()
        faults = list(self.faults)
        for context in self._contexts:
            context.close()
        assert not faults, "\n".join(faults)

    @contextmanager
    def _excusing(self, pattern):
        self._excused.append(pattern)
        yield
        self._catch_up()
        self._excused.remove(pattern)

    def _catch_up(self):
        """Playwright hands over a page's messages only during a call."""
        for context in self._contexts:
            for page in context.pages:
                page.wait_for_timeout(20)

    def _open(self, url, tap_guard=False, **options):
        origin = urlsplit(url)[:2]

        def asked(request):
            target = urlsplit(request.url)
            if target.scheme not in ("data", "blob", "about") and target[:2] != origin:
                self.faults.append(f"A page asked another origin: {request.url}")

        def logged(message):
            excused = any(re.search(pattern, message.text) for pattern in self._excused)
            if message.type == "error" and not excused:
                self.faults.append(f"Console error: {message.text} ({message.location['url']})")

        context = self._browser.new_context(base_url="{}://{}".format(*origin), **options)
        self._contexts.append(context)
        context.set_default_timeout(_PATIENCE)
        if not tap_guard:
            context.add_init_script(f"{{{_NO_TAP_GUARD}}}")
        context.on("request", asked)
        context.on("console", logged)
        context.on("weberror", lambda thrown: self.faults.append(f"Thrown: {thrown.error.stack}"))
        page = context.new_page()
        page.goto(url)
        return page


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


def slow_network(page, milliseconds):
    """From now on, every request of this page takes that much longer."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", unlimited | {"latency": milliseconds})


def assert_accessible(page):
    """axe-core finds nothing, dark or light, and the page is no wider than its screen."""
    script = Path(os.environ.get("AXE_CORE") or ROOT / "node_modules/axe-core/axe.min.js")
    if not script.is_file():
        missing("needs axe-core: run `npm install --no-save axe-core`, or set AXE_CORE to its file")
    if not page.evaluate("'axe' in window"):
        page.evaluate(script.read_text(encoding="utf-8"))
    violations, looks = [], []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        new = page.evaluate_handle(_TEXT_BY_LOOK, list(_legible))
        if found := new.evaluate("found => found.looks"):
            texts = new.get_property("texts")
            violations += page.evaluate(_VIOLATIONS, [texts, _ABOUT_COLOUR])
            looks += found
    other_rules = {"rules": {"color-contrast": {"enabled": False}}}
    violations += page.evaluate(_VIOLATIONS, [None, other_rules])
    faults = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not faults, "\n".join(faults)
    _legible.update(looks)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def photograph(page, name, whole=True):
    """With SCREENSHOTS set to a folder, save the page there, light and dark, to be looked at."""
    if folder := os.environ.get("SCREENSHOTS"):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            path = Path(folder) / f"{name}-{page.viewport_size['width']}-{scheme}.png"
            page.screenshot(path=path, full_page=whole, animations="disabled")
