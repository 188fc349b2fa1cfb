// Draws a small network as SVG. It is laid out when it is chosen, so that the
// page need not hold the places of every module's proteins.
"use strict";

const WIDTH = 640;

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const key in attributes) node.setAttribute(key, attributes[key]);
  node.append(...children);
  return node;
}

// Separate components lie just beyond the longest path.
function pathLengths(n, edges) {
  const far = Array.from({ length: n }, (_, i) =>
    Array.from({ length: n }, (_, j) => i === j ? 0 : Infinity));
  for (const [i, j] of edges) if (i !== j) far[i][j] = far[j][i] = 1;
  for (let k = 0; k < n; k++) {
    for (const row of far) {
      for (let j = 0; j < n; j++) row[j] = Math.min(row[j], row[k] + far[k][j]);
    }
  }
  const beyond = Math.max(...far.flat().filter(Number.isFinite)) + 1;
  return far.map((row) => row.map((d) => Math.min(d, beyond)));
}

// Gives each node a seat of a sunflower in the unit disc, so that names have
// room. Two nodes swap seats while that brings near nodes nearer.
function placeNodes(n, edges) {
  const seats = Array.from({ length: n }, (_, i) => {
    const radius = Math.sqrt((i + 0.5) / n);
    const angle = i * Math.PI * (3 - Math.sqrt(5));
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const gap = seats.map(([x, y]) => seats.map(([u, v]) => Math.hypot(x - u, y - v)));
  const pull = pathLengths(n, edges).map((row) => row.map((d) => d ** -3));
  const seat = seats.map((_, i) => i);
  for (let round = 0, moved = true; moved && round < 20; round++) {
    moved = false;
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < i; j++) {
        const [a, b] = [gap[seat[i]], gap[seat[j]]];
        let gain = 0;
        for (let k = 0; k < n; k++) {
          if (k !== i && k !== j) gain += (pull[i][k] - pull[j][k]) * (a[seat[k]] - b[seat[k]]);
        }
        if (gain > 1e-9) [seat[i], seat[j], moved] = [seat[j], seat[i], true];
      }
    }
  }
  return seat.map((i) => seats[i]);
}

// A node is { label, title, fill, hit }, and an edge a pair of their positions.
function drawNetwork(nodes, edges) {
  const n = nodes.length;
  const height = n > 40 ? 540 : n > 12 ? 400 : 300;
  const radius = n > 60 ? 6 : n > 20 ? 9 : 11;
  const at = placeNodes(n, edges).map(([x, y]) =>
    [WIDTH / 2 + x * (height * 0.42 + 62), height / 2 + 6 + y * (height / 2 - 28)]);
  const lines = edges.map(([i, j]) =>
    shape("line", { x1: at[i][0], y1: at[i][1], x2: at[j][0], y2: at[j][1] }));
  const markEdges = (i) =>
    lines.forEach((line, e) => line.classList.toggle("near", edges[e].includes(i)));
  const dots = nodes.map(({ label, title, fill, hit }, i) => {
    const dot = shape("g", { transform: `translate(${at[i]})`, class: hit ? "hit" : "" },
      shape("title", {}, title),
      shape("circle", { r: radius, fill }),
      shape("text", { y: -radius - 4 }, label.length > 14 ? `${label.slice(0, 13)}\u2026` : label));
    dot.addEventListener("pointerenter", () => markEdges(i));
    dot.addEventListener("pointerleave", () => markEdges(-1));
    return dot;
  });
  return shape("svg", {
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: "img",
    "aria-label": `A network of ${n} proteins and ${edges.length} edges`,
    "font-size": n > 60 ? 9 : n > 20 ? 11 : 13,
  }, shape("g", { "stroke-opacity": edges.length > 200 ? 0.4 : 0.9 }, ...lines), ...dots);
}
