// What R wrote, and the small tools that all scripts share. Text enters the
// document as text nodes alone.
"use strict";

const byId = (id) => document.getElementById(id);
const { modules, proteins, drawings, terms, contrasts, escapes, complexes } = JSON.parse(byId("data").textContent);
const allRows = modules.module.map((_, row) => row);
const names = proteins.label ?? proteins.id;

// The contrast that is shown, if there are genes.
let contrast = contrasts[0];

const column = (key) => modules[key] ?? contrast?.modules[key];
const value = (key, row) => column(key)?.[row] ?? null;
const isHit = (i) => contrast?.hit[i] === 1;
const valueOf = (i) => contrast?.value?.[i] ?? null;

const positions = (text) => text ? text.split(" ").map(Number) : [];
const inGroups = (xs, n) => Array.from({ length: xs.length / n }, (_, i) => xs.slice(n * i, n * i + n));
const digits = (x) => x.toPrecision(3);
const chance = (x) => x === 0 ? "0" : x < 0.001 ? x.toExponential(1) : x.toPrecision(2);
const big = (n) => n.toLocaleString("en");
const collator = new Intl.Collator("en", { numeric: true });

// Hits first, and then by name.
function proteinsIn(text) {
  return positions(text).sort((i, j) => isHit(j) - isHit(i) || collator.compare(names[i], names[j]));
}

const membersOf = (row) => proteinsIn(modules.members[row]);

function labelOf(row) {
  if (value("term", row) !== null) return modules.term[row];
  const members = membersOf(row);
  return members.slice(0, 3).map((i) => names[i]).join(", ") + (members.length > 3 ? ", \u2026" : "");
}

function element(name, className, ...children) {
  const node = Object.assign(document.createElement(name), { className });
  node.append(...children.filter((child) => child));
  return node;
}

function button(text, action) {
  const node = element("button", "", text);
  node.addEventListener("click", action);
  return node;
}
