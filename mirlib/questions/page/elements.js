// The parts that views are made of. Names are only ever set as text, never as HTML.

const DRAWN = ["svg", "path", "text", "title", "circle"];

export const $ = (id) => document.getElementById(id);
export const count = (number) => number.toLocaleString("en");
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const isShown = (content) => Boolean(content) || content === 0;

export function element(tag, attributes, ...children) {
  const made = DRAWN.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value !== false) made.setAttribute(name, value);
  }
  made.append(...children.filter(isShown));
  return made;
}

// Small print, made of those sentences that apply.
export function aside(...sentences) {
  const text = sentences.filter(Boolean).join(" ");
  return text && element("p", { class: "aside" }, text);
}

export const button = (id, text, onclick) =>
  element("button", { id, type: "button", onclick }, text);

export function choice(text, attributes) {
  return element("label", { class: "choice" }, element("input", attributes), ` ${text}`);
}

// Each column is a heading, a cell's content, and the cell's class. Empty ones are left out.
export function table(id, rows, columns) {
  const used = columns.filter(([, content]) => rows.some((row) => isShown(content(row))));
  const headings = used.map(([heading]) => element("th", { scope: "col" }, heading));
  const cells = (row) =>
    used.map(([heading, content, kind = "fact"]) =>
      element("td", { class: kind, "data-label": heading }, content(row)),
    );
  return element(
    "table",
    { id },
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...cells(row)))),
  );
}

export const heading = (title) =>
  element("p", { id: "subject", role: "heading", "aria-level": 2, tabindex: -1 }, title);
export const finding = (text) => text && element("p", { class: "finding" }, text);
