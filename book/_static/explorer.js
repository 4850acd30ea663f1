// The explorer page. data/explorer.py describes the data.
(() => {
  "use strict";
  const data = window.MIRLIB_EXPLORER;
  const $ = (id) => document.getElementById(id);
  const OTHER = { mirna: "disease", disease: "mirna" };
  const MOST_SUGGESTIONS = 8;
  const MIRNA_NOTES = {
    ok: "Its arms (-5p, -3p) and copies count as one miRNA.",
    "family name": "This is a family name: you may want one of its lettered members.",
    "not in miRBase": "This name is not in miRBase 22: it was withdrawn, or is a slip in the record.",
  };
  let suggestions = [];
  let highlighted = 0;
  let shown = null;

  // Searching

  function words(text) {
    return text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]|['’]s\b/g, "")
      .replace(/[ao]e/g, "e")
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean)
      .map((word) => (word.length > 4 ? word.replace(/s$/, "") : word));
  }

  const sameWords = new Map(Object.entries(data.sameWords));
  const diseaseWords = (text) => words(text).filter((word) => sameWords.get(word) !== "");
  const plainWord = (word) => sameWords.get(word) ?? word;
  const spellings = (word) => [word, ...[...sameWords.keys()].filter((other) => plainWord(other) === word)];
  const diseaseKey = (parts) => parts.map(plainWord).sort().join(" ");

  function mirnaSpelling(text) {
    return words(text)
      .join("-")
      .replace(/^(hsa|has)-?/, "")
      .replace(/^mir-?(?=let)/, "")
      .replace(/^(micro-?rna|mirna|mir)-?|^(?=\d)/, "mir-")
      .replace(/^let-?/, "let-");
  }

  // A former name may hold its copy or arm: mir-365-2 is not mir-365-1.
  const former = new Set(data.synonyms.mirna.flat().map(mirnaSpelling));
  function mirnaKey(text) {
    const whole = mirnaSpelling(text);
    const armless = whole.replace(/-?[35]p$/, "");
    const bare = armless.replace(/^(\w+-\d+)([a-z]+-?|-)\d$/, (_, name, tail) => name + tail.replace("-", ""));
    return [whole, armless].find((key) => former.has(key)) ?? bare;
  }

  const index = Object.keys(OTHER).flatMap((side) =>
    data.names[side].flatMap((name, number) =>
      [name, ...data.synonyms[side][number]].map((term) => {
        const own = side === "mirna" ? [mirnaKey(term)] : diseaseWords(term);
        return { side, number, name, term, key: diseaseKey(own), forms: own.map(plainWord).flatMap(spellings) };
      }),
    ),
  );

  function matches(text) {
    const typed = { disease: diseaseWords(text), mirna: [mirnaKey(text)] };
    if (!typed.disease.length) return [];
    const keys = { disease: diseaseKey(typed.disease), mirna: typed.mirna[0] };
    const found = new Map();
    for (const entry of index) {
      if (!typed[entry.side].every((part) => entry.forms.some((form) => form.startsWith(part)))) continue;
      const whole = entry.key === keys[entry.side];
      const merit = whole * 1e6 + data.links[entry.side][entry.number] + (entry.term === entry.name) / 2;
      const exact = whole && !data.ambiguous.includes(entry.term);
      if (!(found.get(entry.name)?.merit >= merit)) found.set(entry.name, { ...entry, merit, whole, exact });
    }
    return [...found.values()].sort((a, b) => b.merit - a.merit).slice(0, MOST_SUGGESTIONS);
  }

  // Of "gastric cancer (GC)" or "miR-221/222", offer what each part means.
  function search(text) {
    const found = matches(text);
    if (found.length) return found;
    const parts = text.split(/[()/]/).filter((part) => part.trim());
    const meant = parts.map((part) => matches(part).filter((entry) => entry.whole));
    const agreed = meant[0]?.filter(({ name }) => meant.every((own) => own.some((entry) => entry.name === name)));
    if (agreed?.length === 1) return [{ ...agreed[0], exact: true }];
    return meant.flat().map((entry) => ({ ...entry, exact: false }));
  }

  // Names are only ever set as text, never as HTML.
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function suggest(entries, selected = -1) {
    [suggestions, highlighted] = [entries, selected];
    $("suggestions").replaceChildren(
      ...entries.map((entry, place) => {
        const label = entry.term === entry.name ? entry.name : `${entry.name} (${entry.term})`;
        const item = element("li", { id: `suggestion-${place}`, onclick: () => choose(entry) }, label);
        item.setAttribute("role", "option");
        item.setAttribute("aria-selected", place === selected);
        return item;
      }),
    );
    $("query").setAttribute("aria-expanded", entries.length > 0);
    $("query").setAttribute("aria-activedescendant", selected >= 0 ? `suggestion-${selected}` : "");
  }

  function absent(name) {
    $("answer").hidden = true;
    const [, prefix, rest] = name.trim().match(/^(mmu|rno)\W?(.+)/i) ?? [];
    const human = rest && [rest, rest.replace(/(?<=\d)a/i, "")].map((text) => matches(text)[0]).find((e) => e?.exact);
    $("message").textContent = human
      ? `“${name}” is a ${/mmu/i.test(prefix) ? "mouse" : "rat"} miRNA. The human miRNA of that name is ${human.name}.`
      : `Nothing in the record to 2023 matches “${name}”. Check the spelling, or try fewer words. ` +
        "The command line can rank for any MeSH disease.";
  }

  function choose(entry) {
    $("query").value = entry.name;
    suggest([]);
    const ranking = document.querySelector("#explorer :checked").value;
    location.hash = new URLSearchParams({ [entry.side]: entry.name, ranking });
    render();
  }

  // Showing a list

  function candidates({ side, number, ranking }) {
    return data.lists[side][ranking][number].map(([other, score, gstrw, ncpmda, why], place) => {
      const at = { [side]: number, [OTHER[side]]: other };
      const [mirna, disease] = [data.names.mirna[at.mirna], data.names.disease[at.disease]];
      const broader = data.reasons[why].find(([kind]) => kind === "broader");
      const reasons = data.reasons[why]
        .filter((reason) => reason !== broader)
        .map(([kind, name]) => kind.replace("_", " ") + (name && ` (${name})`));
      const term = `${mirna.replace("hsa-", "")} AND (${disease})`;
      return {
        rank: place + 1,
        mirna,
        disease,
        score: (score / 100).toFixed(2),
        status: data.statuses[at.mirna],
        note: broader ? `known for a broader disease${broader[1] && `: ${broader[1]}`}` : "",
        reasons: reasons.join(", ") || "how much studied",
        gstrw_rank: gstrw,
        ncpmda_rank: ncpmda,
        pubmed: `https://pubmed.ncbi.nlm.nih.gov/?${new URLSearchParams({ term })}`,
      };
    });
  }

  function trackRecord({ side, number, ranking }) {
    const band = data.bands[side][number];
    const percent = (method, order, links) => {
      const rows = data.confirmed.filter(
        (row) => row.method === method && row.ranking === order && row.side === side && (!links || row.links === links),
      );
      const total = (column) => rows.reduce((sum, row) => sum + row[column], 0);
      return total("listed") ? `${((100 * total("confirmed")) / total("listed")).toFixed(0)}%` : null;
    };
    const kind = side === "mirna" ? "miRNAs" : "diseases";
    const alike = percent("Blend", ranking, band);
    return (
      `Track record: of the top 20s made this way from what was known in 2020, ${percent("Blend", ranking)} ` +
      `of the candidates had been reported by 2023 (counting links alone: ${percent("Popularity", "overall")}).` +
      (alike
        ? ` For ${kind} with ${band} known links, like this one, it was ${alike} ` +
          `(counting links alone: ${percent("Popularity", "overall", band)}).`
        : "")
    );
  }

  function tableRow(row, side) {
    const cell = (content, label) => {
      const made = element("td", {}, content);
      if (label) made.dataset.label = label;
      return made;
    };
    const reasons = cell(row.reasons);
    if (row.note) reasons.prepend(element("strong", { className: "note" }, row.note));
    const link = element("a", { href: row.pubmed, target: "_blank", rel: "noopener" }, "PubMed");
    link.setAttribute("aria-label", `PubMed: ${row.mirna} and ${row.disease}`);
    return element(
      "tr", {},
      cell(row.rank), cell(row[OTHER[side]]), reasons, cell(row.score, "Score"),
      cell(row.gstrw_rank, "GSTRW"), cell(row.ncpmda_rank, "NCPMDA"), cell(link),
    );
  }

  // The address holds the whole state, so it can be shared and gone back to.
  function render() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const side = Object.keys(OTHER).find((name) => asked.has(name));
    if (!side) return;
    const name = asked.get(side);
    const number = data.names[side].indexOf(name);
    if (number < 0) return absent(name);
    $("answer").hidden = false;
    const ranking = asked.get("ranking") === "specific" ? "specific" : "overall";
    shown = { side, number, name, ranking };
    const count = data.links[side][number];
    $("query").value = $("subject").textContent = name;
    $("message").textContent =
      `The record to 2023 has ${count} ${count === 1 ? "link" : "links"} for ${name}. ` +
      "Pairs that are known, themselves or for a subtype, are left out below." +
      (side === "mirna" ? ` ${MIRNA_NOTES[data.statuses[number]]}` : "");
    document.querySelector(`#explorer [value=${ranking}]`).checked = true;
    $("record").textContent = trackRecord(shown);
    $("share").href = location.href;
    $("candidates").tBodies[0].replaceChildren(...candidates(shown).map((row) => tableRow(row, side)));
  }

  function download() {
    const rows = candidates(shown);
    const quoted = (value) => {
      const formula = /^[=+\-@]/.test(value) && Number.isNaN(Number(value));
      return `"${formula ? "'" : ""}${String(value).replaceAll('"', '""')}"`;
    };
    const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((line) => line.map(quoted).join(","));
    const href = URL.createObjectURL(new Blob([lines.join("\r\n") + "\r\n"], { type: "text/csv" }));
    element("a", { href, download: `${shown.name}-${shown.ranking}.csv`.replace(/[^\w.-]+/g, "_") }).click();
  }

  $("query").addEventListener("input", ({ target }) => {
    const found = search(target.value);
    suggest(found, found[0]?.exact ? 0 : -1); // Enter never picks a mere guess
    $("message").textContent = "";
    if (target.value.trim() && !suggestions.length) absent(target.value);
  });
  $("query").addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!suggestions.length) return;
    if (step) suggest(suggestions, Math.min(Math.max(highlighted + step, 0), suggestions.length - 1));
    else if (event.key === "Enter" && highlighted < 0) $("message").textContent = "Choose one of these names.";
    else if (event.key === "Enter") choose(suggestions[highlighted]);
    else if (event.key === "Escape") suggest([]);
    else return;
    event.preventDefault();
  });
  document.querySelector("#explorer fieldset").addEventListener("change", () => choose(shown));
  $("download").addEventListener("click", download);
  window.addEventListener("hashchange", render);
  render();
})();
