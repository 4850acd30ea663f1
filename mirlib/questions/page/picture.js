// A disease's candidates on the left, and the known links that support them on the right.

import { element } from "./elements.js";

export function picture(rows, data, width) {
  const shown = rows.filter((row) => row.support?.some((own) => own.length > 1)).slice(0, 8);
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
    `that is known for ${shown[0].disease}; ` +
    `a dashed one to a related disease for which the candidate is known.`;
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
          d:
            `M${left} ${y(from, shown.length)} ` +
            `L${right} ${y(targets.indexOf(name), targets.length)}`,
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
