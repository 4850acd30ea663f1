// The diseases that a list points to: questions/enrichment.py and lists.py, step for step.

import { filled } from "./answers.js";
import { count, plural } from "./elements.js";
import { asNumber, isMissing, isNumber, LIKE_A_MIRNA } from "./pasted.js";

const inOrder = (a, b) => Number(a > b) - Number(a < b);

// The headers of the columns that could hold p-values.
export function pColumns({ headers, rows }) {
  const isP = (cell) => isNumber(cell) && asNumber(cell) >= 0 && asNumber(cell) <= 1;
  return headers.filter((_, column) => {
    const cells = rows.map((row) => row[column]).filter((cell) => !isMissing(cell));
    return cells.length && cells.every(isP);
  });
}

const headed = (headers, pattern) =>
  headers.filter((header) =>
    new RegExp(pattern).test(header.toLowerCase().replace(/[\W_]+/g, " ")),
  );

export const adjustedColumns = ({ headers }, { adjustedP }) => headed(headers, adjustedP);

// The largest raw p-value outside the chosen column; NaN if there is none.
export function largestRaw({ headers, rows }, chosen, { rawP }) {
  const raw = headed(headers, rawP).filter((header) => header !== chosen);
  const cells = raw.flatMap((header) => rows.map((row) => row[headers.indexOf(header)]));
  const values = cells.filter(isNumber).map(asNumber);
  return values.length ? Math.max(...values) : Number.NaN;
}

// A table's `hits`, its `background` if it is whole, and a `note` on that.
export function significant(pasted, typed, header, level, record) {
  const [{ headers, rows }, { loosestFilter }] = [pasted, record];
  if (!header) return { hits: typed, note: headers.length > 1 && "Every row was taken as a hit." };
  const cells = rows.map((row) => row[headers.indexOf(header)]);
  const values = cells.map((cell) => (isNumber(cell) ? asNumber(cell) : 1));
  const hits = typed.filter((_, row) => values[row] <= level);
  const note =
    `The hits are the ${count(hits.length)} of ${count(typed.length)} rows ` +
    `with ${header} of ${level} or less.`;
  const isMiss = (cell, row) =>
    isNumber(cell) ? values[row] > Math.max(level, loosestFilter) : LIKE_A_MIRNA.test(typed[row]);
  if (largestRaw(pasted, header, record) <= loosestFilter || !cells.some(isMiss))
    return { hits, note: `${note} The table is filtered, so it is no background.` };
  return { hits, background: typed, note };
}

// The hits that stand for a locus, each with the loci of about its fame.
function votes(data, hits, universe) {
  const { loci, stratum } = data.record;
  const [links, names] = [data.links.mirna, data.names.mirna];
  const byFame = universe.toSorted((a, b) => links[b] - links[a] || inOrder(names[a], names[b]));
  const standing = new Map();
  for (const mirna of [...byFame.filter((own) => hits.has(own)), ...byFame]) {
    if (!standing.has(loci[mirna])) standing.set(loci[mirna], mirna);
  }
  const members = byFame.filter((mirna) => standing.get(loci[mirna]) === mirna);
  const last = Math.max(Math.floor(members.length / stratum) - 1, 0); // takes the remainder too
  return Array.from({ length: last + 1 }, (_, n) => {
    const peers = members.slice(n * stratum, n === last ? undefined : (n + 1) * stratum);
    return { peers, voters: peers.filter((mirna) => hits.has(mirna)) };
  });
}

// The chance that at least so many of some events happen.
function tail(chances, least) {
  const atLeast = new Float64Array(least + 1).fill(1, 0, 1);
  for (const chance of chances) {
    for (let k = least; k > 0; k--) atLeast[k] += chance * (atLeast[k - 1] - atLeast[k]);
  }
  return atLeast[least];
}

function tested(data, strata, universe) {
  const { links } = data.record;
  const diseasesOf = data.names.mirna.map(() => []);
  for (const [link, mirna] of links.mirna.entries()) diseasesOf[mirna].push(links.disease[link]);
  const byDisease = (mirnas) => {
    const found = data.names.disease.map(() => []);
    for (const mirna of mirnas)
      for (const disease of diseasesOf[mirna]) found[disease].push(data.names.mirna[mirna]);
    return found;
  };
  const [all, overlaps] = [universe, strata.flatMap(({ voters }) => voters)].map(byDisease);
  const ofPeers = strata.map(({ peers }) => byDisease(peers));
  const rows = data.names.disease.map((disease, number) => {
    const chances = strata.flatMap(({ peers, voters }, n) =>
      voters.map(() => ofPeers[n][number].length / peers.length),
    );
    return {
      at: { disease: number },
      disease,
      overlap: overlaps[number].length,
      expected: chances.reduce((sum, chance) => sum + chance, 0),
      links: all[number].length,
      p_value: tail(chances, overlaps[number].length),
      q_value: 1,
      mirnas: overlaps[number].sort().join("; "),
    };
  });
  return rows
    .filter((row) => row.links)
    .sort((a, b) => a.p_value - b.p_value || inOrder(a.disease, b.disease));
}

function dominantClusters(data, hits) {
  const [least, share] = data.record.dominant;
  const remarks = [];
  let left = hits;
  for (;;) {
    const [[cluster, own]] = Object.entries(data.spellings.mirna.clusters)
      .map(([name, run]) => [name, left.filter((hit) => run.includes(hit))])
      .sort((a, b) => b[1].length - a[1].length);
    if (own.length < Math.max(least, share * hits.length)) return remarks;
    remarks.push(filled(data.record.cluster, own.length, hits.length, cluster));
    left = left.filter((hit) => !own.includes(hit));
  }
}

export function enrich(data, names, chosen, background) {
  const { countable, rate } = data.record;
  const numberOf = (name) => names.numbers.mirna.get(names.mirnas.key(name));
  const parts = (typed) => [
    ...new Set(typed.filter(Boolean).flatMap((text) => names.mirnas.split(text))),
  ];
  const counted = (typed) =>
    new Set(
      parts(typed)
        .map(numberOf)
        .filter((mirna) => countable[mirna]),
    );
  const hits = counted(chosen);
  const lost = parts(chosen).filter((name) => !countable[numberOf(name)]);
  if (!hits.size) return { rows: [], lost };

  const universe = background
    ? [...counted(background)]
    : [...countable.keys()].filter((mirna) => countable[mirna]);
  const strata = votes(data, hits, universe);
  const rows = tested(data, strata, universe);
  let least = 1;
  for (let place = rows.length; place > 0; place--) {
    const row = rows[place - 1];
    least = Math.min(least, (row.p_value * rows.length) / place);
    Object.assign(row, { q_value: least, passes: least <= rate });
  }
  const voters = strata.flatMap((own) => own.voters).length;
  return {
    rows,
    lost,
    counted:
      `Counted: ${plural(hits.size, "miRNA")}, as ${plural(voters, "vote")}, ` +
      `among ${count(universe.length)} in ${background ? "your table" : "the record"}.`,
    clusters: dominantClusters(
      data,
      [...hits].map((mirna) => names.mirnas.key(data.names.mirna[mirna])),
    ),
  };
}
