// Finds modules by their proteins, label and id, and says what matched.
"use strict";

function indexOf(items, keysOf) {
  const index = new Map();
  items.forEach((item, i) => {
    for (const key of new Set(keysOf(item, i))) (index.get(key) ?? index.set(key, []).get(key)).push(i);
  });
  return index;
}

const wordsOf = (text) => text.split(/[\s,;]+/).filter((word) => word);
const proteinsNamed = indexOf(names, (name, i) => [name, proteins.id[i]].map((x) => x.toLowerCase()));
const modulesWith = indexOf(modules.members, positions);
const labelWords = allRows.map((row) => {
  const label = (value("term", row) ?? "").toLowerCase();
  return [...wordsOf(label), ...label.split(/[^\p{L}\p{N}]+/u), value("termId", row)?.toLowerCase() ?? ""];
});

// Whether one letter added, lost or changed, or two swapped, turn `a` into `b`.
function isTypo(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return [[1, 1], [1, 0], [0, 1]].some(([j, k]) => a.slice(i + j) === b.slice(i + k)) ||
    (a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2));
}

function similarNames(word) {
  const keys = [...proteinsNamed.keys()];
  const near = [...keys.filter((key) => key.startsWith(word)), ...keys.filter((key) => isTypo(word, key))];
  return [...new Set(near.map((key) => names[proteinsNamed.get(key)[0]]))].slice(0, 8);
}

// The `found` rows of one word, each with its `match` and whether that is
// `exact`, and a `note` on the word. Only a word that names no protein can
// match the start of a label's word.
function searchWord(typed) {
  const word = typed.toLowerCase();
  const named = proteinsNamed.get(word) ?? [];
  const partial = !named.length && /^\p{L}{3,}$/u.test(word);
  const found = new Map();
  for (const row of allRows) {
    if (labelWords[row].some((own) => partial ? own.startsWith(word) : own === word)) {
      found.set(row, { match: `${typed} in its label`, exact: false });
    } else if (!named.length && modules.module[row].toLowerCase() === word) {
      found.set(row, { match: `module ${modules.module[row]}`, exact: false });
    }
  }
  const notes = named.map((i) => {
    const name = names[i].toLowerCase() === word ? names[i] : `${names[i]} (${proteins.id[i]})`;
    const rows = modulesWith.get(i) ?? [];
    for (const row of rows) found.set(row, { match: `protein ${name}`, exact: true });
    return rows.length
      ? `${name} is in ${big(rows.length)} module${rows.length > 1 ? "s" : ""}.`
      : `${name} is in the network, but in no module.`;
  });
  if (!named.length && !found.size) {
    const similar = similarNames(word);
    notes.push(`No protein of the network is named ${typed}, and no label has that word.`);
    if (similar.length) notes.push(`Similar names: ${similar.join(", ")}.`);
  }
  return { found, note: [...new Set(notes)].join(" ") };
}

// A module must match every word. Those with more `exact` matches come first.
function search(query) {
  const whole = query.trim().toLowerCase();
  const isName = whole && (proteinsNamed.has(whole) || modules.module.some((id) => id.toLowerCase() === whole));
  const words = (isName ? [query.trim()] : wordsOf(query)).map(searchWord);
  const matches = (row) => words.map(({ found }) => found.get(row));
  return {
    has: (row) => matches(row).every(Boolean),
    exact: (row) => matches(row).filter((found) => found.exact).length,
    match: (row) => matches(row).map((found) => found.match).join(", "),
    note: words.map(({ note }) => note).join(" ").trim(),
  };
}
