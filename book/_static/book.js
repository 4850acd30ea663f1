// Opened from disk, a browser shows a notebook as raw JSON instead of saving it.
// So extension.py puts each beside itself as a script, which calls this.
window.saveNotebook = (name, text) => {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
};

document.addEventListener("click", (event) => {
  const notebook = event.target.closest('a[href*="_sources/"][href$=".ipynb"]');
  if (notebook) {
    event.preventDefault();
    document.head.append(
      Object.assign(document.createElement("script"), { src: `${notebook.href}.js` }),
    );
  }
  // On a phone the contents are a drawer, which must not stay over the text.
  if (event.target.closest("a[href]")) event.target.closest("dialog")?.close();
});

/** A name may break after _ or a call's (, but not at a hyphen or a minus sign. */
function setBreaks(cell) {
  if (cell.children.length) return;
  const pieces = cell.textContent.split(/(\s+|(?<=_|\w\())/).filter(Boolean);
  cell.replaceChildren();
  for (const piece of pieces) {
    const isShortName = piece.includes("-") && piece.length < 20;
    const kept = Object.assign(document.createElement("span"), { className: "unbroken" });
    kept.append(piece);
    cell.append(isShortName ? kept : piece);
    if (/[_(]$/.test(piece)) cell.append(document.createElement("wbr"));
  }
}

/** Say that a table is wider than its box, and fade the edge that cuts its figures. */
function watchWidth(box) {
  const hint = Object.assign(document.createElement("p"), { className: "scroll-hint" });
  hint.append("The table scrolls sideways →");
  box.before(hint);
  const update = () => {
    const beyond = box.scrollWidth - box.clientWidth;
    hint.hidden = beyond <= 1;
    box.classList.toggle("cut-off", beyond - box.scrollLeft > 1);
  };
  box.addEventListener("scroll", update);
  new ResizeObserver(update).observe(box);
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("table.dataframe :is(th, td)").forEach(setBreaks);
  document
    .querySelectorAll(".output.text_html:has(table), .pst-scrollable-table-container")
    .forEach(watchWidth);
});
