// Makes a game's clocks tick. They count from when the host's figures arrived, and never by this
// device's time of day. Only the host says that a side is out.

import { refresh } from "../lib/live.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const readings = new WeakMap();
let warned = false;

function inFigures(seconds) {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / HOUR), Math.floor(whole / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (whole >= DAY) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

function secondsLeft(clock, ticking) {
  const told = Number(clock.dataset.left);
  let reading = readings.get(clock);
  if (reading?.told !== told || reading.ticking !== ticking) {
    readings.set(clock, (reading = { told, ticking, at: performance.now() }));
  }
  const left = Math.max(0, told - (ticking * (performance.now() - reading.at)) / 1000);
  if (told && !left && !reading.asked) reading.asked = refresh();
  return left;
}

function tick() {
  const panel = document.querySelector("#clocks");
  let warning = false;
  for (const clock of panel?.querySelectorAll(".clock") ?? []) {
    const ticking = "live" in panel.dataset && "running" in clock.dataset;
    const left = secondsLeft(clock, ticking);
    const low = left < panel.dataset.lowBelow;
    const [figures, text] = [inFigures(left), clock.querySelector("b").firstChild];
    if (text.nodeValue !== figures) text.nodeValue = figures;
    clock.toggleAttribute("data-low", low);
    warning ||= low && ticking && left > 0 && "own" in clock.dataset;
  }
  panel?.querySelector("#time-low").toggleAttribute("hidden", !warning);
  if (warning && !warned) document.dispatchEvent(new Event("time-low"));
  warned = warning;
}

tick();
setInterval(tick, 200);
document.addEventListener("redrawn", tick);
// A sleeping phone may count no time at all.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
