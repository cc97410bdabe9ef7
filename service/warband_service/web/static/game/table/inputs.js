// The inputs that are set on the plan: one tile, discs of one size, and shapes of any.

import { el, svg } from "../../lib/dom.js";
import { hundredths, reachOf, tableEditor, turned } from "./editor.js";
import { lookOf } from "./view.js";

const tool = (words, onclick) => el("button", { type: "button", class: "quiet", onclick }, words);
const around = (thing, view) => [{ ...thing, reach: reachOf(thing) + view.width / 8 }];

export function tile(input, { x, y, angle = 0 }, set, plan) {
  const thing = { x, y, angle, width: input.width, depth: input.depth };
  return tableEditor(plan, input, [thing], {
    name: () => input.label,
    look: () => "shape token own",
    editable: ["x", "y", "angle"],
    closeUp: around,
    changed: () => set({ x: thing.x, y: thing.y, angle: thing.angle }),
  }).element;
}

export function discs(input, points, set, plan) {
  const { radius, least, most, guides } = input;
  const things = (points ?? []).map(([x, y]) => ({ x, y, radius }));
  // A guide with a margin is a range around something, and worth seeing whole.
  const ranges = guides
    .filter((guide) => guide.margin && !guide.keep_out)
    .flatMap((guide) => {
      const { shape, margin } = guide;
      const reach = lookOf(guide) === "ring" ? margin / 3 : margin + (shape.radius ?? 0);
      return (shape.points ?? [[shape.x, shape.y]]).map(([x, y]) => ({ x, y, reach }));
    });
  const editor = tableEditor(plan, input, things, {
    name: (index) => `${input.label} ${index + 1}`,
    look: () => "shape figure own",
    editable: ["x", "y"],
    numbered: true,
    zoomed: true,
    together: most > 1,
    closeUp: () => [...ranges, ...things.map((thing) => ({ ...thing, reach: radius * (ranges.length ? 1 : 4) }))],
    changed() {
      limit();
      set(things.map(({ x, y }) => [x, y]));
    },
  });
  const adder = tool("Add one", () => {
    const { x, y } = things.at(-1) ?? { x: editor.view.width / 2, y: editor.view.height / 2 };
    editor.add({ x: hundredths(x + 2.1 * radius), y, radius });
  });
  const remover = tool("Remove", editor.remove);
  function limit() {
    adder.disabled = things.length >= most;
    remover.disabled = things.length <= least;
  }
  limit();
  if (least < most) editor.tools.append(adder, remover);
  return editor.element;
}

export function shapes(input, given, set, plan) {
  const [flag, flagLabel] = input.switch ?? [];
  const things = (given ?? []).map(asThing);
  let corners = null;
  const editor = tableEditor(plan, input, things, {
    name: (index) => `${input.label} ${index + 1}`,
    look: (thing) => (thing[flag] ? "shape ground" : "shape solid"),
    editable: ["x", "y", "angle", "width", "depth", "radius"],
    numbered: true,
    closeUp: around,
    changed() {
      corners?.update();
      set(things.map(asShape));
    },
    more(thing, changed) {
      corners = thing.corners && cornersField(thing, changed);
      const oninput = ({ target }) => {
        thing[flag] = target.checked;
        changed();
      };
      const box = el("input", { type: "checkbox", checked: Boolean(thing[flag]), oninput });
      return [corners?.element, flag && el("label", { class: "check" }, box, el("span", {}, flagLabel))].filter(Boolean);
    },
  });
  const { width, height, planKey } = editor.view;
  planKey.append(keyLine("solid", "Solid"), flag ? keyLine("ground", flagLabel) : "");
  const size = hundredths(width / 16);
  const adding = (shape) => () => editor.add({ x: width / 2, y: height / 2, ...shape });
  const triangle = [[-size, -size], [size, -size], [0, size]];
  editor.tools.append(
    tool("Remove", editor.remove),
    tool("+ Rectangle", adding({ shape: "rectangle", width: 2 * size, depth: size, angle: 0 })),
    tool("+ Circle", adding({ shape: "circle", radius: size })),
    tool("+ Polygon", adding({ shape: "polygon", corners: triangle, angle: 0 })),
  );
  return editor.element;
}

function keyLine(role, words) {
  const sample = svg("rect", { class: `shape ${role}`, x: 1, y: 1, width: 12, height: 12 });
  return el("li", {}, svg("svg", { viewBox: "0 0 14 14", "aria-hidden": true }, sample), words);
}

function asThing({ points, ...shape }) {
  if (!points) return shape.shape === "rectangle" ? { angle: 0, ...shape } : shape;
  const [x, y] = [0, 1].map((axis) => hundredths(points.reduce((sum, point) => sum + point[axis], 0) / points.length));
  return { ...shape, x, y, angle: 0, corners: points.map(([u, v]) => [u - x, v - y]) };
}

function asShape(thing) {
  if (!thing.corners) return { ...thing };
  const { x, y, angle, corners, ...rest } = thing;
  return { ...rest, points: corners.map((corner) => turned(corner, thing).map(hundredths)) };
}

function cornersField(thing, changed) {
  const field = el("input", { autocomplete: "off" });
  function update() {
    if (document.activeElement === field) return;
    field.value = asShape(thing).points.map((point) => point.join(", ")).join("; ");
    field.setCustomValidity("");
  }
  field.addEventListener("input", () => {
    const pairs = field.value.split(";").filter((pair) => pair.trim());
    const points = pairs.map((pair) => pair.trim().split(/[\s,]+/).map(Number));
    const sound = points.length > 2 && points.every((point) => point.length === 2 && point.every(Number.isFinite));
    field.setCustomValidity(sound ? "" : "Give three or more corners, as in: 1, 1; 5, 1; 3, 4");
    if (!sound) return;
    Object.assign(thing, asThing({ points }));
    changed();
  });
  update();
  return { element: el("label", { class: "field wide" }, el("span", {}, "Corners (x, y; x, y; …)"), field), update };
}
