// Puts the page together. What is open and sought lives in the address, as in
// #module=12&in=hits&search=TP53&show=Accepted&contrast=late, and the page is
// always drawn from that, so links, reloading and Back agree.
"use strict";

const dialog = document.querySelector("dialog");
const address = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

function addressWith(changes) {
  const all = Object.entries({ ...Object.fromEntries(address()), ...changes });
  return `#${new URLSearchParams(all.filter(([, x]) => x))}`;
}

function go(changes, how = "pushState") {
  history[how](null, "", addressWith(changes));
  render();
}

// A link that opens a module beside the `list` that it is in, or else on top.
const linkIn = (list) => (row) => {
  const target = { module: modules.module[row], in: list };
  const link = Object.assign(element("a", "", labelOf(row)), { href: addressWith(target) });
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(target);
    lists[list]?.reveal();
  });
  return link;
};

// The modules that have a `rank`, beside the chosen one.
function shortList(id, rank, keys) {
  const rankOf = (row) => value(rank, row);
  const rows = sorted(allRows.filter((row) => rankOf(row) !== null), rankOf, 1);
  const holder = byId(id)?.querySelector(".short");
  holder?.replaceChildren();
  if (!rows.length) return null;
  const panel = element("div", "module");
  const table = listing({
    name: [id, "modules", contrast?.name].filter(Boolean).join("-"),
    shown: moduleColumns([rank, "label", ...keys]),
    extra: moduleColumns(["module", "proteins"]),
    perPage: 12,
    link: linkIn(id),
  });
  table.show(rows);
  holder.append(table.node, panel);
  let current;
  function open(row) {
    if (row === current) return;
    current = row;
    table.choose(row);
    showModule(panel, row, rankOf(row));
  }
  function reveal() {
    const { top } = panel.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) panel.scrollIntoView();
  }
  open(rows[0]);
  return { rows, open, reveal };
}

function showLinkers() {
  const { lead, drawing, caption, ...linkers } = contrast.linkers;
  const holder = byId("linkers").querySelector(".short");
  byId("linkers").querySelector("p").textContent = lead;
  holder.replaceChildren();
  const name = ["linkers", contrast.name].filter(Boolean).join("-");
  if (linkers.protein?.length) {
    const partners = (i) => nameList(linkers.partners[i]);
    const table = listing({
      name,
      perPage: 12,
      shown: [
        { key: "linker", title: "Linker", get: (i) => names[linkers.protein[i]] },
        { title: "Hits", get: (i) => linkers.count[i], format: String },
        { ...columns.expected, get: (i) => linkers.expected[i] },
        { ...columns.fdr, get: (i) => linkers.fdr[i] },
        { key: "proteins", title: "Hits that it joins", get: (i) => partners(i).join(", "), saved: partners },
      ],
    });
    table.show(linkers.protein.map((_, i) => i));
    holder.append(table.node);
  }
  if (drawing) {
    const svg = picture(drawing);
    holder.append(element("div", "module", svg, element("p", "", caption),
      element("div", "controls", ...pictureButtons(name, svg))));
  }
}

function isShown(row, choice) {
  switch (choice) {
    case "": return true;
    case "hit": return value("hit", row);
    case "distinct": return value("rank", row) !== null;
    default: return modules.decision[row] === choice || modules.verdict[row] === choice;
  }
}

const bestFirst = sorted(allRows, (row) => modules.place[row], 1);
const lists = {};
const rendered = {};
let fullList;

function showContrast() {
  if (contrast) {
    byId("contrast").selectedIndex = contrasts.indexOf(contrast);
    byId("linkers").querySelector("h2 span").textContent = contrast.name ? ` in ${contrast.name}` : "";
    showLinkers();
  }
  lists.hits = shortList("hits", "hitRank", ["size", "hits", "direction", "hitFdr", "decision"]);
  lists.distinct = shortList("distinct", "rank", ["size", "tvalue", "fdr", "stability", "copies"]);
  lists.significant = shortList("significant", "significantRank", ["size", "tvalue", "fdr"]);
  fullList = listing({
    name: ["modules", contrast?.name].filter(Boolean).join("-"),
    shown: moduleColumns(["rank", "label", "size", "decision", "hits", "hitFdr", "resolution", "tvalue", "p", "fdr",
      "homogeneity", "coexpression", "proteins"]),
    extra: moduleColumns(["module", "reason"]),
    perPage: 25,
    link: linkIn(null),
  });
  byId("all").querySelector(".listing").replaceWith(fullList.node);
  for (const option of byId("show").options) {
    option.label = `${option.text} (${big(allRows.filter((row) => isShown(row, option.value)).length)})`;
  }
}

function showMatches(query, choice) {
  if (byId("search").value !== query) byId("search").value = query;
  byId("show").selectedIndex = Math.max([...byId("show").options].findIndex(({ value }) => value === choice), 0);
  const found = search(query);
  const matching = bestFirst.filter(found.has);
  const rows = matching.filter((row) => isShown(row, byId("show").value));
  const hidden = query && matching.length - rows.length;
  byId("found").textContent = [
    found.note, byId("show").selectedOptions[0].title, hidden && `The filter hides ${big(hidden)} of the matches.`,
  ].filter(Boolean).join(" ");
  fullList.show(sorted(rows, found.exact, -1), found.match);
}

// Draws again only the parts whose share of the address has changed.
function render() {
  const { contrast: name, search: query = "", show = "", module, in: place } = Object.fromEntries(address());
  const changed = (part, ...state) => rendered[part] !== (rendered[part] = JSON.stringify(state));
  contrast = contrasts.find((own) => own.name === name) ?? contrasts[0];
  if (changed("contrast", contrast?.name)) showContrast();
  if (changed("matches", contrast?.name, query, show)) showMatches(query, show);
  if (!changed("module", contrast?.name, module, place)) return;
  const row = modules.module.indexOf(module);
  const list = lists[place]?.rows?.includes(row) && lists[place];
  if (list) {
    list.open(row);
    list.reveal();
  } else if (module) {
    const panel = dialog.querySelector(".module");
    if (row < 0) panel.replaceChildren(`This report has no module ${module}.`);
    else showModule(panel, row, value("rank", row));
  } else {
    for (const own of Object.values(lists)) own?.open(own.rows[0]);
  }
  if (list || !module) dialog.close();
  else if (!dialog.open) dialog.showModal();
}

if (contrast) {
  byId("contrast").append(...contrasts.map(({ name, modules: own }) =>
    new Option(`${name} (${big(own.hitRank.filter(Boolean).length)})`, name)));
  byId("contrast").parentNode.hidden = contrasts.length < 2;
  byId("contrast").addEventListener("change", ({ target }) => go({ contrast: target.value, module: null, in: null }));
} else {
  document.querySelectorAll(".genes").forEach((node) => node.remove());
}
// A search is one step of the history, however many keys it takes.
byId("search").addEventListener("input", ({ target }) =>
  go({ search: target.value }, target.value && address().has("search") ? "replaceState" : "pushState"));
byId("show").addEventListener("change", ({ target }) => go({ show: target.value }));
for (const [node, event] of [[dialog, "cancel"], [dialog.querySelector("button"), "click"]]) {
  node.addEventListener(event, () => go({ module: null, in: null }));
}
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    document.querySelector(link.hash).scrollIntoView();
  });
}
history.scrollRestoration = "manual";
addEventListener("popstate", render);
render();
if (!address().has("in") && (address().has("search") || address().has("show"))) byId("all").scrollIntoView();
