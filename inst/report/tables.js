// Tables that sort, turn pages and can be saved. Only one page of rows is ever
// in the document.
"use strict";

const nameList = (text) => proteinsIn(text).map((i) => names[i]);
const termShare = (row) => value("count", row) && `${modules.count[row]} of ${modules.size[row]} have the term`;

// A column has a `title` and a `get`. Numbers have a `format`. A saved table
// has `saved` in place of `get`, and an `aside` stands under the cell's text.
const columns = {
  hitRank: { title: "Rank", format: String },
  significantRank: { title: "Rank", format: String },
  rank: { title: "Rank", format: String },
  module: { title: "Module" },
  label: { title: "Label", get: labelOf, saved: (row) => value("term", row), aside: termShare },
  size: { title: "Size", format: String },
  measured: { title: "Measured", format: String },
  hits: { title: "Hits", format: String },
  expected: { title: "Expected hits", format: (x) => x.toFixed(1) },
  direction: { title: "Direction" },
  hitFdr: { title: "Genes' FDR", format: chance },
  resolution: { title: "Resolution", format: (x) => String(+digits(x)) },
  tvalue: { title: "T-value", format: chance },
  p: { title: "P-value", format: chance },
  fdr: { title: "FDR", format: chance },
  homogeneity: { title: "Homogeneity", format: digits },
  coexpression: { title: "Co-expression", format: digits },
  stability: { title: "Stability", format: (x) => x.toFixed(2) },
  copies: { title: "Copies", format: String },
  decision: { title: "Decision", aside: (row) => value("reason", row) },
  reason: { title: "Reason" },
  proteins: {
    title: "Proteins",
    get: (row) => nameList(modules.members[row]).join(", "),
    saved: (row) => nameList(modules.members[row]),
  },
};

// The columns among `keys` that this report has.
function moduleColumns(keys) {
  return keys.filter((key) => column(key) || columns[key].get)
    .map((key) => ({ key, get: (row) => value(key, row), ...columns[key] }));
}

function textOf({ get, format = String }, row) {
  const x = get(row);
  return x === null ? "" : format(x);
}

// Missing values come last in both directions. Ties keep their order.
function sorted(rows, get, sign) {
  return rows.map((row) => [get(row), row]).sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  }).map(([, row]) => row);
}

// A table of the columns `shown`, which is saved as `name` with the `extra`
// ones. A label is a `link(row)`. Gives its `node`, and ways to change it.
function listing({ name, shown, extra = [], perPage, link }) {
  const view = { by: null, sign: 1, page: 0, given: [], rows: [], chosen: null, match: null };
  const body = element("tbody", "");
  const count = element("span", "");
  count.setAttribute("role", "status");
  const previous = button("Previous", () => showPage(view.page - 1));
  const next = button("Next", () => showPage(view.page + 1));
  const download = button("Save table", () => saveTable(name, view.rows,
    Object.fromEntries([...shown, ...extra].map(({ title, get, saved }) => [title, saved ?? get]))));
  const kind = ({ key, format }) => format ? "number" : key;
  const headings = shown.map((field) => element("th", kind(field), button(field.title, () => sortBy(field))));

  function cell(field, row) {
    const isLabel = field.key === "label";
    const aside = field.aside?.(row);
    const match = isLabel && view.match?.(row);
    return element("td", kind(field),
      isLabel ? link(row) : element("div", "", textOf(field, row)),
      aside && element("small", "", aside),
      match && element("mark", "", `Matches ${match}`));
  }

  function markChosen() {
    [...body.rows].forEach((tr, i) =>
      tr.setAttribute("aria-current", view.rows[view.page * perPage + i] === view.chosen));
  }

  function choose(row) {
    view.chosen = row;
    const page = Math.floor(view.rows.indexOf(row) / perPage);
    if (page === view.page) markChosen(); else showPage(page);
  }

  function showPage(page) {
    view.page = page;
    const first = page * perPage;
    const rows = view.rows.slice(first, first + perPage);
    body.replaceChildren(...rows.map((row) => element("tr", "", ...shown.map((field) => cell(field, row)))));
    markChosen();
    count.textContent = rows.length
      ? `${big(first + 1)} to ${big(first + rows.length)} of ${big(view.rows.length)}`
      : "No module to show";
    previous.hidden = next.hidden = view.rows.length <= perPage;
    previous.disabled = page === 0;
    next.disabled = first + perPage >= view.rows.length;
    download.disabled = !rows.length;
  }

  function show(given, match) {
    Object.assign(view, { given, match, rows: view.by ? sorted(given, view.by.get, view.sign) : given });
    showPage(0);
  }

  function sortBy(field) {
    Object.assign(view, { by: field, sign: field === view.by ? -view.sign : 1 });
    const direction = view.sign > 0 ? "ascending" : "descending";
    headings.forEach((th, i) => th.setAttribute("aria-sort", shown[i] === field ? direction : "none"));
    show(view.given, view.match);
  }

  const table = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
  const node = element("div", "listing",
    element("div", "wide", table), element("div", "controls", count, previous, next, download));
  return { node, show, choose };
}
