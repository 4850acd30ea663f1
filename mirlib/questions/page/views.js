// Turn rows into elements. Names are only ever set as text, never as HTML.

export function element(tag, attributes, ...children) {
  const drawn = ["svg", "path", "text", "title", "circle"].includes(tag);
  const made = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export const count = (number) => number.toLocaleString("en");
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const chance = ({ percent }) => (percent >= 0 ? (percent ? `${percent}%` : "<1%") : "");

export function papersLink(row) {
  const label = `PubMed: ${row.mirna} and ${row.disease}`;
  return (
    row.pubmed &&
    element(
      "a",
      { href: row.pubmed, target: "_blank", rel: "noopener", "aria-label": label },
      row.papers ? plural(row.papers, "paper") : "Search",
    )
  );
}

export function why(row) {
  const known =
    row.sources &&
    [
      row.status !== "known" && `For ${row.known_for}.`,
      row.sources + (row.year ? `, by ${row.year}.` : "."),
      row.evidence,
    ]
      .filter(Boolean)
      .join(" ");
  const text = known || row.reasons;
  return element("span", {}, row.note && element("strong", { class: "note" }, row.note), text);
}

// Each column is a heading, a cell's content, and the cell's class.
export function table(id, rows, columns) {
  const used = columns.filter(([, content]) =>
    rows.some((row) => content(row) || content(row) === 0),
  );
  const line = (row) =>
    element(
      "tr",
      {},
      ...used.map(([heading, content, kind = "fact"]) =>
        element("td", { class: kind, "data-label": heading }, content(row)),
      ),
    );
  return element(
    "table",
    { id },
    element(
      "thead",
      {},
      element("tr", {}, ...used.map(([heading]) => element("th", { scope: "col" }, heading))),
    ),
    element("tbody", {}, ...rows.map(line)),
  );
}

// A disease's candidates on the left, and the known links that support them on the right.
export function picture(rows, data, width) {
  const shown = rows.filter((row) => row.support.some((own) => own.length > 1)).slice(0, 8);
  const edges = shown.flatMap((row, from) =>
    row.support
      .filter((own) => own.length > 1)
      .map(([kind, voter]) => {
        const side = data.words.kinds[kind][1];
        return { from, side, name: data.names[side][voter] };
      }),
  );
  if (!edges.length) return null;
  const targets = [...new Set(edges.map((edge) => edge.name))];
  const height = 26 * Math.max(shown.length, targets.length) + 30;
  const [left, right] = [Math.max(0.3 * width, 140), Math.max(0.55 * width, 195)];
  const y = (place, total) => 26 + ((place + 0.5) * (height - 30)) / total;
  const label = (x, at, name, anchor, room) =>
    element(
      "text",
      { x, y: at + 4, "text-anchor": anchor },
      name.length > room / 7 ? `${name.slice(0, room / 7 - 1)}…` : name,
      element("title", {}, name),
    );
  const caption =
    "The best candidates whose reasons name a known link. A solid line leads to a miRNA " +
    `that is known for ${shown[0].disease}; a dashed one to a related disease for which the candidate is known.`;
  return element(
    "figure",
    { id: "picture" },
    element(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption },
      element("text", { x: left - 10, y: 14, "text-anchor": "end", class: "heading" }, "Candidate"),
      element("text", { x: right + 10, y: 14, class: "heading" }, "Known link"),
      ...edges.map(({ from, side, name }) =>
        element("path", {
          class: side,
          d: `M${left} ${y(from, shown.length)} L${right} ${y(targets.indexOf(name), targets.length)}`,
        }),
      ),
      ...shown.flatMap((row, place) => [
        element("circle", { cx: left, cy: y(place, shown.length), r: 5, class: "open" }),
        label(left - 10, y(place, shown.length), `${row.rank}. ${row.mirna}`, "end", left - 10),
      ]),
      ...targets.flatMap((name, place) => [
        element("circle", { cx: right, cy: y(place, targets.length), r: 5 }),
        label(right + 10, y(place, targets.length), name, "start", width - right - 10),
      ]),
    ),
    element("figcaption", {}, caption),
  );
}

export function trackRecord(data, side, number, ranking) {
  if (!data.confirmed) return null;
  const band = data.bands[side][number];
  const percent = (method, order, links) => {
    const rows = data.confirmed.filter(
      (row) =>
        row.method === method &&
        row.ranking === order &&
        row.side === side &&
        (!links || row.links === links),
    );
    const total = (column) => rows.reduce((sum, row) => sum + row[column], 0);
    return total("listed") ? `${((100 * total("confirmed")) / total("listed")).toFixed(1)}%` : null;
  };
  const alike = percent("Blend", ranking, band);
  return (
    `Track record: of the top 20s made this way from what was known in 2020, ${percent("Blend", ranking)} of the ` +
    `candidates had been reported by 2023 (counting links alone: ${percent("Popularity", "overall")}).` +
    (alike
      ? ` For ${side === "mirna" ? "miRNAs" : "diseases"} with ${band} known links, like this one, it was ${alike} ` +
        `(counting links alone: ${percent("Popularity", "overall", band)}).`
      : "")
  );
}

export function downloadCsv(title, rows, data) {
  const complete = rows.map(({ at, support, percent, ...row }) => ({
    ...row,
    ...(percent >= 0 && { chance: percent / 100 }),
    data: data.release,
    software: `mirlib ${data.version}`,
  }));
  const headers = [...new Set(complete.flatMap(Object.keys))];
  const quoted = (value = "") => {
    const formula = typeof value === "string" && /^[=+\-@\t\r]/.test(value);
    return `"${formula ? "'" : ""}${String(value).replaceAll('"', '""')}"`;
  };
  const lines = [headers, ...complete.map((row) => headers.map((name) => row[name]))];
  const text = lines.map((line) => `${line.map((value) => quoted(value)).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: `${title}.csv`.replace(/[^\w.-]+/g, "_") }).click();
}
