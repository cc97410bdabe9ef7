// Things to drag, turn and type on the table. A thing is {x, y}, with a `radius`, or with an
// `angle` and either `width` and `depth` or `corners` around its centre.

import { el, svg } from "../../lib/dom.js";
import { tableView } from "./view.js";

const FINGER = 26;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const FIELDS = { x: "x (east)", y: "y (north)", angle: "Angle", width: "Width", depth: "Depth", radius: "Radius" };

export const hundredths = (number) => Math.round(number * 100) / 100;
const degrees = (angle) => ((Math.round(angle) % 360) + 360) % 360;

export function turned([u, v], { x, y, angle }) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
  return [x + u * cos - v * sin, y + u * sin + v * cos];
}

export const reachOf = (thing) =>
  thing.radius ?? (thing.corners ? Math.max(...thing.corners.map((c) => Math.hypot(...c))) : Math.hypot(thing.width, thing.depth) / 2);

// `kind` gives: name(index), look(thing), editable (field names), changed(), closeUp(thing), and
// perhaps more(thing, changed) for further fields, zoomed to begin close up, and together if a tap
// moves them all.
export function tableEditor(plan, input, things, kind) {
  const view = tableView(plan, input);
  const panel = el("div", { class: "numbers", role: "group" });
  const knob = svg("g", { class: "knob" }, svg("line"), svg("circle"), svg("text", {}, "↻"));
  let bodies = [];
  let selected = things[0];
  let zoomed = Boolean(kind.zoomed);

  const knobLength = () => (selected.depth ? selected.depth / 2 : reachOf(selected)) + view.span / 8;
  const placed = ({ x, y, angle = 0 }) => `translate(${x} ${y}) rotate(${angle})`;

  function draw() {
    things.forEach((thing, index) => {
      const body = bodies[index];
      // Large enough to read, or left out where numbers would run together.
      const size = view.span / 20;
      const crowded = 2 * reachOf(thing) < size;
      // Changed in place: a touch ends with the element that it began on.
      const [outline, number] = body.children;
      const look = { class: `${kind.look(thing)} movable`, transform: placed(thing), ...sizeOf(thing) };
      for (const [name, value] of Object.entries(look)) outline.setAttribute(name, value);
      number.setAttribute("transform", `translate(${thing.x} ${thing.y}) scale(${size / 10} ${-size / 10})`);
      number.setAttribute("display", crowded ? "none" : "inline");
      body.setAttribute("aria-label", `${kind.name(index)} at ${thing.x}, ${thing.y}`);
      body.setAttribute("aria-pressed", thing === selected);
    });
    if (selected?.angle === undefined) return knob.remove();
    const [line, circle, sign] = knob.children;
    const length = knobLength();
    line.setAttribute("y2", length);
    circle.setAttribute("cy", length);
    circle.setAttribute("r", view.span / 28);
    sign.setAttribute("transform", `translate(0 ${length}) scale(${view.span / 200} ${-view.span / 200})`);
    knob.setAttribute("transform", placed(selected));
    if (!knob.parentNode) view.layer.append(knob);
  }

  function changed(source) {
    for (const field of panel.querySelectorAll("[data-field]")) {
      if (field !== source) field.value = selected[field.dataset.field];
    }
    draw();
    kind.changed();
  }

  function move(x, y) {
    selected.x = hundredths(Math.max(0, Math.min(view.width, x)));
    selected.y = hundredths(Math.max(0, Math.min(view.height, y)));
    changed();
  }

  // In formation, and only as far towards the spot as they all have room.
  function moveAll(x, y) {
    const [dx, dy] = Object.entries({ x, y }).map(([axis, to]) => to - things.reduce((sum, each) => sum + each[axis], 0) / things.length);
    const moved = (share) => things.map((each) => ({ ...each, x: each.x + hundredths(dx * share), y: each.y + hundredths(dy * share) }));
    const shares = Array.from({ length: 21 }, (_, n) => 1 - n / 20);
    const share = shares.find((each) => moved(each).every(view.fits)) ?? 0;
    moved(share).forEach((to, index) => Object.assign(things[index], { x: hundredths(to.x), y: hundredths(to.y) }));
    changed();
  }

  function turn(angle) {
    selected.angle = degrees(angle);
    changed();
  }

  function numberField(name) {
    const field = el("input", { type: "number", step: "any", required: true, value: selected[name], "data-field": name });
    field.addEventListener("input", () => {
      const typed = field.valueAsNumber;
      const isSize = !["x", "y", "angle"].includes(name);
      if (!Number.isFinite(typed) || (isSize && typed <= 0)) return;
      selected[name] = name === "angle" ? degrees(typed) : hundredths(typed);
      changed(field);
    });
    // What is shown is what is sent.
    field.addEventListener("change", () => (field.value = selected[name]));
    return el("label", { class: "field" }, el("span", {}, FIELDS[name]), field);
  }

  function select(thing) {
    selected = thing;
    const name = thing && kind.name(things.indexOf(thing));
    const fields = thing ? kind.editable.filter((field) => field in thing).map(numberField) : [];
    panel.ariaLabel = name ?? "Nothing chosen";
    panel.replaceChildren(...(thing && kind.numbered ? [el("b", {}, name)] : []), ...fields);
    if (thing) panel.append(...(kind.more?.(thing, changed) ?? []));
    draw();
  }

  function onKey(event) {
    const step = event.shiftKey ? 1 : 0.1;
    const arrow = ARROWS[event.key];
    const spin = { "[": 1, "]": -1, "{": 15, "}": -15 }[event.key];
    if (arrow) move(selected.x + arrow[0] * step, selected.y + arrow[1] * step);
    else if (spin && "angle" in selected) turn(selected.angle + spin);
    else return;
    event.preventDefault();
  }

  // After things were added or removed.
  function rebuild(thing) {
    bodies = things.map((each, index) => {
      const outline = svg(each.radius ? "circle" : each.corners ? "polygon" : "rect");
      const number = svg("text", {}, kind.numbered ? String(index + 1) : "");
      const body = svg("g", { class: "thing", tabindex: 0, role: "button" }, outline, number);
      body.addEventListener("focus", () => each === selected || select(each));
      body.addEventListener("keydown", onKey);
      return body;
    });
    view.layer.replaceChildren(...bodies);
    select(thing);
  }

  // What a pointer takes hold of: the nearest thing under a finger's breadth, or the knob.
  function gripAt(event, target) {
    const { x, y } = view.at(event);
    const grips = things.map((thing) => ({ thing, away: Math.hypot(thing.x - x, thing.y - y) }));
    if (knob.parentNode) {
      const [u, v] = turned([0, knobLength()], selected);
      grips.push({ thing: selected, turning: true, away: Math.hypot(u - x, v - y) });
    }
    const [nearest] = grips.sort((one, other) => one.away - other.away);
    if (nearest?.away < FINGER * view.pixel()) return nearest;
    const thing = things[bodies.indexOf(target.closest(".thing"))];
    return thing && { thing };
  }

  let held = null;
  const { picture } = view;
  picture.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    held = gripAt(event, event.target);
    if (!held) return;
    event.preventDefault();
    picture.setPointerCapture(event.pointerId);
    bodies[things.indexOf(held.thing)].focus({ preventScroll: true });
    if (held.thing !== selected) select(held.thing);
    const { x, y } = view.at(event);
    held.offset = [selected.x - x, selected.y - y];
  });
  // A finger that holds nothing scrolls the page.
  picture.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  picture.addEventListener("pointermove", (event) => {
    if (!held || !picture.hasPointerCapture(event.pointerId)) return;
    const { x, y } = view.at(event);
    if (held.turning) turn((Math.atan2(y - selected.y, x - selected.x) * 180) / Math.PI - 90);
    else move(x + held.offset[0], y + held.offset[1]);
  });
  picture.addEventListener("click", (event) => {
    const { x, y } = view.at(event);
    if (!held && selected && event.detail) (kind.together ? moveAll : move)(x, y);
  });

  const zoomer = el("button", { type: "button", class: "quiet", onclick: () => zoom(!zoomed) });
  function zoom(closer) {
    zoomed = closer && things.length > 0;
    zoomer.textContent = zoomed ? "Whole table" : "Zoom in";
    view.zoom(zoomed ? kind.closeUp(selected, view) : []);
    draw();
  }

  rebuild(selected);
  zoom(zoomed);
  const turns = kind.editable.includes("angle");
  const tools = el("div", { class: "buttons" }, zoomer);
  const help = el(
    "small",
    {},
    kind.together ? "Drag one, or tap where they should all go. " : `Drag, or tap where it should go${turns ? "; turn it by ↻" : ""}. `,
    el("span", { class: "keys" }, `Arrow keys move it${turns ? ", [ and ] turn it" : ""}; Shift goes further.`),
  );
  const guides = el("div", { class: "keys-to-guides" }, view.key);
  const element = el("div", { class: "table-input" }, help, picture, guides, view.planKey, tools, panel);

  function add(thing) {
    things.push(thing);
    rebuild(thing);
    kind.changed();
  }

  function remove() {
    if (!selected) return;
    things.splice(things.indexOf(selected), 1);
    rebuild(things.at(-1));
    kind.changed();
  }
  return { element, tools, view, add, remove };
}

function sizeOf({ radius, corners, width, depth }) {
  if (radius) return { r: radius };
  if (corners) return { points: corners.join(" ") };
  return { x: -width / 2, y: -depth / 2, width, height: depth };
}
