// Read answers from the page's data (explorer.py), as rows like the library's.

import { SIDES } from "./names.js";

export const OTHER = { mirna: "disease", disease: "mirna" };
const PUBMED = "https://pubmed.ncbi.nlm.nih.gov/";
const MOST_IDS = 150;

function pubmed(mirna, disease, pmids) {
  const ids = pmids ? pmids.split("; ") : [];
  if (ids.length === 1) return `${PUBMED}${ids[0]}/`;
  const term = ids.slice(0, MOST_IDS).join(",") || `${mirna.replace(/^hsa-/, "")} AND (${disease})`;
  return `${PUBMED}?${new URLSearchParams({ term })}`;
}

export class Answers {
  constructor(data, names) {
    Object.assign(this, { data, names, full: "record" in data });
    // The links of each name, under any of its labels.
    this.linksOf = { mirna: new Map(), disease: new Map() };
    for (const side of this.full ? SIDES : []) {
      data.record.links[side].forEach((number, link) => {
        const meaning = data.record.meanings[side][number];
        if (!this.linksOf[side].has(meaning)) this.linksOf[side].set(meaning, []);
        this.linksOf[side].get(meaning).push(link);
      });
    }
  }

  links(side, number) {
    return this.linksOf[side].get(this.data.record.meanings[side][number]) ?? [];
  }

  row(at, details) {
    const [mirna, disease] = SIDES.map((side) => this.data.names[side][at[side]]);
    return { at, mirna, disease, ...details, pubmed: pubmed(mirna, disease, details.pmids) };
  }

  // Kinds of evidence, each with the numbers of its voters if they are named.
  reasons(at, support) {
    const { kinds, fame } = this.data.words;
    const named = support.map(([kind, ...voters]) => {
      const [words, side] = kinds[kind];
      return (
        words +
        (voters.length
          ? ` (${voters.map((voter) => this.data.names[side][voter]).join("; ")})`
          : "")
      );
    });
    return (
      named.join(", and ") ||
      SIDES.reduce((text, side) => text.replace("{}", this.data.links[side][at[side]]), fame)
    );
  }

  note(broader) {
    if (broader === -1) return "";
    return this.data.words.broader + (broader >= 0 ? `: ${this.data.names.disease[broader]}` : "");
  }

  shortlist(side, number, ranking) {
    return this.data.lists[side][ranking][number].map(
      ([other, percent, gstrw, ncpmda, broader, ...support], place) => {
        const at = { [side]: number, [OTHER[side]]: other };
        return this.row(at, {
          status: "candidate",
          rank: place + 1,
          out_of: this.data.candidates[side][number],
          percent,
          note: this.note(broader),
          reasons: this.reasons(at, support),
          support,
          gstrw_rank: gstrw,
          ncpmda_rank: ncpmda,
        });
      },
    );
  }

  summary(at, links, status) {
    const { links: table, texts } = this.data.record;
    const joined = (read) =>
      [...new Set(links.flatMap((link) => read(link).split("; ")))].filter(Boolean);
    const pmids = joined((link) => table.pmids[link]).sort((a, b) => a - b);
    const years = links.map((link) => table.year[link]).filter(Boolean);
    return this.row(at, {
      status,
      papers: pmids.length,
      pmids: pmids.join("; "),
      year: years.length ? Math.min(...years) : "",
      sources: joined((link) => texts.sources[table.sources[link]])
        .sort()
        .join("; "),
      evidence: joined((link) => texts.evidence[table.evidence[link]])
        .sort()
        .join("; "),
      known_for: [...new Set(links.map((link) => this.data.names.disease[table.disease[link]]))]
        .sort()
        .join("; "),
    });
  }

  known(side, number) {
    const { links } = this.data.record;
    return this.links(side, number)
      .map((link) =>
        this.summary({ mirna: links.mirna[link], disease: links.disease[link] }, [link], "known"),
      )
      .sort((a, b) => b.papers - a.papers);
  }

  pair(at) {
    const listed = this.shortlist("disease", at.disease, "overall").find(
      (row) => row.at.mirna === at.mirna,
    );
    if (listed) return listed;
    if (!this.full) {
      const note =
        "It is not in this disease's top 20. It may be known, or ranked lower: this page holds only the shortlists.";
      return this.row(at, { status: "not on this page", note });
    }
    const { links, meanings, broader, usualRanks } = this.data.record;
    const own = this.links("mirna", at.mirna);
    const direct = own.filter(
      (link) => meanings.disease[links.disease[link]] === meanings.disease[at.disease],
    );
    if (direct.length) return this.summary(at, direct, "known");
    const below = own.filter((link) => broader[links.disease[link]].includes(at.disease));
    if (below.length) return this.summary(at, below, "known for a subtype");

    const { ranks, chances, kinds } = this.data;
    const cell = at.disease * usualRanks.length + at.mirna;
    const offset = ((ranks[cell] | (ranks[cell + kinds.length] << 8)) << 16) >> 16;
    const rank = usualRanks[at.mirna] + offset - 128;
    if (!rank)
      return this.row(at, {
        status: "unrecognised",
        note: "It is a family name, or not in miRBase 22.",
      });
    const support = this.data.words.kinds
      .map((_, kind) => [kind])
      .filter(([kind]) => kinds[cell] & (1 << kind));
    const above = broader[at.disease].find((disease) =>
      own.some((link) => links.disease[link] === disease),
    );
    return this.row(at, {
      status: "candidate",
      rank,
      out_of: this.data.candidates.disease[at.disease],
      percent: chances[cell] - 1,
      note: this.note(above ?? -1),
      reasons: this.reasons(at, support),
    });
  }

  annotate(typed, disease) {
    return typed.map((query) => {
      const mirna = this.names.resolve("mirna", query);
      if (Number.isInteger(mirna)) return { query, ...this.pair({ mirna, disease }) };
      const parts = query.split("/");
      const several = parts.length > 1 && this.names.resolve("mirna", parts[0]) !== undefined;
      const [status, why] =
        mirna ??
        (several
          ? ["ambiguous", "names several miRNAs: give each a line."]
          : ["unrecognised", "is not a human miRNA that this page knows."]);
      return { query, status, note: `${query} ${why}` };
    });
  }

  // The exact tail of enrichment.py, from the terms that it fitted.
  enrich(typed) {
    const { links, margins } = this.data.record;
    const counts = (query) => this.data.links.mirna[this.names.resolve("mirna", query)] > 0;
    const hits = new Set(typed.filter(counts).map((query) => this.names.resolve("mirna", query)));
    const found = this.data.names.disease.map(() => []);
    for (const [link, mirna] of links.mirna.entries()) {
      if (hits.has(mirna)) found[links.disease[link]].push(this.data.names.mirna[mirna]);
    }
    const rows = found
      .map((own, number) => {
        const atLeast = new Float64Array(own.length + 1).fill(1, 0, 1);
        let expected = 0;
        for (const mirna of hits) {
          const chance = 1 / (1 + Math.exp(-margins.mirna[mirna] - margins.disease[number]));
          expected += chance;
          for (let k = own.length; k > 0; k--) atLeast[k] += chance * (atLeast[k - 1] - atLeast[k]);
        }
        const disease = this.data.names.disease[number];
        return {
          at: { disease: number },
          disease,
          overlap: own.length,
          expected,
          p_value: atLeast[own.length],
          mirnas: own.join("; "),
        };
      })
      .filter((row) => this.data.links.disease[row.at.disease])
      .sort((a, b) => a.p_value - b.p_value);
    rows.reduceRight(
      (least, row, place) =>
        (row.q_value = Math.min(least, (row.p_value * rows.length) / (place + 1))),
      1,
    );
    return { rows, used: hits.size, lost: typed.filter((query) => !counts(query)) };
  }
}
