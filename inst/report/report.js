// The tables of modules, and the view of one. Only one page of rows is ever in
// the document, and text enters it as text nodes alone.
"use strict";

const byId = (id) => document.getElementById(id);
const { modules, proteins, terms, mostDrawn, complexes } = JSON.parse(byId("data").textContent);
const allRows = modules.module.map((_, row) => row);
const value = (key, row) => modules[key]?.[row] ?? null;
const positions = (text) => text ? text.split(" ").map(Number) : [];
const digits = (x) => x.toPrecision(3);
const chance = (x) => x < 0.001 ? x.toExponential(1) : x.toPrecision(2);
const big = (n) => n.toLocaleString("en");
const collator = new Intl.Collator("en", { numeric: true });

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

// Proteins

const names = proteins.label ?? proteins.id;
const isHit = (i) => proteins.hit?.[i] === 1;
const valueOf = (i) => proteins.value?.[i] ?? null;

// Hits first, and then by name.
function membersOf(row) {
  return positions(modules.members[row]).sort((i, j) =>
    isHit(j) - isHit(i) || collator.compare(names[i], names[j]));
}

// One scale serves all modules. It ends at the 99th percentile, so that a few
// extreme values do not make the rest pale.
const known = (proteins.value ?? []).filter((x) => x !== null);
const magnitudes = Float64Array.from(known, Math.abs).sort();
const limit = magnitudes[Math.floor(0.99 * magnitudes.length)] || magnitudes.at(-1) || 1;
const lowest = known.some((x) => x < 0) ? -limit : 0;

function colourOf(x) {
  const share = Math.min(Math.abs(x) / limit, 1);
  const end = x < 0 ? [0, 114, 178] : [213, 94, 0];
  return `rgb(${end.map((c) => Math.round(255 + (c - 255) * share))})`;
}

function fillOf(i) {
  if (known.length) return valueOf(i) === null ? "#bbb" : colourOf(valueOf(i));
  return isHit(i) ? "#e69f00" : "#bfe0f5";
}

function legend() {
  const bar = element("i", "");
  const stops = [lowest, (lowest + limit) / 2, limit].map(colourOf);
  bar.style.background = `linear-gradient(to right, ${stops})`;
  return element("p", "legend",
    ...known.length ? [
      `Fold change or statistic: ${lowest ? `\u2264 ${lowest}` : 0}`, bar, `\u2265 ${limit}`,
      element("br", ""), "Grey has no value. ",
    ] : [],
    proteins.hit && "Hits are ringed and bold. ",
    complexes && "A line joins proteins that share a complex.");
}

// One module

function labelOf(row) {
  if (value("term", row) !== null) return modules.term[row];
  const members = membersOf(row);
  return members.slice(0, 3).map((i) => names[i]).join(", ") + (members.length > 3 ? ", \u2026" : "");
}

function networkView(row, members) {
  if (value("edges", row) === null) {
    return [element("p", "", "Only the distinct hit or accepted modules are drawn, with their terms.")];
  }
  const drawn = members.slice(0, mostDrawn);
  const place = new Map(drawn.map((i, k) => [i, k]));
  const ends = positions(modules.edges[row]).map((i) => place.get(i));
  const edges = Array.from({ length: ends.length / 2 }, (_, e) => ends.slice(2 * e, 2 * e + 2))
    .filter((edge) => !edge.includes(undefined));
  const nodes = drawn.map((i) => ({
    label: names[i],
    title: [...new Set([names[i], proteins.id[i]]), valueOf(i)].filter((x) => x !== null).join(", "),
    fill: fillOf(i),
    hit: isHit(i),
  }));
  return [
    drawNetwork(nodes, edges),
    legend(),
    drawn.length < members.length && element("p", "", `Only the first ${mostDrawn} proteins are drawn.`),
  ];
}

function termView(row) {
  const own = terms.module.flatMap((module, t) => module === row ? [t] : []);
  if (!own.length) return [];
  const line = (tag, term, ...numbers) =>
    element("tr", "", element(tag, "", term), ...numbers.map((x) => element(tag, "number", x)));
  const nameOf = (t) => (terms.name[t] ?? terms.id[t]) === terms.id[t]
    ? terms.id[t]
    : `${terms.name[t]} (${terms.id[t]})`;
  const carriers = (t) => element("details", "", element("summary", "", nameOf(t)),
    positions(terms.proteins[t]).map((i) => names[i]).sort(collator.compare).join(", "));
  return [
    element("h4", "", "Most enriched terms"),
    element("p", "", "The FDR allows for all terms, within this module."),
    element("table", "",
      line("th", "Term", "Proteins", "FDR"),
      ...own.map((t) => line("td", carriers(t), String(terms.count[t]), chance(terms.fdr[t])))),
  ];
}

function showModule(panel, row, rank) {
  const members = membersOf(row);
  const facts = ["size", "measured", "hits", "expected", "hitFdr", "tvalue", "fdr", "homogeneity", "coexpression", "verdict"]
    .filter((key) => value(key, row) !== null)
    .map((key) => `${columns[key].title}: ${textOf(key, row)}`);
  const list = element("ul", "");
  for (const i of members) {
    list.append(element("li", isHit(i) ? "hit" : "", names[i],
      valueOf(i) !== null && element("small", "", ` ${valueOf(i)}`)));
  }
  panel.replaceChildren(...[
    element("h3", "", rank && `${rank}. `, labelOf(row)),
    element("p", "", [...facts, `Module: ${modules.module[row]}`].join(" \u00b7 ")),
    value("note", row) && element("p", "", `CommWalker: ${modules.note[row]}`),
    ...networkView(row, members),
    ...termView(row),
    element("h4", "", "Proteins"),
    list,
  ].filter((part) => part));
}

// Tables

const termShare = (row) => value("count", row) && `${modules.count[row]} of ${modules.size[row]} have the term`;
const columns = {
  hitRank: { title: "Rank", format: String },
  rank: { title: "Rank", format: String },
  label: { title: "Label", get: labelOf, aside: termShare },
  size: { title: "Size", format: String },
  measured: { title: "Measured", format: String },
  hits: { title: "Hits", format: String },
  expected: { title: "Expected hits", format: (x) => x.toFixed(1) },
  hitFdr: { title: "Genes' FDR", format: chance },
  resolution: { title: "Resolution", format: (x) => String(+digits(x)) },
  tvalue: { title: "T-value", format: chance },
  p: { title: "P-value", format: chance },
  fdr: { title: "FDR", format: chance },
  homogeneity: { title: "Homogeneity", format: digits },
  coexpression: { title: "Co-expression", format: digits },
  stability: { title: "Stability", format: (x) => x.toFixed(2) },
  copies: { title: "Copies", format: String },
  verdict: { title: "Accepted by" },
  accepted: {
    title: "CommWalker",
    get: (row) => modules.accepted[row] ? "Accepted" : value("tvalue", row) === null ? "Not judged" : "Rejected",
  },
  proteins: {
    title: "Proteins",
    get: (row) => membersOf(row).map((i) => names[i]).join(", "),
    aside: (row) => value("note", row),
  },
};
const valueIn = (key, row) => columns[key].get?.(row) ?? value(key, row);

function textOf(key, row) {
  const x = valueIn(key, row);
  return x === null ? "" : (columns[key].format ?? String)(x);
}

// Missing values come last in both directions. Ties keep their order.
function sorted(rows, key, sign) {
  const values = allRows.map((row) => valueIn(key, row));
  return [...rows].sort((i, j) => {
    const [a, b] = [values[i], values[j]];
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
}

// A table of `rows` with pages, sorted by its headings. Choosing a label calls
// `open` with its row. Gives the table's `node`, and ways to change it.
function listing(rows, keys, perPage, open) {
  keys = keys.filter((key) => key in modules || columns[key].get);
  const view = { key: null, sign: 1, page: 0, keep: () => true, rows, chosen: null };
  const body = element("tbody", "");
  const count = element("span", "");
  count.setAttribute("role", "status");
  const previous = button("Previous", () => showPage(view.page - 1));
  const next = button("Next", () => showPage(view.page + 1));
  const kind = (key) => columns[key].format ? "number" : key;
  const headings = keys.map((key) =>
    element("th", kind(key), button(columns[key].title, () => sortBy(key))));

  function cell(key, row) {
    const text = textOf(key, row);
    const aside = columns[key].aside?.(row);
    return element("td", kind(key),
      key === "label" ? button(text, () => choose(row)) : element("div", "", text),
      aside && element("small", "", aside));
  }

  function markChosen() {
    [...body.rows].forEach((tr, i) =>
      tr.setAttribute("aria-current", view.rows[view.page * perPage + i] === view.chosen));
  }

  function choose(row) {
    view.chosen = row;
    markChosen();
    open(row);
  }

  function showPage(page) {
    view.page = page;
    const first = page * perPage;
    const shown = view.rows.slice(first, first + perPage);
    body.replaceChildren(...shown.map((row) => element("tr", "", ...keys.map((key) => cell(key, row)))));
    markChosen();
    count.textContent = shown.length
      ? `${big(first + 1)} to ${big(first + shown.length)} of ${big(view.rows.length)}`
      : "No module to show";
    previous.hidden = next.hidden = view.rows.length <= perPage;
    previous.disabled = page === 0;
    next.disabled = first + perPage >= view.rows.length;
  }

  function filter(keep) {
    Object.assign(view, { keep, rows: rows.filter(keep) });
    showPage(0);
  }

  function sortBy(key) {
    Object.assign(view, { key, sign: key === view.key ? -view.sign : 1 });
    rows = sorted(rows, key, view.sign);
    const direction = view.sign > 0 ? "ascending" : "descending";
    headings.forEach((th, i) => th.setAttribute("aria-sort", keys[i] === key ? direction : "none"));
    filter(view.keep);
  }

  showPage(0);
  const table = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
  const node = element("div", "listing",
    element("div", "wide", table), element("div", "controls", count, previous, next));
  return { node, filter, choose };
}

// The modules that have a `rank`, beside the chosen one.
function shortList(id, rank, keys) {
  const rows = sorted(allRows.filter((row) => value(rank, row) !== null), rank, 1);
  if (!rows.length) return;
  const panel = element("div", "module");
  const table = listing(rows, [rank, "label", ...keys], 12, (row) => {
    showModule(panel, row, value(rank, row));
    panel.firstChild.scrollIntoView({ block: "nearest" });
  });
  table.choose(rows[0]);
  byId(id).append(element("div", "short", table.node, panel));
}

function hasVerdict(row, choice) {
  switch (choice) {
    case "all": return true;
    case "hit": return modules.hit[row];
    case "accepted": return modules.accepted[row];
    case "significant": return modules.significantOnly[row];
    case "distinct": return value("rank", row) !== null;
    case "none": return modules.verdict[row] === null;
    default: return modules.verdict[row] === choice;
  }
}

const searchTexts = [];

function searchText(row) {
  return searchTexts[row] ??= [
    ...["module", "term", "termId", "note"].map((key) => value(key, row)),
    ...positions(modules.members[row]).flatMap((i) => [names[i], proteins.id[i]]),
  ].join(" ").toLowerCase();
}

function fullList() {
  const dialog = document.querySelector("dialog");
  const table = listing(
    [...allRows].sort((i, j) => modules.place[i] - modules.place[j]),
    ["rank", "label", "size", "hits", "hitFdr", "resolution", "tvalue", "p", "fdr", "homogeneity",
      "coexpression", "verdict", "proteins"],
    25,
    (row) => {
      showModule(dialog.querySelector(".module"), row, value("rank", row));
      dialog.showModal();
    });
  const filter = () => {
    const words = byId("search").value.toLowerCase().split(/[\s,]+/).filter((word) => word);
    const choice = byId("verdict").value;
    table.filter((row) => hasVerdict(row, choice) && words.every((word) => searchText(row).includes(word)));
  };
  byId("search").addEventListener("input", filter);
  byId("verdict").addEventListener("change", filter);
  byId("all").append(table.node);
}

if (!modules.hit) {
  document.querySelectorAll("#hits, [href='#hits'], [value='hit']").forEach((node) => node.remove());
}
shortList("hits", "hitRank", ["size", "hits", "hitFdr", "accepted"]);
shortList("distinct", "rank", ["size", "tvalue", "fdr", "stability", "copies"]);
fullList();
