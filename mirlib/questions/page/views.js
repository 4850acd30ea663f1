// The answer for a name or a pair, as the elements that show it.

import {
  CHANCE,
  cohorts,
  expression,
  furtherDown,
  onlyShortlists,
  trackRecord,
} from "./captions.js";
import { chance, inPatients, nameLink, PAIR_COLUMNS, papersLink, why } from "./cells.js";
import {
  $,
  aside,
  button,
  choice,
  count,
  element,
  finding,
  heading,
  plural,
  table,
} from "./elements.js";
import { ListViews } from "./list_views.js";
import { OTHER } from "./names.js";
import { picture } from "./picture.js";
import { actions, saveCsv } from "./saving.js";

const RANKINGS = {
  overall: "Most likely overall",
  specific: "Disease-specific evidence",
  measured: "Changed in patients",
};
export class Views {
  constructor(data, names, answers) {
    Object.assign(this, { data, names, answers });
    this.lists = new ListViews(data, names, answers);
  }

  // `asked` has the names' numbers, and `options` the rest of the page's state.
  answer(asked, options) {
    const sides = Object.keys(asked);
    if (options.list) return this.lists.ofPasted(asked.disease, options);
    if (sides.length === 2) return this.ofPair(asked);
    return sides.flatMap((side) => this.ofName(side, asked[side], options.ranking));
  }

  ofName(side, number, wanted) {
    const { data, answers } = this;
    const [title, spans] = [data.names[side][number], data.spans[side][number]];
    const offered = Object.keys(RANKINGS).filter((own) => own in spans);
    const ranking = offered.includes(wanted) ? wanted : "overall";
    const measured = ranking === "measured";
    const rows = measured ? answers.measured(number) : answers.shortlist(side, number, ranking);
    const radio = (value) =>
      choice(RANKINGS[value], {
        id: value,
        type: "radio",
        name: "ranking",
        value,
        checked: value === ranking,
      });
    const cancers = Object.values(data.cohorts).map(({ name }) => name);
    const none = measured
      ? `There are none: every miRNA that changed in patients with ${title} ` +
        `is already in the record.`
      : "It has no candidates: every pair is known.";
    const rival = (column) => (row) => row[column] && count(row[column]);
    return [
      heading(title),
      answers.full
        ? this.knownLinks(side, number)
        : aside(`Left out: its ${plural(data.links[side][number], "known link")}.`),
      element("fieldset", { "aria-label": "Ranking" }, ...offered.map(radio)),
      wanted === "measured" &&
        !measured &&
        aside(`Patients were measured only for these cancers: ${cancers.join("; ")}.`),
      aside(
        measured
          ? "These changed in patients and are not yet known, the largest change first."
          : "These links are not yet known: they are candidates.",
        rows.some(chance) && CHANCE,
      ),
      finding(rows.length ? !measured && "measured" in spans && expression(rows) : none),
      !measured &&
        "measured" in spans &&
        answers.full &&
        aside(furtherDown(rows, answers.expressed(number))),
      rows.length > 0 &&
        table("candidates", rows, [
          ["Rank", (row) => row.rank, "rank"],
          ["Candidate", (row) => nameLink(row, OTHER[side]), "name"],
          [
            "In patients",
            (row) => inPatients(row, side === "mirna") || ("measured" in spans && "not measured"),
          ],
          ["Chance", chance],
          [measured ? "Note" : "Reasons", why, "why"],
          ["GSTRW", rival("gstrw_rank")],
          ["NCPMDA", rival("ncpmda_rank")],
          ["PubMed", papersLink],
        ]),
      actions(this.data, title, rows),
      side === "disease" && aside(cohorts(data, number)),
      rows.some(rival("gstrw_rank")) &&
        aside(
          `GSTRW and NCPMDA are two published methods: their ranks for the same candidate, ` +
            `out of ${count(spans.candidates)}, are a second opinion.`,
        ),
      aside(trackRecord(data, side, number, ranking)),
      side === "disease" && picture(rows, data, Math.min($("explorer-app").clientWidth, 640)),
      !answers.full &&
        aside(
          onlyShortlists("the known links and their papers", `mirlib known --${side} "${title}"`),
        ),
    ];
  }

  knownLinks(side, number) {
    const { data, answers } = this;
    const own = answers.linksOf[side][number];
    const below = side === "disease" ? answers.linksBelow(number) : [];
    const withPapers = (links) =>
      count(links.filter((link) => answers.value("pmids", link)).length);
    const summary = element("summary", {});
    const holder = element("div", {});
    const mirnasIn = (links) => new Set(links.map((link) => data.record.links.mirna[link])).size;
    const further = plural(mirnasIn([...own, ...below]) - mirnasIn(own), "miRNA");
    const toggle = choice(`Include its subtypes' links, which add ${further}`, {
      id: "subtypes",
      type: "checkbox",
    });
    const added = () => (toggle.firstChild.checked ? below : []);
    const retitle = () => {
      const links = [...own, ...added()];
      const rest =
        below.length && !added().length ? `; its subtypes have ${count(below.length)} more` : "";
      summary.textContent =
        `${plural(links.length, "known link")}, ` + `${withPapers(links)} with papers${rest}`;
    };
    const fill = () => {
      const rows = [
        ...answers.known(own, "known"),
        ...answers.known(added(), "known for a subtype"),
      ];
      retitle();
      holder.replaceChildren(
        rows.some((row) => row.sources === "Timely-MDA")
          ? aside(
              "Timely-MDA names no papers. HMDD's v4.0 download has later ones:",
              "add it to this page with “mirlib explore --data merged2023 --data FILE”.",
            )
          : "",
        button("download-known", "Download CSV", () =>
          saveCsv(`${data.names[side][number]} known`, rows, data),
        ),
        table("known", rows, [
          [side === "mirna" ? "Disease" : "miRNA", (row) => nameLink(row, OTHER[side]), "name"],
          ["Subtype", (row) => row.status !== "known" && nameLink(row, "disease")],
          ["In patients", (row) => inPatients(row, side === "mirna" || row.status !== "known")],
          ["Record", why, "why"],
          ["PubMed", papersLink],
        ]),
      );
    };
    retitle();
    return element(
      "details",
      { id: "known-links", ontoggle: fill, onchange: fill },
      summary,
      below.length > 0 && toggle,
      holder,
    );
  }

  ofPair(asked) {
    const row = this.answers.pairsOf(asked.disease)(asked.mirna);
    const title = this.names.title(asked);
    const command = `mirlib annotate --disease "${row.disease}" --mirna ${row.mirna}`;
    return [
      heading(title),
      table("pairs", [row], PAIR_COLUMNS),
      actions(this.data, title, [row]),
      aside(
        row.sources && this.answers.baseRate(asked.disease),
        this.data.words.arms,
        chance(row) && CHANCE,
      ),
      row.in_patients && aside(cohorts(this.data, asked.disease)),
      !this.answers.full && !row.rank && aside(onlyShortlists("this pair", command)),
    ];
  }
}
