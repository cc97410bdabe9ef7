// One tap is one action. For a moment (--tap-guard), a pointer does not reach
//
//   the spot that was just tapped, whatever stands there now, and again when a slow answer arrives;
//   a control that appeared, moved or changed its meaning without the player's doing;
//   a page that has just loaded, or a control inside aria-busy="true" (both in warband.css).
//
// What is meant for tapping quickly, such as a stepper, has data-rapid on it or round it. Keys are
// never held back. It all works by hit testing, so a test's click simply waits.

import { el } from "./dom.js";

const CONTROLS = "button, a[href], summary, label:has([type=checkbox], [type=radio])";
// In milliseconds. A change this soon after a tap is what the player asked for, and expects.
const OWN_DOING = 100;
// In pixels: how far the second tap of two may stray.
const FINGER = 28;

const guardTime = () => parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--tap-guard"));
const isRapid = (control) => control.closest("[data-rapid]");

// With a listener, so that a phone does not hand the tap to the nearest button instead.
const shield = el("div", { class: "tap-shield", onmousedown: (event) => event.preventDefault() });
let lastTap = { x: 0, y: 0, at: -Infinity };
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

// The first tap of two may itself have come too early, and the second must not count instead.
function heldBackAt(x, y) {
  return Array.from(document.querySelectorAll("[data-unsettled]")).some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
}

function tapped({ target, detail: clicks, clientX: x, clientY: y }) {
  if (!clicks || target === shield) return;
  // A tap beside a dialog may close it.
  const control = target.closest?.(CONTROLS) ?? (target.matches?.("dialog") ? target : null);
  if (control ? isRapid(control) : !heldBackAt(x, y)) return;
  lastTap = { x, y, at: performance.now() };
  byPointer = true;
  raiseShield();
}

// Where a control is and what it would do. One that is made anew with the same look is the same.
function lookOf(control) {
  const { left, top, bottom, width } = control.getBoundingClientRect();
  if (!width || bottom < 0 || top > innerHeight || isRapid(control)) return null;
  const { form, dataset, href, textContent } = control;
  const fixed = Array.from(form?.querySelectorAll("[type=hidden]") ?? [], (input) => input.value);
  return JSON.stringify([Math.round(left), Math.round(top), textContent, href, dataset.api ?? form?.dataset.api, fixed]);
}

let settlesAt = new Map();
let settling;

function survey(expected) {
  const now = performance.now();
  const delay = expected ? 0 : guardTime();
  const before = settlesAt;
  settlesAt = new Map();
  const looks = Array.from(document.querySelectorAll(CONTROLS), (control) => [control, lookOf(control)]);
  for (const [control, look] of looks) {
    if (look) settlesAt.set(look, before.get(look) ?? now + delay);
    control.toggleAttribute("data-unsettled", settlesAt.get(look) > now);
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
  survey(performance.now() - lastTap.at < OWN_DOING);
}

let resting;

function scrolled() {
  clearTimeout(resting);
  resting = setTimeout(survey, 50, true);
}

addEventListener("click", tapped, true);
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
