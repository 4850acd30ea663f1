// Keep an answer: as a link, or as a spreadsheet in which no text can become a formula.

import { addressToShare } from "./address.js";
import { $, button, element } from "./elements.js";
import { isNumber } from "./pasted.js";

function quoted(value) {
  const text = String(value ?? "");
  const formula = /^[=+\-@\t\r]/.test(text) && !isNumber(text);
  return `"${formula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

// A row's `theirs` are pasted cells, which come first, under `theirHeaders`.
export function saveCsv(title, rows, data, theirHeaders = []) {
  const source = { data: data.release, software: `mirlib ${data.version}` };
  const ours = rows.map(({ at, support, theirs, ...row }) => row);
  const headers = [...new Set(ours.flatMap(Object.keys)), ...Object.keys(source)];
  const lines = [
    [...theirHeaders.map((name) => (headers.includes(name) ? `${name}_yours` : name)), ...headers],
    ...rows.map((row) => [
      ...(row.theirs ?? []),
      ...headers.map((name) => row[name] ?? source[name]),
    ]),
  ];
  const text = lines.map((line) => `${line.map(quoted).join(",")}\r\n`).join("");
  // Without the mark at the start, Excel misreads what is not ASCII.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  const download = `${title}.csv`.replace(/[^\w.-]+/g, "_");
  Object.assign(document.createElement("a"), { href, download }).click();
}

function share() {
  Object.assign($("address"), { value: addressToShare(), hidden: false }).select();
  const copied = () => $("share").replaceChildren("Link copied");
  navigator.clipboard?.writeText($("address").value).then(copied, () => {});
}

export function actions(data, title, rows, theirHeaders) {
  return (
    rows.length > 0 &&
    element(
      "p",
      {},
      button("download", "Download CSV", () => saveCsv(title, rows, data, theirHeaders)),
      button("share", "Link to this answer", share),
      element("input", {
        id: "address",
        readonly: "",
        hidden: "",
        "aria-label": "The address of this answer",
      }),
    )
  );
}
