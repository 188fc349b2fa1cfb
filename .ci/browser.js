// Uses a report as a reader would: node browser.js SCENARIO FILE.
const { on, once } = require("node:events");
const fs = require("node:fs");
const [scenario, file] = process.argv.slice(2);
const markup = "</script><img src=x onerror=alert(1)>";

// Functions that run in the page. Each is called by its name, with await.
const inPage = {
  all: (query) => [...document.querySelectorAll(query)],
  texts: (query) => page.all(query).map((node) => node.textContent),
  count: (query) => page.all(query).length,
  read: (query, key) => page.all(query)[0][key],
  press: (query, text) => page.all(`${query} :is(a, button)`).find((node) => node.textContent === text).click(),
  enter(query, value) {
    const node = Object.assign(page.all(query)[0], { value });
    node.dispatchEvent(new Event(node.options ? "change" : "input"));
  },
  column: (query, title) =>
    page.texts(`${query} .listing td:nth-child(${page.texts(`${query} .listing th`).indexOf(title) + 1}) > :first-child`),
  drawn: (query) => ["circle", "line"].map((name) => page.count(`${query} svg ${name}`)),
  isRed() {
    const [red, , blue] = page.all("#hits circle")[0].getAttribute("fill").match(/\d+/g);
    return +red > +blue;
  },
  back: () => new Promise((done) => {
    addEventListener("popstate", () => done(), { once: true });
    history.back();
  }),
  isOnScreen(query) {
    const { top, bottom } = page.all(query)[0].getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  },
  // The cells that pass the page's edge, and the numbers that take two lines.
  cut: () => page.all("th, td, .number, .number > div").filter((node) => node.checkVisibility()).filter((node) => {
    const text = new Range();
    text.selectNodeContents(node);
    const lines = new Set([...text.getClientRects()].map(({ bottom }) => Math.round(bottom / 8)));
    return node.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
      (node.matches(".number:not(th), .number > div") && !node.firstElementChild && lines.size > 1);
  }).map((node) => node.textContent),
};

function check(what, found, wanted) {
  const [a, b] = [found, wanted].map((x) => JSON.stringify(x));
  console.log(`${scenario}, ${a === b ? `ok: ${what}` : `FAILED: ${what}: ${a}, not ${b}`}`);
  check.failed ||= a !== b;
}

async function lists({ texts, count, press, column, drawn, isRed, enter, read }) {
  const status = async () => (await texts("#all [role=status]"))[0];
  check("hits come first", await read("section", "id"), "hits");
  check("hits have labels", await column("#hits", "Label"), [markup, "task 11"]);
  check("a small hit module is kept", await column("#hits", "Decision"), ["Accepted", "Not judged"]);
  check("the first module is open", await drawn("#hits"), [8, 28]);
  check("it says why", await texts("#hits p.decision"), ["Accepted: beats chance and nearby walks."]);
  check("a rise is red", await isRed(), true);
  check("a protein's label is text", (await texts("#hits li")).includes(`${markup} 9`), true);
  check("the title is text", await texts("h1"), [markup]);
  await press("#hits", "task 11");
  check("another module opens", [await texts("#hits h3"), await drawn("#hits")], [["2. task 11"], [5, 10]]);
  check("a fall is blue", await isRed(), false);
  check("a term lists its proteins", await texts("#hits details"), ["task 11p084, p085, p086, p087, p088"]);
  check("its row is marked", await texts("#hits [aria-current=true] a"), ["task 11"]);

  check("the table has pages", await status(), "1 to 25 of 32");
  await press("#all", "Next");
  check("the last page is short", await status(), "26 to 32 of 32");
  await press("#all", "Size");
  check("sorting goes up", (await column("#all", "Size")).slice(0, 2), ["5", "8"]);
  await press("#all", "Label");
  await press("#all", "Label");
  check("sorting goes down", (await column("#all", "Label")).slice(0, 2), ["task 30", "task 29"]);
  for (const [choice, n] of Object.entries({ hit: 3, "Not judged": 1, distinct: 30, "": 32 })) {
    await enter("#show", choice);
    check(`the filter "${choice}"`, await status(), `1 to ${Math.min(n, 25)} of ${n}`);
  }
  check("no text became markup", await count("img:not(figure img)"), 0);
}

async function searching({ texts, enter, column, reload }) {
  await reload();
  const find = async (query) => {
    await enter("#search", query);
    return [await column("#all", "Label"), ...await texts("#found")];
  };
  check("a symbol is no substring", await find("tp53"), [["task 02"], "TP53 is in 1 module."]);
  check("the match is shown", await texts("mark"), ["Matches protein TP53"]);
  await find("p009");
  check("an id is shown", await texts("mark"), ["Matches protein TP53 (p009)"]);
  await find("task");
  check("proteins come before labels", (await texts("mark")).slice(1, 3),
    ["Matches protein task", "Matches task in its label"]);
  check("search needs every word", (await find("P017, p025"))[0], ["task 03"]);
  check("a protein in no module", await find("lone1"), [[], "LONE1 is in the network, but in no module."]);
  check("a typo", await find("TP35"),
    [[], "No protein of the network is named TP35, and no label has that word. Similar names: TP53."]);
}

async function links({ texts, count, press, enter, column, drawn, read, back, reload }) {
  await enter("#search", "");
  await enter("#search", "TP53");
  await press("#all", "task 02");
  await reload();
  check("a module survives a reload", await drawn("dialog[open]"), [8, 28]);
  check("the keyboard follows", await texts(":focus"), ["Close"]);
  await press("dialog", "Close");
  check("the module closes", await count("dialog[open]"), 0);
  await back();
  check("Back opens it again", await count("dialog[open]"), 1);
  await back();
  const state = async () => [await read("#search", "value"), (await column("#all", "Label")).length];
  check("Back keeps the search", [await count("dialog[open]"), await state()], [0, ["TP53", 1]]);
  await back();
  check("Back clears box and table alike", await state(), ["", 25]);
  await press("#distinct", "Next");
  const [label] = await column("#distinct", "Label");
  await press("#distinct", label);
  await reload();
  check("a later page survives a reload", [await texts("#distinct h3"), await texts("#distinct [aria-current=true] a")],
    [[`13. ${label}`], [label]]);
}

async function downloads({ download }) {
  const svg = String(await download("#hits", "Save SVG"));
  check("the SVG stands alone", [svg.includes("xmlns="), svg.match(/<circle/g).length, svg.includes("<img")],
    [true, 8, false]);
  const png = await download("#hits", "Save PNG");
  check("the PNG is large", [png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 2560]);
  const proteins = String(await download("#hits", "Save proteins")).split("\r\n");
  check("cells stay text", proteins.filter((line) => /p00[23]/.test(line)),
    ['"p002","\'=1+1","yes",10', '"p003","\'SEPT2","yes",11']);
  check("a table has all its pages", String(await download("#all", "Save table")).trim().split("\r\n").length, 33);
}

async function phoneAndPaper({ send, press, isOnScreen, cut }) {
  const resize = (width) =>
    send("Emulation.setDeviceMetricsOverride", { width, height: 640, deviceScaleFactor: 1, mobile: false });
  await resize(360);
  await press("nav", "Hit modules");
  await press("#hits", "task 11");
  check("on a phone, the module comes on screen", await isOnScreen("#hits svg"), true);
  check("a narrow screen does cut tables", (await cut()).length > 0, true);
  await resize(680);
  await send("Emulation.setEmulatedMedia", { media: "print" });
  check("A4 cuts nothing", await cut(), []);
  check("the page prints", (await send("Page.printToPDF")).data.length > 1e4, true);
}

const scenarios = {
  async hits(page) {
    for (const part of [lists, searching, links, downloads, phoneAndPaper]) await part(page);
  },

  async contrasts({ column, enter, reload, read, drawn, count }) {
    check("the contrasts are plotted", await count("#hits figure img"), 1);
    check("the first contrast is shown", await column("#hits", "Label"), ["task 02"]);
    await enter("#contrast", "late");
    await reload();
    check("another survives a reload", [await read("#contrast", "value"), await column("#hits", "Label")], ["late", []]);
    check("it has its linker", (await column("#linkers", "Linker"))[0], "LONE1");
    check("which is drawn with its hits", await drawn("#linkers"), [13, 12]);
  },

  async noHits({ texts, count }) {
    check("it says so", (await texts("#hits p"))[0].startsWith("No module is hit"), true);
    check("there is no empty list", await count("#hits table"), 0);
  },

  async significantOnly({ texts, drawn, enter }) {
    const status = async (query) => (await texts(`${query} [role=status]`))[0];
    check("they have a list without near-copies", await status("#significant"), "1 to 12 of 30");
    check("the first is open", await texts("#significant p.decision"),
      ["Significant only: beats chance, but not nearby walks."]);
    check("it is drawn", (await drawn("#significant"))[0] > 0, true);
    await enter("#show", "Significant only");
    check("the filter has all", await status("#all"), "1 to 25 of 32");
  },

  async noModules({ texts, read }) {
    check("accepted modules come first", await read("section", "id"), "distinct");
    check("the table says so", await texts("#all [role=status]"), ["No module to show"]);
  },
};

async function main() {
  const folder = fs.mkdtempSync(`${file}-`);
  const { send, events, close } = await require("./chromium.js")(folder);
  events.on("Runtime.exceptionThrown", (event) => check("errors", event.exceptionDetails.exception.description, null));
  events.on("Log.entryAdded", ({ entry }) => entry.level === "error" && check("errors", entry.text, null));
  const source = Object.entries(inPage).map(([name, fun]) => `${fun}`.startsWith(name) ? fun : `${name}: ${fun}`);
  await send("Page.addScriptToEvaluateOnNewDocument", { source: `page = { ${source} }` });
  const page = Object.fromEntries(Object.keys(inPage).map((name) => [name, async (...args) => {
    const { result, exceptionDetails } = await send("Runtime.evaluate",
      { expression: `page.${name}(...${JSON.stringify(args)})`, awaitPromise: true, returnByValue: true, userGesture: true });
    if (exceptionDetails) throw new Error(`${name}(${args}): ${result.description}`);
    return result.value;
  }]));
  const load = (...command) => Promise.all([once(events, "Page.loadEventFired"), send(...command)]);
  async function download(query, text) {
    const progress = on(events, "Browser.downloadProgress");
    await page.press(query, text);
    for await (const [{ state, guid }] of progress) {
      if (state !== "inProgress") return fs.readFileSync(`${folder}/${guid}`);
    }
  }
  try {
    await load("Page.navigate", { url: `file://${file}` });
    await scenarios[scenario]({ ...page, send, download, reload: () => load("Page.reload") });
  } finally {
    await close();
  }
  process.exitCode = check.failed ? 1 : 0;
}

// If the browser dies, Node ends with nothing left to wait for.
process.exitCode = 1;
main();
