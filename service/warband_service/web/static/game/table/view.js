// A copy of the page's plan, with guides, on which a form can draw. Its y runs north.

import { el, svg } from "../../lib/dom.js";

// Points just outside a circle of radius 1.
const RIM = Array.from({ length: 16 }, (_, n) => [Math.cos, Math.sin].map((f) => 1.05 * f((n * Math.PI) / 8)));

let views = 0;

// A ring round a marker is worth reaching, but binds nobody.
export const lookOf = (guide) => (guide.keep_out ? "out" : guide.shape.role === "marker" ? "ring" : "in");

export function tableView(plan, { label, guides = [], replaces = [] }) {
  const picture = plan.cloneNode(true);
  picture.removeAttribute("data-plan");
  picture.querySelector(".latest")?.removeAttribute("id");
  picture.setAttribute("role", "group");
  picture.setAttribute("aria-label", `${label} on the table`);
  for (const role of replaces) {
    picture.querySelectorAll(`.shape.${role}, .on-${role}`).forEach((shape) => shape.remove());
  }
  const table = picture.querySelector("[data-table]");
  const [width, height] = ["width", "height"].map((side) => Number(table.querySelector(".felt").getAttribute(side)));
  const whole = picture.getAttribute("viewBox");
  const longest = Math.max(width, height);

  const hatch = `hatch-${++views}`;
  const pitch = longest / 48;
  const stripes = { id: hatch, width: pitch, height: pitch, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  const drawGuide = (guide) =>
    svg("path", {
      class: `guide ${lookOf(guide)}`,
      d: outline(guide),
      ...(guide.keep_out && { fill: `url(#${hatch})` }),
    });
  // An inner svg cuts off what overhangs the table.
  const pattern = svg("pattern", stripes, svg("rect", { class: "stripe", width: pitch / 5, height: pitch }));
  table.append(svg("svg", { width, height }, pattern, ...guides.map(drawGuide)));
  // Last, so that it lies over the plan's own labels.
  const layer = picture.appendChild(svg("g", { transform: table.getAttribute("transform") }));

  const lines = new Map(guides.filter((guide) => guide.label).map((guide) => [guide.label, lookOf(guide)]));
  const key = Array.from(lines, ([words, look]) => el("small", { class: `key ${look}` }, words));

  const planKey = plan.parentElement.querySelector(".plan-key").cloneNode(true);
  for (const role of replaces) planKey.querySelector(`li:has(.${role})`)?.remove();

  const covers = (shape, [x, y]) => shape.isPointInFill(Object.assign(picture.createSVGPoint(), { x, y }));
  // The token that a guide is drawn around makes way for what is being set down.
  const lifted = guides.map(({ shape }) => shape.points?.flat().join());
  const cornersOf = (shape) => shape.getAttribute("points")?.trim().split(/[ ,]/).map(Number).join() ?? "";
  const obstacles = [...table.querySelectorAll(".shape:is(.solid, .token, .figure)")].filter((shape) => !lifted.includes(cornersOf(shape)));

  const view = {
    picture, layer, key, width, height,
    planKey,
    span: longest,
    at: (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(layer.getScreenCTM().inverse()),
    pixel: () => 1 / layer.getScreenCTM().a,
    // Whether a disc seems to have room: inside its guides, and on nothing solid. The host decides.
    fits({ x, y, radius }) {
      const rim = RIM.map(([u, v]) => [x + u * radius, y + v * radius]);
      const inside = (area) => rim.every((point) => covers(area, point));
      const touched = (shape) => rim.some((point) => covers(shape, point));
      return [...table.querySelectorAll(".guide.in")].every(inside) && !obstacles.some(touched);
    },
    // To a square around these circles, each {x, y, reach}; with none, to the whole table.
    zoom(around) {
      picture.classList.toggle("zoomed", around.length > 0);
      view.span = longest;
      if (!around.length) return picture.setAttribute("viewBox", whole);
      const [[west, east], [south, north]] = ["x", "y"].map((axis) => [
        Math.min(...around.map((each) => each[axis] - each.reach)),
        Math.max(...around.map((each) => each[axis] + each.reach)),
      ]);
      const span = (view.span = 1.1 * Math.max(east - west, north - south));
      picture.setAttribute("viewBox", `${(west + east - span) / 2} ${height - (south + north + span) / 2} ${span} ${span}`);
    },
  };
  return view;
}

// A shape grown by its margin: each edge moves outwards, and arcs join them.
function outline({ shape, margin }) {
  if (!shape.points) {
    const r = shape.radius + margin;
    return `M${shape.x - r} ${shape.y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
  }
  const edgesOf = (points) => points.map((point, n) => [point, points[(n + 1) % points.length]]);
  const area = edgesOf(shape.points).reduce((sum, [[x, y], [u, v]]) => sum + x * v - u * y, 0);
  const edges = edgesOf(area < 0 ? [...shape.points].reverse() : shape.points).map(([[x, y], [u, v]]) => {
    const scale = margin / (Math.hypot(u - x, v - y) || 1);
    const [dx, dy] = [(v - y) * scale, (x - u) * scale];
    return [`${x + dx} ${y + dy}`, `${u + dx} ${v + dy}`];
  });
  return `M${edges.at(-1)[1]}${edges.map(([from, to]) => `A${margin} ${margin} 0 0 1 ${from}L${to}`).join("")}Z`;
}
