// Read answers from the page's data (page_tables.py), as rows like the library's.

import { count } from "./elements.js";
import { OTHER, SIDES } from "./names.js";

const PUBMED = "https://pubmed.ncbi.nlm.nih.gov/";
const MOST_IDS = 150;
const NONE = -1;

export const filled = (sentence, ...values) => sentence.replace(/\{\}/g, () => values.shift());
export const listed = (text) => (text ? text.split("; ") : []);
export const hasChanged = (row) => ["up", "down"].includes(row.in_patients);
export const isExpressed = (row) => hasChanged(row) || row.in_patients === "unchanged";

export function pubmed(mirna, disease, pmids) {
  const ids = listed(pmids);
  if (ids.length === 1) return `${PUBMED}${ids[0]}/`;
  const term = ids.slice(0, MOST_IDS).join(",") || `${mirna.replace(/^hsa-/, "")} AND (${disease})`;
  return `${PUBMED}?${new URLSearchParams({ term })}`;
}

export class Answers {
  constructor(data, names) {
    Object.assign(this, { data, names, full: "record" in data });
    // The links of each name, under any of its labels.
    this.linksOf = {};
    for (const side of this.full ? SIDES : []) {
      const { meanings } = data.spellings[side];
      const own = meanings.map(() => []);
      for (const [link, number] of data.record.links[side].entries())
        own[meanings[number]].push(link);
      this.linksOf[side] = meanings.map((meaning) => own[meaning]);
    }
  }

  // `at` has the numbers of the names; a miRNA with no link has only its name, in `details`.
  row(at, details) {
    const { mirna, disease } = { ...this.names.labelled(at), ...details };
    const measured = this.data.measured[at.disease]?.rows[this.names.mirnas.identify(mirna)];
    return {
      at,
      mirna,
      disease,
      ...details,
      ...measured,
      pubmed: pubmed(mirna, disease, details.pmids),
    };
  }

  // Candidates

  // `support` has kinds of evidence, each with the numbers of its voters if they are named.
  candidate(at, rank, out_of, percent, broader, support) {
    const { words, names, links } = this.data;
    const reasons = support.map(([kind, ...voters]) => {
      const [reason, side] = words.kinds[kind];
      return voters.length
        ? `${reason} (${voters.map((voter) => names[side][voter]).join("; ")})`
        : reason;
    });
    const note = broader === NONE ? [] : [words.broader, names.disease[broader]];
    return this.row(at, {
      status: "candidate",
      rank,
      out_of,
      ...(percent !== NONE && { chance: percent / 100 }),
      reasons:
        reasons.join(", and ") ||
        filled(words.fame, links.mirna[at.mirna], links.disease[at.disease]),
      note: note.filter(Boolean).join(": "),
      support,
    });
  }

  shortlist(side, number, ranking) {
    const { lists, spans, words } = this.data;
    const lines = 5 + 4 * words.kinds.length;
    const {
      candidates,
      [ranking]: [start, end],
    } = spans[side][number];
    return Array.from({ length: end - start }, (_, place) => {
      const cell = (_, line) => lists[(line * lists.length) / lines + start + place];
      const [other, percent, gstrw_rank, ncpmda_rank, broader, ...cited] = Array.from(
        { length: lines },
        cell,
      );
      const support = words.kinds
        .map((_, k) => cited.slice(4 * k, 4 * k + 4).filter((own) => own !== NONE))
        .filter((own) => own.length);
      const at = { [side]: number, [OTHER[side]]: other };
      return {
        ...this.candidate(at, place + 1, candidates, percent, broader, support),
        gstrw_rank,
        ncpmda_rank,
      };
    });
  }

  // What changed in patients and is not in the record, which may lack the miRNA altogether.
  measured(disease) {
    const { numbers, mirnas } = this.names;
    const absent = Object.entries(this.data.measured[disease].rows)
      .filter(
        ([mirna, row]) => hasChanged(row) && mirnas.listed.has(mirna) && !numbers.mirna.has(mirna),
      )
      .map(([mirna]) =>
        this.row(
          { disease },
          { mirna, status: "candidate", note: "It has no link to any disease here." },
        ),
      );
    // No method ranked them, so they have no chance and no reasons.
    const present = this.shortlist("disease", disease, "measured").map(({ at, status, note }) =>
      this.row(at, { status, note }),
    );
    return [...present, ...absent]
      .sort((a, b) => Math.abs(b.log2_fold_change) - Math.abs(a.log2_fold_change))
      .map((row, place) => ({ rank: place + 1, ...row }));
  }

  ranked(at) {
    const { usualRanks, offsets, chances, kinds, record, spans, words } = this.data;
    const cell = at.disease * usualRanks.length + at.mirna;
    const rank = usualRanks[at.mirna] + offsets[cell];
    if (!rank) return this.row(at, { status: "unrecognised", note: "It is not in miRBase 22." });
    const support = words.kinds
      .map((_, kind) => [kind])
      .filter(([kind]) => kinds[cell] & (1 << kind));
    const own = this.linksOf.mirna[at.mirna].map((link) => record.links.disease[link]);
    const broader = record.broader[at.disease].find((disease) => own.includes(disease)) ?? NONE;
    return this.candidate(
      at,
      rank,
      spans.disease[at.disease].candidates,
      chances[cell],
      broader,
      support,
    );
  }

  // The candidates that a cancer's tissue expresses, best first.
  expressed(disease) {
    return Object.entries(this.data.measured[disease].rows)
      .filter(([mirna, row]) => isExpressed(row) && this.names.numbers.mirna.has(mirna))
      .map(([mirna]) => this.ranked({ mirna: this.names.numbers.mirna.get(mirna), disease }))
      .filter((row) => row.rank)
      .sort((a, b) => a.rank - b.rank);
  }

  // Known links

  value(column, link) {
    const { links, values } = this.data.record;
    return values[column][links[column][link]];
  }

  // One row for the links of a pair, `own` and to subtypes.
  summary(at, own, below) {
    const { record, names, words } = this.data;
    const links = [...own, ...below];
    const gathered = (column, some = links) => [
      ...new Set(some.flatMap((link) => listed(this.value(column, link)))),
    ];
    const pmids = gathered("pmids").sort((a, b) => a - b);
    const ownPmids = gathered("pmids", own);
    const sources = gathered("sources").sort().join("; ");
    const sureness = (date) => record.yearIs.indexOf(date.year_is);
    const [first] = links
      .map((link) => ({ year: this.value("year", link), year_is: this.value("year_is", link) }))
      .filter((date) => date.year)
      .sort((a, b) => a.year - b.year || sureness(a) - sureness(b));
    const diseases = new Set(links.map((link) => names.disease[record.links.disease[link]]));
    return this.row(at, {
      status: own.length ? "known" : "known for a subtype",
      known_for: [...diseases].sort().join("; "),
      papers: pmids.length,
      pmids: pmids.join("; "),
      subtype_pmids: pmids.filter((id) => !ownPmids.includes(id)).join("; "),
      sources,
      ...first,
      evidence: gathered("evidence").sort().join("; "),
      note: pmids.length ? "" : filled(words.noPaper, sources),
    });
  }

  linksBelow(disease) {
    return [
      ...new Set(this.data.record.subtypes[disease].flatMap((own) => this.linksOf.disease[own])),
    ];
  }

  // A row for each link, the best documented first.
  known(links, status) {
    const { mirna, disease } = this.data.record.links;
    const row = (link) => {
      const { known_for, subtype_pmids, ...own } = this.summary(
        { mirna: mirna[link], disease: disease[link] },
        [link],
        [],
      );
      return { ...own, status };
    };
    return links.map(row).sort((a, b) => b.papers - a.papers);
  }

  baseRate(disease) {
    const { record, links, names, words } = this.data;
    const own = [...this.linksOf.disease[disease], ...this.linksBelow(disease)];
    const known = new Set(own.map((link) => record.links.mirna[link])).size;
    const linked = links.mirna.filter(Boolean).length;
    const share = `${Math.round((100 * known) / linked)}%`;
    return filled(words.baseRate, count(known), count(linked), share, names.disease[disease]);
  }

  // Pairs and lists

  // A function that answers for a miRNA and this disease.
  pairsOf(disease) {
    const top = this.shortlist("disease", disease, "overall");
    const [own, below] = this.full
      ? [new Set(this.linksOf.disease[disease]), new Set(this.linksBelow(disease))]
      : [];
    return (mirna) => {
      const at = { mirna, disease };
      const shortlisted = top.find((row) => row.at.mirna === mirna);
      if (shortlisted) return shortlisted;
      if (!this.full) {
        const note = "It is not in this disease's top 20: it may be known, or ranked lower.";
        return this.row(at, { status: "not on this page", note });
      }
      const links = [own, below].map((some) =>
        this.linksOf.mirna[mirna].filter((link) => some.has(link)),
      );
      return links.flat().length ? this.summary(at, ...links) : this.ranked(at);
    };
  }

  annotate(typed, disease, asHuman) {
    const { mirnas } = this.names;
    const { words } = this.data;
    const pair = this.pairsOf(disease);
    return typed.map((query) => {
      const text = (asHuman && mirnas.namesake(query)?.human) || query;
      const { number, name, status, why } = this.names.read("mirna", text);
      const refused = (note) => ({ query, status: status ?? "unrecognised", note });
      if (!query) return refused("This row has no name.");
      if (!name) return refused(`${query} ${why ?? "is not a human miRNA in miRBase."}`);
      if (mirnas.identify(text) && !mirnas.listed.has(name))
        return refused(`${name} is not in miRBase 22.`);
      const row = why
        ? this.row({ disease }, { mirna: name, status, note: `It ${why}` })
        : pair(number);
      const notes = [
        row.note,
        text !== query && words.byName,
        mirnas.namesAnArm(query) && words.arms,
      ];
      return {
        query,
        ...row,
        note: notes
          .filter(Boolean)
          .map((own) => own.replace(/\.?$/, "."))
          .join(" "),
      };
    });
  }
}
