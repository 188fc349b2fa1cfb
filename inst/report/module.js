// The view of one module: its decision, network, terms and proteins.
"use strict";

// One scale serves all modules of a contrast. It ends at the 99th percentile, so
// that a few extreme values do not make the rest pale.
function colourScale() {
  const known = (contrast?.value ?? []).filter((x) => x !== null);
  if (!known.length) return null;
  const magnitudes = Float64Array.from(known, Math.abs).sort();
  const limit = magnitudes[Math.floor(0.99 * magnitudes.length)] || magnitudes.at(-1) || 1;
  const lowest = known.some((x) => x < 0) ? -limit : 0;
  const colourOf = (x) => {
    if (x === null) return "#bbb";
    const share = Math.min(Math.abs(x) / limit, 1);
    const end = x < 0 ? [0, 114, 178] : [213, 94, 0];
    return `rgb(${end.map((c) => Math.round(255 + (c - 255) * share))})`;
  };
  return {
    colourOf,
    low: `Fold change or statistic: ${lowest ? `\u2264 ${lowest}` : 0}`,
    high: `\u2265 ${limit}`,
    colours: Array.from({ length: 21 }, (_, i) => colourOf(lowest + (limit - lowest) * i / 20)),
  };
}

// `places` has a protein and its x and y in thousandths, and `edges` two proteins,
// in turn.
function picture({ places, edges: ends }) {
  const drawn = inGroups(positions(places), 3);
  const place = new Map(drawn.map(([i], k) => [i, k]));
  const scale = colourScale();
  const nodes = drawn.map(([i, x, y]) => ({
    label: names[i],
    title: [...new Set([names[i], proteins.id[i]]), valueOf(i)].filter((part) => part !== null).join(", "),
    fill: scale?.colourOf(valueOf(i)) ?? (isHit(i) ? "#e69f00" : "#bfe0f5"),
    hit: isHit(i),
    x: x / 1000,
    y: y / 1000,
  }));
  const key = [
    contrast && "Hits are ringed and bold.",
    scale && drawn.some(([i]) => valueOf(i) === null) && "Grey has no value.",
    complexes && "A line joins proteins that share a complex.",
  ];
  const edges = inGroups(positions(ends).map((i) => place.get(i)), 2);
  return drawNetwork(nodes, edges, scale, key.filter(Boolean).join(" "));
}

const pictureButtons = (name, svg) =>
  [button("Save SVG", () => saveSvg(name, svg)), button("Save PNG", () => savePng(name, svg))];

function saveProteins(name, members) {
  saveTable(name, members, {
    Protein: (i) => proteins.id[i],
    ...proteins.label && { Symbol: (i) => names[i] },
    ...contrast && { Hit: (i) => isHit(i) ? "yes" : "no" },
    ...contrast?.value && { Value: valueOf },
  });
}

function termView(row) {
  const own = terms.drawing.flatMap((drawing, t) => drawing === modules.drawing[row] ? [t] : []);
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
  const name = ["module", modules.module[row], contrast?.name].filter(Boolean).join("-");
  const facts = moduleColumns(["module", "size", "measured", "hits", "expected", "direction", "hitFdr", "tvalue",
    "fdr", "homogeneity", "coexpression"])
    .filter(({ get }) => get(row) !== null)
    .map((field) => element("span", field.format ? "number" : "", `${field.title}: ${textOf(field, row)}`));
  const list = element("ul", "");
  for (const i of members) {
    list.append(element("li", isHit(i) ? "hit" : "", names[i],
      valueOf(i) !== null && element("small", "number", ` ${valueOf(i)}`)));
  }
  const drawing = drawings[modules.drawing[row]];
  const svg = drawing && picture(drawing);
  const drawn = positions(drawing?.places).length / 3;
  panel.replaceChildren(...[
    element("h3", "", rank && `${rank}. `, labelOf(row)),
    element("p", "decision", element("strong", "", modules.decision[row]), `: ${modules.reason[row]}.`),
    element("p", "facts", contrast?.name && element("span", "", `Contrast: ${contrast.name}`), ...facts),
    svg || element("p", "", "Only modules that are accepted, significant or hit are drawn, with their terms."),
    svg && drawn < members.length && element("p", "", `${drawn} of its ${big(members.length)} proteins are drawn.`),
    element("div", "controls", ...svg ? pictureButtons(name, svg) : [],
      button("Save proteins", () => saveProteins(name, members))),
    ...termView(row),
    element("h4", "", "Proteins"),
    list,
  ].filter((part) => part));
}
