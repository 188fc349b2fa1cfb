// The table of all modules. Only one page of rows is ever in the document, and
// text enters it through textContent alone.
"use strict";

const PAGE = 25;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const value = (key, row) => data[key]?.[row] ?? null;
const digits = (x) => x.toPrecision(3);
const chance = (x) => x < 0.001 ? x.toExponential(1) : x.toPrecision(2);
const big = (n) => n.toLocaleString("en");
const collator = new Intl.Collator("en", { numeric: true });

const columns = [
  { key: "module", title: "Module" },
  { key: "rank", title: "Rank", format: String },
  { key: "resolution", title: "Resolution", format: (x) => +digits(x) },
  { key: "size", title: "Size", format: String },
  { key: "tvalue", title: "T-value", format: digits },
  { key: "p", title: "P-value", format: chance },
  { key: "fdr", title: "FDR", format: chance },
  { key: "homogeneity", title: "Homogeneity", format: digits },
  { key: "coexpression", title: "Co-expression", format: digits },
  { key: "verdict", title: "Accepted by" },
  { key: "term", title: "Most telling term", aside: termShare },
  { key: "proteins", title: "Proteins", aside: (row) => value("note", row) },
].filter((column) => column.key in data);

const order = data.module.map((_, row) => row);
const searchText = order.map((row) =>
  ["module", "term", "termId", "proteins", "ids", "note"]
    .map((key) => value(key, row)).join(" ").toLowerCase());
const view = { key: null, sign: 1, page: 0, rows: [] };

function termShare(row) {
  const count = value("count", row);
  return count && `${count} of ${data.size[row]}`;
}

function element(name, text, className = "") {
  return Object.assign(document.createElement(name), {
    textContent: text,
    className,
  });
}

// Missing values come last in both directions. Ties keep their order.
function sortBy(key) {
  view.sign = key === view.key ? -view.sign : 1;
  view.key = key;
  const values = data[key];
  order.sort((i, j) => {
    const [a, b] = [values[i], values[j]];
    if (a === null || b === null) return (a === null) - (b === null);
    return view.sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
  for (const column of columns) {
    const direction = view.sign > 0 ? "ascending" : "descending";
    column.heading.setAttribute("aria-sort", column.key === key ? direction : "none");
  }
}

function hasVerdict(row, choice) {
  const verdict = data.verdict[row];
  switch (choice) {
    case "all": return true;
    case "accepted": return data.accepted[row];
    case "significant": return data.significantOnly[row];
    case "distinct": return value("rank", row) !== null;
    case "none": return verdict === null;
    default: return verdict === choice;
  }
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/[\s,]+/);
  const choice = byId("verdict").value;
  view.rows = order.filter((row) =>
    hasVerdict(row, choice) && words.every((word) => searchText[row].includes(word)));
  showPage(0);
}

function cell({ key, format, aside }, row) {
  const x = value(key, row);
  const td = element("td", "", format ? "number" : key);
  td.append(element("div", x === null ? "" : (format ?? String)(x)));
  if (aside?.(row)) td.append(element("small", aside(row)));
  return td;
}

function showPage(page) {
  view.page = page;
  const first = page * PAGE;
  const rows = view.rows.slice(first, first + PAGE);
  byId("modules").tBodies[0].replaceChildren(...rows.map((row) => {
    const tr = element("tr");
    tr.append(...columns.map((column) => cell(column, row)));
    return tr;
  }));
  byId("count").textContent = rows.length
    ? `${big(first + 1)} to ${big(first + rows.length)} of ${big(view.rows.length)}`
    : "No module to show";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE >= view.rows.length;
}

const headings = byId("modules").tHead.insertRow();
for (const column of columns) {
  const button = element("button", column.title);
  button.addEventListener("click", () => {
    sortBy(column.key);
    filter();
  });
  column.heading = headings.appendChild(element("th", "", column.key));
  column.heading.append(button);
}
byId("search").addEventListener("input", filter);
byId("verdict").addEventListener("change", filter);
byId("previous").addEventListener("click", () => showPage(view.page - 1));
byId("next").addEventListener("click", () => showPage(view.page + 1));

order.sort((i, j) => data.place[i] - data.place[j]);
filter();
