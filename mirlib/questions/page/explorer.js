// The page: its controls, and its state, which the address holds.

import { Answers, OTHER } from "./answers.js";
import { Names, SIDES } from "./names.js";
import {
  chance,
  count,
  downloadCsv,
  element,
  papersLink,
  picture,
  plural,
  table,
  trackRecord,
  why,
} from "./views.js";

const $ = (id) => document.getElementById(id);
const MOST_PASTED = 3000;
let data, names, answers;
let trouble = "The data is still loading…";
let offered = { found: [] };
let highlighted = -1;

$("explorer-app").replaceChildren(
  element("label", { for: "query" }, "A disease, a miRNA, or both"),
  element("input", {
    id: "query",
    type: "text",
    role: "combobox",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    "aria-controls": "suggestions",
    placeholder: "gastric cancer, or miR-210 asthma",
    oninput: typing,
    onkeydown: pressing,
    onblur: () => suggest(),
  }),
  element("ul", {
    id: "suggestions",
    role: "listbox",
    "aria-label": "Matching names",
    onmousedown: (e) => e.preventDefault(),
  }),
  element(
    "details",
    { id: "paste" },
    element("summary", {}, "Or paste your list of miRNAs"),
    element(
      "label",
      { for: "list" },
      "With a disease above, each is looked up. Without one, you get the diseases that the list points to.",
    ),
    element("textarea", { id: "list", rows: 4, spellcheck: "false" }),
    element("button", { id: "run", type: "button", onclick: runList }, "Look up the list"),
  ),
  element("p", { id: "message", role: "status" }),
  element("div", { id: "answer" }),
  element("p", { id: "release", class: "aside" }),
);

// Asking

function say(text) {
  $("message").textContent = text;
}

function suggest(offer = { found: [] }, selected = -1) {
  [offered, highlighted] = [offer, selected];
  $("suggestions").replaceChildren(
    ...offer.found.map(({ asked, label }, place) =>
      element(
        "li",
        {
          id: `suggestion-${place}`,
          role: "option",
          "aria-selected": place === selected,
          onclick: () => go(asked),
        },
        label,
      ),
    ),
  );
  $("query").setAttribute("aria-expanded", offer.found.length > 0);
  $("query").setAttribute("aria-activedescendant", selected >= 0 ? `suggestion-${selected}` : "");
}

function typing() {
  const text = $("query").value.trim();
  if (!names) return say(trouble);
  const offer = names.suggestions(text);
  const why = SIDES.map((side) => names.resolve(side, text)).find(Array.isArray);
  // Enter takes what the text means, or its only completion; never a guess.
  suggest(offer, offer.exact || (offer.found.length === 1 && !offer.guessed && !why) ? 0 : -1);
  if (why) return say(`“${text}” ${why[1]}`);
  if (!text || !offer.guessed) return say("");
  const [, species, rest] = text.match(/^(mmu|rno)\W?(.+)/i) ?? [];
  const human =
    rest &&
    [rest, rest.replace(/(?<=\d)a/i, "")]
      .map((own) => names.resolve("mirna", own))
      .find(Number.isInteger);
  if (Number.isInteger(human)) {
    return say(
      `“${text}” is a ${/mmu/i.test(species) ? "mouse" : "rat"} miRNA. ` +
        `The human miRNA of that name is ${data.names.mirna[human]}.`,
    );
  }
  return say(
    offer.found.length
      ? `Did you mean ${names.title(offer.found[0].asked)}? Choose a name above.`
      : `This page cannot answer for “${text}”: it knows only the names in ${data.release}. ` +
          "The command mirlib predict ranks for any MeSH disease or human miRNA.",
  );
}

function pressing(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && !offered.found.length) typing();
  if (!offered.found.length) return;
  if (step) suggest(offered, Math.min(Math.max(highlighted + step, 0), offered.found.length - 1));
  else if (event.key === "Enter" && highlighted >= 0) go(offered.found[highlighted].asked);
  else if (event.key === "Enter") say($("message").textContent || "Choose one of these names.");
  else if (event.key === "Escape") suggest();
  else return;
  event.preventDefault();
}

// From a pasted table, each line's first miRNA; from a list, every name.
function pasted(text) {
  const isName = (cell) => names.resolve("mirna", cell) !== undefined;
  const lines = text.split("\n").map((line) =>
    line
      .split(/[\t,;]/)
      .map((cell) => cell.replaceAll('"', "").trim())
      .filter(Boolean),
  );
  const tabular = lines.some(
    (cells) => cells.length > 1 && cells.some((cell) => Number.isFinite(Number(cell))),
  );
  if (!tabular)
    return lines
      .flat()
      .flatMap((cell) =>
        isName(cell) || !cell.split(/\s+/).some(isName) ? [cell] : cell.split(/\s+/),
      );
  const rows = lines.filter((cells, line) => cells.length && (line || cells.some(isName)));
  return rows.map((cells) => cells.find(isName) ?? cells[0]);
}

function runList() {
  if (!names) return say(trouble);
  const [list, text] = [pasted($("list").value), $("query").value.trim()];
  const disease = names.question(text)?.disease;
  if (!list.length || list.length > MOST_PASTED)
    return say(`Paste from 1 to ${count(MOST_PASTED)} miRNAs.`);
  if (text && disease === undefined) return say("Choose a disease above, or clear that box.");
  $("paste").open = false;
  return go(text ? { disease } : {}, { list: list.join("\n") });
}

// The state is in the address's query, which links within the page leave alone.
function address(asked, options = {}) {
  const labels = SIDES.filter((side) => side in asked).map((side) => [
    side,
    data.names[side][asked[side]],
  ]);
  return `?${new URLSearchParams([...labels, ...Object.entries(options).filter(([name]) => name !== "list")])}`;
}

function go(asked, options = {}) {
  // A list can be too long for an address, so the history holds it.
  history.pushState({ list: options.list }, "", address(asked, options));
  render();
  if (!options.ranking) $("explorer-app").scrollIntoView();
}

function state() {
  const inHash = new URLSearchParams(location.hash.slice(1));
  if ([...SIDES, "list"].some((name) => inHash.has(name))) {
    const list = inHash.get("list");
    inHash.delete("list");
    history.replaceState({ list }, "", `${location.pathname}?${inHash}`);
  }
  return { ...Object.fromEntries(new URLSearchParams(location.search)), list: history.state?.list };
}

// Answering

let rendered;

function render(event) {
  const { ranking, list, ask, ...typed } = state();
  if (ask) {
    // From a search box on another page.
    $("query").value = ask;
    history.replaceState(
      null,
      "",
      names.question(ask) ? address(names.question(ask)) : location.pathname,
    );
    return names.question(ask) ? render() : typing();
  }
  const key = JSON.stringify([typed, ranking]);
  // A jump to a heading has no state of its own, and leaves the answer as it is.
  if (event && !history.state && key === rendered)
    return history.replaceState({ list: $("answer").dataset.list }, "");
  [rendered, $("answer").dataset.list] = [key, list ?? ""];
  const asked = Object.fromEntries(
    SIDES.filter((side) => side in typed).map((side) => [side, names.resolve(side, typed[side])]),
  );
  $("answer").replaceChildren();
  suggest();
  say("");
  if (!Object.values(asked).every(Number.isInteger)) {
    $("query").value = SIDES.map((side) => typed[side] ?? "")
      .join(" ")
      .trim();
    return typing();
  }
  $("query").value = names.title(asked);
  const sides = Object.keys(asked);
  if (list) $("list").value = list;
  if (list) return sides.length ? showList(list, asked) : showEnrichment(list);
  if (sides.length === 2) return showPair(asked);
  return (
    sides.length &&
    showName(sides[0], asked[sides[0]], ranking === "specific" ? "specific" : "overall")
  );
}

function show(title, rows, above, ...below) {
  const shared = element("input", {
    id: "address",
    readonly: "",
    hidden: "",
    "aria-label": "The address of this answer",
  });
  const share = () => {
    const list = $("answer").dataset.list;
    shared.value =
      location.href.split("#")[0] +
      (list ? `#${location.search.slice(1)}&${new URLSearchParams({ list })}` : "");
    shared.hidden = false;
    shared.select();
    navigator.clipboard?.writeText(shared.value).then(
      () => ($("share").textContent = "Link copied"),
      () => {},
    );
  };
  $("answer").append(
    ...[
      element("p", { id: "subject", role: "heading", "aria-level": 2 }, title),
      ...above,
      rows.length > 0 &&
        element(
          "p",
          {},
          element(
            "button",
            { id: "download", type: "button", onclick: () => downloadCsv(title, rows, data) },
            "Download CSV",
          ),
          element("button", { id: "share", type: "button", onclick: share }, "Link to this list"),
          shared,
        ),
      ...below,
    ].filter(Boolean),
  );
}

const aside = (text, id = "") => text && element("p", { class: "aside", ...(id && { id }) }, text);
const CHANCE =
  "Chance: how often candidates that scored so were reported within three years. It foretells papers, not biology. ";
const outOf = (row) => row.rank && `${count(row.rank)} of ${count(row.out_of)}`;

function nameLink(row, side) {
  const asked = { [side]: row.at[side] };
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(asked);
  };
  return element("a", { href: address(asked), onclick }, row[side]);
}

function cannot(what, command) {
  return (
    `This page holds only the shortlists, because the table of links may not be passed on. For ${what}, ` +
    `run “${command}”, or write the full page with “mirlib explore -o page.html”.`
  );
}

function showName(side, number, ranking) {
  const [title, other] = [data.names[side][number], OTHER[side]];
  const rows = answers.shortlist(side, number, ranking);
  const choice = (value, text) =>
    element(
      "label",
      {},
      element("input", {
        type: "radio",
        name: "ranking",
        value,
        ...(value === ranking && { checked: "" }),
        onchange: () => {
          go({ [side]: number }, { ranking: value });
          document.querySelector("#explorer-app :checked").focus();
        },
      }),
      ` ${text}`,
    );
  const total = count(data.candidates[side][number]);
  const links = plural(data.links[side][number], "known link");
  const known =
    answers.full &&
    element(
      "details",
      {
        id: "known-links",
        ontoggle: () => {
          const own = answers.known(side, number);
          known.replaceChildren(
            known.firstChild,
            element(
              "button",
              { type: "button", onclick: () => downloadCsv(`${title} known`, own, data) },
              "Download CSV",
            ),
            table("known", own, [
              ["Known for", (row) => nameLink(row, other), "name"],
              ["Source", why, "why"],
              ["PubMed", papersLink],
            ]),
          );
        },
      },
      element("summary", {}, `${links}, with their papers`),
    );
  show(
    title,
    rows,
    [
      known || aside(`It has ${links}, which are left out.`),
      element(
        "fieldset",
        { "aria-label": "Ranking" },
        choice("overall", "Most likely overall"),
        choice("specific", "Disease-specific evidence"),
      ),
      rows.length
        ? table("candidates", rows, [
            ["Rank", (row) => row.rank, "rank"],
            ["Candidate", (row) => nameLink(row, other), "name"],
            ["Chance", chance],
            ["Reasons", why, "why"],
            ["GSTRW", (row) => count(row.gstrw_rank)],
            ["NCPMDA", (row) => count(row.ncpmda_rank)],
            ["PubMed", papersLink],
          ])
        : aside("It has no candidates: every pair is known."),
    ],
    aside(
      `${rows.some(chance) ? CHANCE : ""}All ranks are out of ${total} candidates. The order is Blend's. GSTRW and NCPMDA are two ` +
        "published methods, which do worse in fair tests: their ranks for the same candidate are a second opinion.",
    ),
    side === "disease" && picture(rows, data, Math.min($("explorer-app").clientWidth, 640)),
    aside(trackRecord(data, side, number, ranking), "record"),
    !answers.full &&
      aside(cannot("the known links and their papers", `mirlib known --${side} '${title}'`)),
  );
}

const PAIR_COLUMNS = [
  ["Status", (row) => row.status],
  ["Rank", outOf],
  ["Chance", chance],
  ["Why", why, "why"],
  ["PubMed", papersLink],
];

function showPair(asked) {
  const row = answers.pair(asked);
  show(
    names.title(asked),
    [row],
    [table("pairs", [row], PAIR_COLUMNS)],
    aside(chance(row) && CHANCE),
    !answers.full &&
      !row.rank &&
      aside(cannot("this pair", `mirlib annotate --disease '${row.disease}' --mirna ${row.mirna}`)),
  );
}

function showList(list, asked) {
  const rows = answers.annotate(list.split("\n"), asked.disease);
  const order = (row) => (row.sources ? -row.papers : (row.rank ?? Infinity));
  const tally = [...new Set(rows.map((row) => row.status))].map(
    (status) => `${rows.filter((row) => row.status === status).length} ${status}`,
  );
  const sorted = [...rows].sort((a, b) => order(a) - order(b) || 0);
  show(
    `Your list and ${names.title(asked)}`,
    rows,
    [
      aside(`${tally.join(", ")}.`),
      !answers.full &&
        aside(cannot("every row", `mirlib annotate FILE --disease '${names.title(asked)}'`)),
      table("pairs", sorted, [
        ["You typed", (row) => row.query, "name"],
        ["Read as", (row) => row.mirna],
        ...PAIR_COLUMNS,
      ]),
    ],
    aside(rows.some(chance) && CHANCE),
  );
}

function showEnrichment(list) {
  if (!answers.full) return say(cannot("the diseases that a list points to", "mirlib enrich FILE"));
  const { rows, used, lost } = answers.enrich(list.split("\n"));
  if (!used) return say("None of these names is a miRNA with a link here.");
  const passing = rows.filter((row) => row.q_value <= 0.05).length;
  return show("Diseases that your list points to", rows, [
    aside(
      `For ${plural(used, "miRNA")}, ${passing} of ${count(rows.length)} diseases pass a false discovery rate of 5%. ` +
        `“Expected” allows for how much each miRNA is studied.${lost.length ? ` Left out: ${lost.join(", ")}.` : ""}`,
    ),
    table("enriched", rows.slice(0, Math.max(20, passing)), [
      ["Disease", (row) => nameLink(row, "disease"), "name"],
      ["Overlap", (row) => row.overlap],
      ["Expected", (row) => row.expected.toFixed(1)],
      ["p", (row) => row.p_value.toPrecision(2)],
      ["False discovery rate", (row) => row.q_value.toPrecision(2)],
    ]),
  ]);
}

// Loading

async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function load() {
  const { json, ...arrays } = window.MIRLIB_EXPLORER;
  data = await (await unpack(json)).json();
  for (const [name, text] of Object.entries(arrays))
    data[name] = new Uint8Array(await (await unpack(text)).arrayBuffer());
  names = new Names(data);
  answers = new Answers(data, names);
  $("release").textContent =
    `Data: ${data.release}. mirlib ${data.version}. Candidates are hypotheses for research, ` +
    "and new only to this data: search the literature before you test one.";
  window.addEventListener("popstate", render);
  if ($("query").value) typing();
  else render();
  $("explorer-app").dataset.ready = "";
}

window.addEventListener("DOMContentLoaded", () =>
  load().catch((error) => {
    console.warn(error);
    trouble =
      "The explorer's data could not be loaded, so it cannot answer. " +
      "Reload the page, or use the command line.";
    say(trouble);
  }),
);
