// Draws a small network as SVG. Its look is in attributes, so that a saved copy
// needs no style sheet.
"use strict";

const WIDTH = 640;

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const key in attributes) node.setAttribute(key, attributes[key]);
  node.append(...children);
  return node;
}

// A bar of `colours` between the words `low` and `high`.
function drawScale({ low, high, colours }, y) {
  return shape("g", { transform: `translate(${WIDTH / 2} ${y})` },
    shape("text", { x: -8, "text-anchor": "end" }, low),
    ...colours.map((fill, i) => shape("rect", { x: 6 * i, y: -10, width: 6.5, height: 11, fill })),
    shape("text", { x: 6 * colours.length + 8, "text-anchor": "start" }, high));
}

// A node is { label, title, fill, hit, x, y }, with x and y from 0 to 1, and an
// edge a pair of their positions. The `scale` and `key` go underneath.
function drawNetwork(nodes, edges, scale, key) {
  const n = nodes.length;
  const height = n > 40 ? 560 : n > 12 ? 420 : n > 5 ? 300 : 200;
  const span = Math.min(WIDTH - 140, height * 1.3);
  const radius = n > 60 ? 6 : n > 20 ? 9 : 11;
  const total = height + (scale ? 22 : 0) + (key ? 22 : 0);
  const at = nodes.map(({ x, y }) =>
    [WIDTH / 2 + (x - 0.5) * span, 34 + (1 - y) * (height - 58)].map(Math.round));
  const lines = edges.map(([i, j]) =>
    shape("line", { x1: at[i][0], y1: at[i][1], x2: at[j][0], y2: at[j][1] }));
  const markEdges = (i) =>
    lines.forEach((line, e) => line.classList.toggle("near", edges[e].includes(i)));
  const dots = nodes.map(({ title, fill, hit }, i) => {
    const ring = { stroke: hit ? "black" : "#66707a", "stroke-width": hit ? 2.5 : 1 };
    const dot = shape("circle", { cx: at[i][0], cy: at[i][1], r: radius, fill, ...ring }, shape("title", {}, title));
    dot.addEventListener("pointerenter", () => markEdges(i));
    dot.addEventListener("pointerleave", () => markEdges(-1));
    return dot;
  });
  const labels = nodes.map(({ label, hit }, i) =>
    shape("text", { x: at[i][0], y: at[i][1] - radius - 4, "font-weight": hit ? "bold" : "normal" },
      label.length > 14 ? `${label.slice(0, 13)}\u2026` : label));
  const halo = { "paint-order": "stroke", stroke: "white", "stroke-width": 3, "stroke-linejoin": "round" };
  return shape("svg", {
    viewBox: `0 0 ${WIDTH} ${total}`,
    width: WIDTH,
    height: total,
    role: "img",
    "aria-label": `A network of ${n} proteins and ${edges.length} edges`,
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": 12,
    "text-anchor": "middle",
  },
  shape("rect", { width: WIDTH, height: total, fill: "white" }),
  shape("g", { stroke: "#aab4bf", "stroke-opacity": edges.length > 200 ? 0.4 : 0.9 }, ...lines),
  ...dots,
  shape("g", { ...halo, "pointer-events": "none", "font-size": n > 60 ? 9 : n > 20 ? 12 : n > 12 ? 14 : 17 }, ...labels),
  scale ? drawScale(scale, height + 14) : "",
  key ? shape("text", { x: WIDTH / 2, y: total - 8, fill: "#555" }, key) : "");
}
