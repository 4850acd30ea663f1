// The sentences that stand around the tables.

import { hasChanged, isExpressed } from "./answers.js";
import { count } from "./elements.js";

export const CHANCE =
  "The chance is how often candidates that scored so were reported within three years: " +
  "it foretells papers, not biology.";

export function onlyShortlists(what, command) {
  return (
    "This page holds only the shortlists, because the table of links may not be passed on. " +
    `For ${what}, run “${command}”, or write the full page ` +
    `with “mirlib explore -o page.html”.`
  );
}

export function terms(data) {
  const held = data.record
    ? "This page holds every link: share it only as the data's terms allow."
    : "";
  return [
    `Data: ${data.release}.`,
    data.academic && "HMDD and Timely-MDA are for academic use only, and may not be passed on.",
    held,
    "Names are from miRBase, MeSH (courtesy of the U.S. National Library of Medicine), Mondo",
    "(CC BY 4.0) and the Disease Ontology; the patients' samples are TCGA's.",
    `mirlib ${data.version}. Candidates are hypotheses for research, not for diagnosis or`,
    "treatment, and new only to this data: search the literature before you test one.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function cohorts(data, disease) {
  const described = data.measured[disease]?.cohorts.map((code) => {
    const { name, tumours, normals } = data.cohorts[code];
    return `${name} (${code}: ${count(tumours)} tumours, ${count(normals)} normal samples)`;
  });
  return (
    described &&
    `“In patients” is TCGA's bulk tissue of ${described.join(" and ")}. ` +
      "Up and down are over twofold, and a change is not a cause."
  );
}

export function expression(rows) {
  const measured = rows.filter((row) => row.in_patients).length;
  if (!measured) return "None of these was measured in patients.";
  const those = measured < rows.length ? `the ${measured} that TCGA measured` : `these ${measured}`;
  const [expressed, changed] = [isExpressed, hasChanged].map(
    (test) => rows.filter(test).length || "none",
  );
  return `Of ${those}, the tissue expresses ${expressed}, and ${changed} changed in patients.`;
}

// For a shortlist of which the tissue expresses few, where to look instead.
export function furtherDown(rows, expressed) {
  const few = 5;
  const next = expressed
    .filter((row) => !rows.some((own) => own.mirna === row.mirna))
    .slice(0, few);
  if (!next.length || rows.filter(isExpressed).length >= few) return "";
  const named = next.map((row) => `${row.mirna} (rank ${row.rank})`);
  return `The next candidates that it expresses: ${named.join(", ")}.`;
}

export function trackRecord(data, side, number, ranking) {
  const { [ranking]: blend, popularity } = data.trackRecord[side];
  if (!blend) return "";
  const [ours, counting] = [blend, popularity].map((own) => (band) => `${own[band].toFixed(1)}%`);
  const overall =
    "Track record: of the top 20s made this way from HMDD and Timely-MDA as of 2020, " +
    `${ours("all")} of the candidates had been reported by 2023 ` +
    `(counting links alone: ${counting("all")}).`;
  if (!data.release.includes("the record to 2023"))
    return `${overall} It was not measured on this page's data.`;
  // A band is named for its numbers of links, as in "5-19".
  const least = (band) => Number.parseInt(band, 10);
  const [band] = Object.keys(blend)
    .filter((own) => least(own) <= data.links[side][number])
    .sort((a, b) => least(b) - least(a));
  if (!band) return overall;
  return (
    `${overall} For ${side === "mirna" ? "miRNAs" : "diseases"} with ${band} known links, ` +
    `like this one, ` +
    `it was ${ours(band)} (counting links alone: ${counting(band)}).`
  );
}
