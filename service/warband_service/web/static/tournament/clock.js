// What moves with time: round clocks, and deadlines and dates in local time.

// A clock counts from when the host's figure arrived, so this device's own time may be wrong.
const readings = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const running = "running" in clock.dataset;
    const told = `${clock.dataset.clock} ${running}`;
    if (readings.get(clock)?.told !== told) readings.set(clock, { told, at: Date.now() });
    const left = clock.dataset.clock - (running ? (Date.now() - readings.get(clock).at) / 1000 : 0);
    const whole = Math.abs(Math.ceil(left));
    const [figure, words] = clock.children;
    figure.firstChild.nodeValue = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    words.firstChild.nodeValue = left < 0 ? "over time" : "left";
    clock.classList.toggle("over", left < 0);
  }
}

function showMoments() {
  for (const place of document.querySelectorAll("[data-moment]")) {
    const moment = new Date(place.dataset.moment);
    if (place.matches("input")) {
      const local = new Date(moment - moment.getTimezoneOffset() * 60_000);
      place.defaultValue = local.toJSON()?.slice(0, 16) ?? "";
    } else if (moment.toJSON()) {
      const timeStyle = "day" in place.dataset ? undefined : "short";
      place.firstChild.nodeValue = moment.toLocaleString([], { dateStyle: "medium", timeStyle });
    }
  }
}

for (const show of [tick, showMoments]) {
  show();
  document.addEventListener("redrawn", show);
}
setInterval(tick, 250);
