// The answers for a pasted list, as the elements that show them.

import { CHANCE, cohorts, onlyShortlists } from "./captions.js";
import { asTyped, chance, nameLink, PAIR_COLUMNS } from "./cells.js";
import { aside, choice, count, element, finding, heading, table } from "./elements.js";
import { adjustedColumns, enrich, largestRaw, pColumns, significant } from "./enrichment.js";
import { namesIn, readPasted } from "./pasted.js";
import { actions } from "./saving.js";

const MOST_PASTED = 5000;
const LEVELS = [0.001, 0.01, 0.05, 0.1, 0.2];

export class ListViews {
  constructor(data, names, answers) {
    Object.assign(this, { data, names, answers });
  }

  ofPasted(disease, options) {
    const { mirnas } = this.names;
    const meaning = (text) => {
      const { name, why } = this.names.read("mirna", text);
      return name ?? (why && (mirnas.namesake(text)?.human ?? text));
    };
    const pasted = readPasted(options.list, meaning);
    if (!pasted.rows.length || pasted.rows.length > MOST_PASTED) {
      return [heading("Your list"), finding(`Paste from 1 to ${count(MOST_PASTED)} rows.`)];
    }
    const typed = namesIn(pasted);
    const asHuman = "human" in options;
    const toggle =
      typed.some((text) => mirnas.namesake(text)) &&
      choice("Read mouse and rat names as the human miRNA of that name", {
        id: "human",
        type: "checkbox",
        name: "human",
        checked: asHuman,
      });
    if (disease !== undefined)
      return this.ofList(pasted, this.answers.annotate(typed, disease, asHuman), disease, toggle);
    const read = typed.map((text) => (asHuman && mirnas.namesake(text)?.human) || text);
    return this.ofEnrichment(pasted, read, options, toggle);
  }

  ofList(pasted, answered, disease, toggle) {
    const { data, answers } = this;
    const title = `Your list and ${data.names.disease[disease]}`;
    const place = (row) => (row.sources ? -row.papers : (row.rank ?? Number.MAX_SAFE_INTEGER));
    const rows = answered
      .map((row, line) => ({ ...row, theirs: pasted.rows[line] }))
      .sort((a, b) => place(a) - place(b));
    const statuses = rows.map((row) => row.status);
    const tally = [...new Set(statuses)].map(
      (status) => `${count(statuses.filter((own) => own === status).length)} ${status}`,
    );
    return [
      heading(title),
      finding(`${tally.join(", ")}.`),
      aside(
        answers.full
          ? answers.baseRate(disease)
          : onlyShortlists(
              "every row",
              `mirlib annotate FILE --disease "${data.names.disease[disease]}"`,
            ),
      ),
      toggle,
      actions(this.data, title, rows, pasted.headers),
      table("pairs", rows, [
        ["You typed", (row) => asTyped(row, pasted), "name"],
        ["Read as", (row) => row.mirna, "fact whole"],
        ...PAIR_COLUMNS,
      ]),
      aside(rows.some(chance) && CHANCE, cohorts(data, disease)),
    ];
  }

  ofEnrichment(pasted, typed, options, toggle) {
    const { data } = this;
    const title = "Diseases that your list points to";
    if (!this.answers.full)
      return [heading(title), finding(onlyShortlists("this question", "mirlib enrich FILE"))];
    const [usable, adjusted] = [pColumns(pasted), adjustedColumns(pasted, data.record)];
    const header = options.column ?? adjusted[0];
    const level = LEVELS.find((own) => own === Number(options.level)) ?? 0.05;
    const onlyRaw = !header && largestRaw(pasted, header, data.record) > data.record.loosestFilter;
    const unsure =
      (options.column === undefined && (adjusted.length > 1 || onlyRaw)) ||
      (header && !usable.includes(header));
    const start = [
      heading(title),
      toggle,
      (usable.length > 0 || unsure) &&
        hitsChooser(usable, unsure ? undefined : (header ?? ""), level),
    ];
    if (unsure) return [...start, finding("Choose the column that has the adjusted p-values.")];

    const { hits, background, note } = significant(pasted, typed, header, level, data.record);
    const { rows, lost, counted, clusters } = enrich(data, this.names, hits, background);
    const leftOut =
      lost.length > 0 &&
      `Left out, as unrecognised or with no link (${count(lost.length)}): ` +
        `${lost.slice(0, 10).join(", ")}${lost.length > 10 ? "…" : "."}`;
    if (!rows.length)
      return [...start, finding("No hit is a miRNA with a link here."), aside(note, leftOut)];
    const passing = rows.filter((row) => row.passes).length;
    const rate = `a false discovery rate of ${100 * data.record.rate}%`;
    const shown = table("enriched", rows.slice(0, Math.max(20, passing)), [
      ["Disease", (row) => nameLink(row, "disease"), "name"],
      ["Passes", (row) => row.passes && "✓ yes"],
      ["Overlap", (row) => row.overlap],
      ["Expected", (row) => row.expected.toFixed(1)],
      ["p", (row) => row.p_value.toPrecision(2)],
      ["False discovery rate", (row) => row.q_value.toPrecision(2)],
    ]);
    for (const line of [...shown.tBodies[0].rows].slice(0, passing)) line.className = "passes";
    return [
      ...start,
      aside(note, counted, toggle && "human" in options && data.words.byName, leftOut),
      ...clusters.map(finding),
      finding(
        passing
          ? `Passing ${rate}: ${count(passing)} of ${count(rows.length)} diseases.`
          : `No disease passes ${rate}. The nearest, below, are no findings.`,
      ),
      shown,
      actions(this.data, title, rows),
      aside(
        "Neighbours in the genome have one vote between them.",
        "“Expected” is the overlap among miRNAs that are studied as much as yours.",
        "Real tumours' lists seldom point to their own cancer,",
        "so a disease that is missing here is not ruled out.",
      ),
    ];
  }
}

// Which rows of a table are its hits. The `header` is "" for every row.
function hitsChooser(headers, header, level) {
  const select = (name, text, options, chosen) => {
    const option = (value) =>
      element("option", { value, selected: value === chosen }, value || "every row");
    const unset =
      chosen === undefined && element("option", { disabled: "", selected: "" }, "choose…");
    return element(
      "label",
      {},
      text,
      element("select", { id: name, name }, unset, ...options.map(option)),
    );
  };
  return element(
    "p",
    {},
    select("column", "Hits: ", ["", ...headers], header),
    header && select("level", " at most ", LEVELS, level),
  );
}
