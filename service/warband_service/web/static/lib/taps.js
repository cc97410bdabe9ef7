// One tap is one action. For a moment (--tap-guard), a pointer does not reach
//
//   the spot that was just tapped, whatever stands there now, and again when a slow answer arrives;
//   a control that appeared, moved or changed its meaning without the player's doing;
//   that spot on a page that has just loaded, or a control inside aria-busy="true" (in warband.css).
//
// A tap that is held back is told so, unless it is the second of two. Scrolling begins afresh.
// What is meant for tapping quickly, such as a stepper, has data-rapid on it or round it. Keys are
// never held back. It all works by hit testing, so a test's click simply waits.

import { el } from "./dom.js";
import { sayAside } from "./notices.js";
import { scrolledByPlayer } from "./place.js";
import { inTab } from "./storage.js";

const CONTROLS = "button, a[href], summary, label:has([type=checkbox], [type=radio])";
// In milliseconds. A change this soon after a tap is what the player asked for, and expects.
const OWN_DOING = 100;
// In pixels: how far the second tap of two may stray.
const FINGER = 28;

const guardTime = () => parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--tap-guard"));
const isRapid = (control) => control.closest("[data-rapid]");

// With a listener, so that a phone does not hand the tap to the nearest button instead.
const shield = el("div", { class: "tap-shield", onmousedown: (event) => event.preventDefault() });
// It may have been on the page before.
let lastTap = JSON.parse(inTab.get("last-tap")) ?? { x: 0, y: 0, at: 0 };
let byPointer = false;
let lowering = null;

function raiseShield() {
  shield.style.translate = `${lastTap.x}px ${lastTap.y}px`;
  keepShieldOnTop();
  clearTimeout(lowering);
  lowering = setTimeout(lowerShield, guardTime());
}

function lowerShield() {
  shield.remove();
  lowering = null;
}

// A dialog stands above everything outside it.
function keepShieldOnTop() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (shield.parentElement !== top) top.append(shield);
}

// Moves a dialog that has just opened, so that even a slow second tap finds none of its buttons.
export function keepFromUnderFinger(dialog) {
  dialog.style.marginBlock = "";
  const { top, bottom } = dialog.querySelector(".buttons").getBoundingClientRect();
  const up = lastTap.y - FINGER - bottom;
  const down = lastTap.y + FINGER - top;
  if (!byPointer || up >= 0 || down <= 0) return;
  const room = dialog.getBoundingClientRect();
  const shifts = [up, down].sort((a, b) => Math.abs(a) - Math.abs(b));
  const shift = shifts.find((by) => room.top + by >= 0 && room.bottom + by <= innerHeight);
  // Not by `translate`, which would take the shield along.
  if (shift) dialog.style.marginBlock = `${room.top + shift}px auto`;
}

function anyAt(x, y, selector) {
  return Array.from(document.querySelectorAll(selector)).some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
}

function explainHeldBack(target, x, y) {
  const second = Date.now() - lastTap.at <= guardTime() && Math.hypot(x - lastTap.x, y - lastTap.y) <= FINGER;
  if (second) return;
  const covered = [shield, document.body].includes(target) && document.elementsFromPoint(x, y).some((each) => each.matches(`${CONTROLS}, label, input`));
  if (anyAt(x, y, "[aria-busy=true] button")) sayAside("Still waiting for the answer.");
  else if (covered || anyAt(x, y, "[data-unsettled]")) sayAside("The page had just changed, so your last tap did nothing.");
}

function tapped({ target, detail: clicks, clientX: x, clientY: y }) {
  pressed = null;
  if (!clicks) return;
  // A tap beside a dialog may close it.
  const control = target.closest?.(CONTROLS) ?? (target.matches?.("dialog") ? target : null);
  if (!control) explainHeldBack(target, x, y);
  // The first tap of two may itself have come too early, and the second must not count instead.
  if (target === shield || (control ? isRapid(control) : !anyAt(x, y, "[data-unsettled]"))) return;
  lastTap = { x, y, at: Date.now() };
  inTab.set("last-tap", JSON.stringify(lastTap));
  byPointer = true;
  raiseShield();
}

function meaningOf({ form, dataset, href, textContent }) {
  const fixed = Array.from(form?.querySelectorAll("[type=hidden]") ?? [], (input) => input.value);
  return JSON.stringify([textContent, href, dataset.api ?? form?.dataset.api, fixed]);
}

// Where a control is and what it would do. One that is made anew with the same look is the same.
function lookOf(control) {
  const { left, top, bottom, width } = control.getBoundingClientRect();
  if (!width || bottom < 0 || top > innerHeight || isRapid(control)) return null;
  return `${Math.round(left)} ${Math.round(top)} ${meaningOf(control)}`;
}

// A press that has begun on a control goes through though that moves, as when a field is left.
let pressed = null;

function press({ target }) {
  const control = target.closest?.(CONTROLS);
  pressed = control && { control, meaning: meaningOf(control) };
}

const isPressed = (control) => pressed?.control === control && pressed.meaning === meaningOf(control);

let settlesAt = new Map();
let settling;
let surveyedAt;

function survey(expected) {
  const now = performance.now();
  const delay = expected ? 0 : guardTime();
  const before = settlesAt;
  settlesAt = new Map();
  surveyedAt = scrolledByPlayer();
  const looks = Array.from(document.querySelectorAll(CONTROLS), (control) => [control, lookOf(control)]);
  for (const [control, look] of looks) {
    if (look) settlesAt.set(look, before.get(look) ?? now + delay);
    control.toggleAttribute("data-unsettled", settlesAt.get(look) > now && !isPressed(control));
  }
  const soonest = Math.min(...Array.from(settlesAt.values()).filter((moment) => moment > now));
  clearTimeout(settling);
  if (soonest < Infinity) settling = setTimeout(survey, soonest - now + 1, true);
}

let wasBusy = false;

function changed() {
  const busy = Boolean(document.querySelector("[aria-busy=true]"));
  if (wasBusy && !busy && byPointer) raiseShield();
  else if (lowering) keepShieldOnTop();
  wasBusy = busy;
  // After a scroll every control is somewhere new, and the player put it there.
  survey(Date.now() - lastTap.at < OWN_DOING || Math.abs(scrolledByPlayer() - surveyedAt) >= 1);
}

let resting;

function scrolled() {
  clearTimeout(resting);
  resting = setTimeout(survey, 50, true);
}

// By the gesture, since the page may scroll by itself between two taps.
function beganToScroll() {
  pressed = null;
  byPointer = false;
  lowerShield();
}

addEventListener("click", tapped, true);
addEventListener("pointerdown", press, true);
for (const type of ["wheel", "pointercancel"]) addEventListener(type, beganToScroll, { capture: true, passive: true });
addEventListener("keydown", () => (byPointer = false), true);
addEventListener("scroll", scrolled, true);
addEventListener("resize", scrolled);
new MutationObserver(changed).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["aria-busy", "class", "data-api", "hidden", "href", "open", "value"],
});
survey(true);
// The new page is covered whole until now, when its forms begin to work.
if (lastTap.at) document.documentElement.style.setProperty("--last-tap", `circle(${FINGER}px at ${lastTap.x}px ${lastTap.y}px)`);
