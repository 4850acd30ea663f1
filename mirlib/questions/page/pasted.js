// Read pasted text as a table: its headers, its rows, and which column has the miRNAs.

const NUMBER = /^[-+−<]?(\d+([.,]\d*)*|\.\d+)(e[-+−]?\d+)?$/i;
const DIRECTION = /^((up|down)(-?regulated)?|(in|de)creased|[↑↓+-])$/i;
export const LIKE_A_MIRNA =
  /^\W*([a-z]{3,5}\W)?(mir|let|micro\W?rna)(na|let)?[\W_]?(\d|bart|bhrf|[khu]\w?\d)/i;
const NAMES_HEADER =
  /^(x|(human|mature|hsa)?(mir|mirna|microrna|gene)?s?(names?|ids?|symbols?)?)$/i;

const HUMAN = /sapiens|(?<!non.)\b(humans?|patients?|homo|hsa?|9606)\b/i;
const RODENTS = {
  mmu: /\b(mouse|mice|murine|mus|mmu|10090)\b(?!-)/i,
  rno: /\b(rat|rats|rattus|rno|10116)\b(?!-)/i,
};

const best = (options, merit) => options.reduce((a, b) => (merit(b) > merit(a) ? b : a));
const mostly = (answers) => answers.filter(Boolean).length > answers.length / 2;
export const isMissing = (cell) => /^(|na|n\/a|#n\/a|nan|null|none|-|–|—)$/i.test(cell);
export const isNumber = (cell) => NUMBER.test(cell);
export const asNumber = (cell) => Number.parseFloat(cell.replace("<", "").replace(",", "."));
const isValue = (cell) => isNumber(cell) || DIRECTION.test(cell);
const headsNames = (cell) => NAMES_HEADER.test(cell.replace(/[\W_]/g, ""));

function split(line, separator) {
  const quoted = `"((?:[^"]|"")*)"(?= *(?:${separator}|$))`;
  const plain = `((?:mature,|star,)?[^${separator}]*)`; // Xena's names have a comma
  const cells = `${separator}${line}`.matchAll(
    new RegExp(`${separator} *(?:${quoted}|${plain})`, "g"),
  );
  return [...cells].map((cell) => (cell[1]?.replaceAll('""', '"') ?? cell[2]).trim());
}

const bySpaces = (text) => split(text.trim().replace(/\s+/g, " "), " ");

// `meaning` gives what a name is read as, or undefined.
export function readPasted(text, meaning) {
  const isName = (cell = "") => meaning(cell) !== undefined || LIKE_A_MIRNA.test(cell);
  // Spaces part names from each other and from values, but "miR 21" is one name.
  const words = (cell = "") =>
    meaning(cell) === undefined && bySpaces(cell).some(isName) ? bySpaces(cell) : [cell];

  const lines = text.split(/[\r\n]+/).filter((line) => /[^\s,;]/.test(line));
  if (!lines.length) return squared([], [], 0);
  const parted = (mark) => lines.filter((line) => split(line, mark).length > 1).length;
  const separator = best(["\t", ";", ","], parted);
  let grid = lines.map((line) => split(line, separator));
  if (!parted(separator)) {
    const spaced = grid.every(([cell], line) => !line || words(cell).length > 1);
    grid = grid.map(([cell], line) =>
      spaced && grid.length > 1 && !line ? bySpaces(cell) : words(cell),
    );
  }

  const [first, ...rest] = grid;
  const headed =
    rest.length > 0 &&
    !first.some((cell) => isName(cell) || isValue(cell)) &&
    (first.some(headsNames) || (first.length > 1 && rest[0].some(isValue)));
  const body = headed ? rest : grid;
  const places = [...best(body, (cells) => cells.length).keys()];
  const column = best(places, (place) => body.filter((cells) => isName(cells[place])).length);
  if (headed && first.length > 1) {
    // R gives its row names no header.
    const short = rest.every((cells) => cells.length === first.length + 1);
    return squared(short ? ["", ...first] : first, rest, column);
  }

  // In a table a name is followed by facts about it, and in a running list by other names.
  const following = body.flatMap((cells) => {
    const [start, ...others] = cells
      .slice(column)
      .flatMap(words)
      .filter((cell) => cell && !isValue(cell));
    return others.map((cell) => isName(cell) && (meaning(cell) ?? cell) !== meaning(start));
  });
  const running =
    (body.length === 1 && !lines.at(-1).includes("\t")) ||
    mostly(following) ||
    mostly(body.map((cells) => words(cells[column]).length > 1));
  if (!running) return squared(headed && !places[1] ? first : [], body, column);
  const rows = [];
  for (const cell of body
    .flat()
    .flatMap((own) => split(own, separator === "," ? ";" : ","))
    .flatMap(words)) {
    if (isValue(cell) && rows.length) rows.at(-1).push(cell);
    else if (cell) rows.push([cell]);
  }
  return squared([], rows, 0);
}

// Each row's name. By a column of species, or a short cell, a mouse's miR-21 is mmu-miR-21.
export function namesIn({ headers, rows, column }) {
  const place = headers.findIndex((header) => /species|organism|^tax/i.test(header));
  const isNotes = (own) => /^(note|remark|comment|description)s?$/i.test(headers[own]);
  const namesRodent = (cell, own) =>
    own !== column &&
    !isNotes(own) &&
    !isNumber(cell) &&
    cell.split(" ").length <= 3 &&
    Object.values(RODENTS).some((form) => form.test(cell));
  return rows.map((cells) => {
    const [name, species] = [cells[column], cells[place] ?? cells.find(namesRodent) ?? ""];
    if (!name || isMissing(species) || HUMAN.test(species)) return name;
    if (/^(?!hsa|has|mir|let)[a-z]{3,4}-/i.test(name)) return name;
    const prefix = Object.keys(RODENTS).find((own) => RODENTS[own].test(species));
    return prefix ? `${prefix}-${name.replace(/^h(sa|as)./i, "")}` : `${name} (${species})`;
  });
}

// Give every column a header, and every row each column.
function squared(given, rows, column) {
  const width = Math.max(given.length, ...rows.map((cells) => cells.length));
  const headers = Array.from(
    { length: width },
    (_, place) => given[place] || (place === column ? "mirna" : `column ${place + 1}`),
  );
  return {
    headers,
    rows: rows.map((cells) => headers.map((_, place) => cells[place] ?? "")),
    column,
  };
}
