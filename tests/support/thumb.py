"""A thumb that taps twice, 300 ms apart, with real touch or mouse events at one point.

The page's clock stands still between the taps but for those 300 ms. So the page has always been
redrawn by the second tap, which is the worst case, and a busy machine changes nothing.
"""

import time

from playwright.sync_api import expect

GAP_MILLISECONDS = 300

_COUNT_TAPS = """
    window.tapsOnControls = 0;
    window.taps = 0;
    addEventListener("click", ({ target, isTrusted, detail }) => {
        if (!isTrusted || !detail) return;
        taps++;
        if (target.closest("a, button, summary, label, input, select, svg")) tapsOnControls++;
    }, true);
"""
_MIDDLE_IF_TAPPABLE = """target => {
    target.scrollIntoView({block: "nearest"});
    const { x, y, width, height } = target.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (target.contains(document.elementFromPoint(...middle))) return middle;
    target.scrollIntoView({block: "center"});
}"""
_AGE_PAGE = """age => document.getAnimations()
    .filter((animation) => animation.animationName == "just-loaded")
    .forEach((animation) => (animation.currentTime = age))"""


def middle_of(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Thumb:
    def __init__(self, page):
        self.page = page
        self._touch = page.evaluate("navigator.maxTouchPoints")
        page.add_init_script(_COUNT_TAPS)
        page.clock.install()
        page.clock.pause_at(time.time() + 60)
        page.reload()

    def aim(self, target):
        """Let time pass until `target` takes taps, and give its middle."""
        for _ in range(50):
            self.page.clock.run_for(600)
            if middle := target.evaluate(_MIDDLE_IF_TAPPABLE):
                return middle
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{target} takes no tap")

    def tap(self, point):
        """Gives whether it reached a control."""
        taps, reached = self.page.evaluate("[taps, tapsOnControls]")
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*point)
        self.page.wait_for_function("before => taps > before", arg=taps)
        return self.page.evaluate("tapsOnControls") > reached

    def tap_again(self, point):
        self.page.clock.run_for(GAP_MILLISECONDS)
        assert not self.tap(point), "The second tap reached a control."

    def twice(self, target):
        point = self.aim(target)
        assert self.tap(point)
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        self.tap_again(point)

    def twice_across_pages(self, target, then_tappable=None):
        """The second tap comes down on the page that the first led to."""
        point = self.aim(target)
        animations = self.page.context.new_cdp_session(self.page)
        animations.send("Animation.enable")
        animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
        with self.page.expect_event("load"):
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*point)
        self.page.evaluate(_AGE_PAGE, GAP_MILLISECONDS)
        under = self.page.evaluate("point => document.elementFromPoint(...point).tagName", point)
        assert under == "BODY", "The new page takes taps at once."
        assert not then_tappable or then_tappable.evaluate(_MIDDLE_IF_TAPPABLE)
        self.tap_again(point)
        animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
