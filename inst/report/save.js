// Pictures and tables as files.
"use strict";

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const svgText = (svg) => new XMLSerializer().serializeToString(svg);

function saveSvg(name, svg) {
  save(`${name}.svg`, new Blob([svgText(svg)], { type: "image/svg+xml" }));
}

// Wide enough for a journal's page at 300 dots an inch.
async function savePng(name, svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svgText(svg))}` });
  await image.decode();
  const canvas = Object.assign(element("canvas", ""), { width: 4 * image.width, height: 4 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(`${name}.png`, blob));
}

// R lists the texts that a spreadsheet would take for a formula, date or number.
const escaped = new Map(escapes.text.map((text, i) => [text, escapes.cell[i]]));

function csvCell(x) {
  if (typeof x === "number") return x;
  const text = [x ?? ""].flat().map((part) => escaped.get(part) ?? part).join("|");
  return `"${text.replaceAll('"', '""')}"`;
}

// `fields` has, for each heading, a function of a row.
function saveTable(name, rows, fields) {
  const lines = [Object.keys(fields), ...rows.map((row) => Object.values(fields).map((get) => get(row)))];
  const text = lines.map((line) => `${line.map(csvCell)}\r\n`).join("");
  save(`${name}.csv`, new Blob(["\ufeff", text], { type: "text/csv" }));
}
