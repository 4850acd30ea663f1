// What the cells of a table show of a row.

import { listed, pubmed } from "./answers.js";
import { count, element, plural } from "./elements.js";

const DATED = {
  "as given": (year) => `First reported in ${year}.`,
  estimated: (year) => `First reported in about ${year}, estimated from a PubMed id.`,
  "at the latest": (year) => `Reported by ${year} at the latest.`,
};
const ARROWS = { up: "▲ up", down: "▼ down" };

const external = (href, text, label) =>
  element(
    "a",
    { href, target: "_blank", rel: "noopener", "aria-label": `${text}: ${label}` },
    text,
  );
const smallLine = (text) => text && element("span", { class: "small" }, text);

export const outOf = (row) => row.rank && `${count(row.rank)} of ${count(row.out_of)}`;

export function chance(row) {
  if (row.chance === undefined) return "";
  return row.chance ? `${Math.round(100 * row.chance)}%` : "<1%";
}

export function nameLink(row, side) {
  if (!(side in row.at)) return row[side];
  return element("a", { href: `?${new URLSearchParams({ [side]: row[side] })}` }, row[side]);
}

export function papersLink(row) {
  const text = row.papers ? plural(row.papers, "paper") : "Search";
  return row.pubmed && external(row.pubmed, text, `${row.mirna} and ${row.disease} on PubMed`);
}

function subtypes(row) {
  const diseases = listed(row.known_for).filter((disease) => disease !== row.disease);
  if (!diseases.length) return [];
  const papers = listed(row.subtype_pmids).length;
  const link =
    papers > 0 &&
    external(
      pubmed(row.mirna, row.disease, row.subtype_pmids),
      `${plural(papers, "paper")} on subtypes only`,
      row.mirna,
    );
  return [
    ` ${row.status === "known" ? "Also known" : "Known"} for: ${diseases.join("; ")}. `,
    link,
  ];
}

export function why(row) {
  if (!row.note && !row.reasons && !row.sources) return "";
  if (!row.sources)
    return element(
      "span",
      {},
      row.note && element("span", { class: "note" }, row.note),
      row.reasons,
    );
  const facts = [
    `Source: ${row.sources}.`,
    DATED[row.year_is]?.(row.year),
    row.evidence && `Evidence: ${row.evidence}.`,
    row.note,
  ];
  return element("span", {}, facts.filter(Boolean).join(" "), ...subtypes(row));
}

// `named` adds the cohort, where the heading above does not settle it.
export function inPatients(row, named) {
  const state = row.in_patients;
  if (!state) return "";
  const change = row.log2_fold_change;
  const size =
    state !== "not expressed" &&
    `log₂ ${change > 0 ? "+" : ""}${change.toFixed(2).replace("-", "−")}`;
  const others = listed(row.other_cohorts);
  const agree = others.length > 0 && others.every((own) => own.endsWith(`: ${state}`));
  const details = [size, (named || others.length > 0) && `in ${row.cohort}`];
  return element(
    "span",
    {},
    element("span", { class: "tissue", "data-state": state }, ARROWS[state] ?? state),
    " ",
    smallLine(details.filter(Boolean).join(" ")),
    " ",
    smallLine(agree ? "the others agree" : row.other_cohorts),
  );
}

// The name as it was pasted, over the first of its other cells.
export function asTyped(row, { headers, column }) {
  const others = row.theirs.map((cell, place) =>
    /^column \d+$/.test(headers[place]) || !cell ? cell : `${headers[place]} ${cell}`,
  );
  const shown = others.filter((cell, place) => cell && place !== column).slice(0, 3);
  return element("span", {}, row.query, " ", smallLine(shown.join(", ")));
}

export const PAIR_COLUMNS = [
  ["Status", (row) => row.status],
  ["Rank", outOf],
  ["Chance", chance],
  ["In patients", inPatients],
  ["Why", why, "why"],
  ["PubMed", papersLink],
];
