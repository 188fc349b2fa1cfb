// Uses the report as a reader would. browser.R adds this to its pages, and reads
// the lines that it leaves there.
function drive(scenario) {
  const lines = [];
  const all = (query) => [...document.querySelectorAll(query)];
  const texts = (query) => all(query).map((node) => node.textContent);
  const page = {
    all,
    texts,
    check(what, found, wanted) {
      const [a, b] = [found, wanted].map((x) => JSON.stringify(x));
      lines.push(a === b ? `ok: ${what}` : `FAILED: ${what}: ${a}, not ${b}`);
    },
    press: (query, text) => all(`${query} button`).find((node) => node.textContent === text).click(),
    enter(query, value, event) {
      Object.assign(all(query)[0], { value }).dispatchEvent(new Event(event));
    },
    column: (query, title) =>
      texts(`${query} .listing td:nth-child(${texts(`${query} .listing th`).indexOf(title) + 1}) > :first-child`),
  };
  addEventListener("error", (event) => lines.push(`FAILED: ${event.message}`));
  addEventListener("securitypolicyviolation", (event) => lines.push(`FAILED: loaded ${event.blockedURI}`));
  addEventListener("load", () => {
    try {
      scenario(page);
      lines.push("ok: finished");
    } catch (error) {
      lines.push(`FAILED: ${error}`);
    }
    document.body.replaceChildren(`\n${lines.join("\n")}\n`);
  });
}

const markup = "<\/script><img src=x onerror=alert(1)>";

const scenarios = {
  hits({ all, texts, check, press, enter, column }) {
    const count = () => texts("#all [role=status]")[0];
    const drawn = (query) => ["circle", "line"].map((name) => all(`${query} svg ${name}`).length);
    const fill = () => all("#hits circle")[0].getAttribute("fill").match(/\d+/g).map(Number);

    check("hits come first", all("section")[0].id, "hits");
    check("hits have labels", column("#hits", "Label"), [markup, "task 11"]);
    check("a small hit module is kept", column("#hits", "CommWalker"), ["Accepted", "Not judged"]);
    check("the first module is open", drawn("#hits"), [8, 28]);
    check("a rise is red", fill()[0] > fill()[2], true);
    check("a protein's label is text", texts("#hits li")[0], `${markup} 9`);
    check("the title is text", texts("h1"), [markup]);
    press("#hits", "task 11");
    check("another module opens", [texts("#hits h3"), drawn("#hits")], [["2. task 11"], [5, 10]]);
    check("a fall is blue", fill()[0] < fill()[2], true);
    check("its terms are shown", texts("#hits summary"), ["task 11"]);
    check("a term lists its proteins", texts("#hits details"), ["task 11p084, p085, p086, p087, p088"]);
    check("its row is marked", all("#hits tbody tr").map((tr) => tr.ariaCurrent), ["false", "true"]);

    press("#distinct", "Next");
    const label = column("#distinct", "Label")[0];
    press("#distinct", label);
    check("a later page opens", [texts("#distinct h3"), drawn("#distinct")], [[`13. ${label}`], [8, 28]]);

    check("the table has pages", count(), "1 to 25 of 32");
    press("#all", "Next");
    check("the last page is short", count(), "26 to 32 of 32");
    press("#all", "Size");
    check("sorting goes up", column("#all", "Size").slice(0, 2), ["5", "8"]);
    press("#all", "Label");
    press("#all", "Label");
    check("sorting goes down", column("#all", "Label").slice(0, 2), ["task 30", "task 29"]);
    enter("#search", "P017, p025", "input");
    check("search needs every word", column("#all", "Label"), ["task 03"]);
    enter("#search", "absent", "input");
    check("search can find nothing", count(), "No module to show");
    enter("#search", "", "input");
    for (const [choice, n] of Object.entries({ hit: 3, none: 1, distinct: 30, all: 32 })) {
      enter("#verdict", choice, "change");
      check(`the filter "${choice}"`, count(), `1 to ${Math.min(n, 25)} of ${n}`);
    }

    enter("#search", "p001", "input");
    press("#all", markup);
    check("the table opens a module", drawn("dialog[open]"), [8, 28]);
    check("the keyboard follows", document.activeElement.textContent, "Close");
    check("no text became markup", all("img:not(figure img)").length, 0);
    press("dialog", "Close");
    check("the module closes", all("dialog[open]").length, 0);
  },

  noHits({ all, texts, check }) {
    check("it says so", texts("#hits p")[0].startsWith("No module is hit"), true);
    check("there is no empty list", all("#hits table").length, 0);
  },

  noModules({ all, texts, check }) {
    check("accepted modules come first", all("section")[0].id, "distinct");
    check("the table says so", texts("#all [role=status]"), ["No module to show"]);
  },
};
