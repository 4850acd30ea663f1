// Opened from disk, a browser shows a notebook as raw JSON instead of saving it.
// So extension.py puts each beside itself as a script, which calls this.
function saveNotebook(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

document.addEventListener("click", (event) => {
  const notebook = event.target.closest('a[href*="_sources/"][href$=".ipynb"]');
  if (notebook) {
    event.preventDefault();
    document.head.append(Object.assign(document.createElement("script"), { src: `${notebook.href}.js` }));
  }
  // On a phone the contents are a drawer, which must not stay over the text.
  if (event.target.closest("a[href]")) event.target.closest("dialog")?.close();
});
