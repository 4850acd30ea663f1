// Ranks the passages that passages.py lists, and shows the best one of each page.
const stemmer = new window.Stemmer(); // Sphinx's, like the stop words
const query = new URLSearchParams(location.search).get("q") ?? "";
const EXCERPT = 220; // characters
const TYPICAL_WORDS = 80; // in a passage

/** The stems of a text's words. */
function stems(text) {
  const joined = text.toLowerCase().replace(/\b(\w)-/g, "$1"); // k-fold is kfold
  const words = joined.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !window.stopwords.includes(word))
    .map((word) => stemmer.stemWord(word));
}

/** "leak" also finds "leakage", but a short word only itself. */
function matches(stem, term) {
  return term.length > 3 ? stem.startsWith(term) : stem === term;
}

function count(words, term) {
  return words.filter((stem) => matches(stem, term)).length;
}

/** Above 0 if every term is in the passage or its titles. */
function relevance(passage, terms) {
  const [page, heading, text] = [passage.page, passage.heading, passage.text].map(stems);
  let score = 0;
  for (const term of terms) {
    const mentions = count(text, term);
    if (!mentions && !count(heading, term) && !count(page, term)) return 0;
    score += mentions / (mentions + 0.5 + text.length / TYPICAL_WORDS);
    if (count(heading, term)) score += 1 + terms.length / Math.max(heading.length, terms.length);
    if (count(page, term)) score += 1;
  }
  const phrase = terms.join(" ");
  const together = [heading, text].some((words) => words.join(" ").includes(phrase));
  const isItsName = passage.heading.toLowerCase() === query.trim().toLowerCase();
  return (score / terms.length + (together ? 1 : 0) + (isItsName ? 2 : 0)) * passage.weight;
}

function bestOfEachPage(terms) {
  const pages = new Map();
  for (const passage of window.passages) {
    const score = relevance(passage, terms);
    if (!score) continue;
    const page = pages.get(passage.page) ?? { score: 0, passages: 0 };
    if (score > page.score) Object.assign(page, { score, passage });
    page.passages += 1;
    pages.set(passage.page, page);
  }
  // Of two equal passages, prefer the one whose page keeps returning to the subject.
  const total = (page) => page.score + 0.1 * Math.log(page.passages);
  return [...pages.values()].sort((a, b) => total(b) - total(a)).map((page) => page.passage);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The text from the sentence with most of the terms on, with the matches marked. */
function excerpt(text, terms) {
  const termsIn = (words) => terms.filter((term) => count(stems(words), term)).length;
  const sentences = text.split(/(?<=[.?·]) /);
  const counts = sentences.map(termsIn);
  const rest = sentences.slice(counts.indexOf(Math.max(...counts))).join(" ");
  const shown = rest.length > EXCERPT ? rest.slice(0, EXCERPT).replace(/\S*$/, "…") : rest;
  const pieces = shown.split(/([\p{L}\p{N}]+)/u);
  const marked = pieces.map((piece) => (termsIn(piece) ? element("mark", {}, piece) : piece));
  return element("p", { className: "context" }, ...marked);
}

document.querySelector(".bd-search-container input").value = query;
if (query.trim()) {
  const terms = stems(query);
  const found = terms.length ? bestOfEachPage(terms) : [];
  for (const { href, page, heading, text } of found) {
    const link = element("a", { href }, heading === page ? page : `${page} › ${heading}`);
    document.querySelector("ul.search").append(element("li", {}, link, excerpt(text, terms)));
  }
  document.querySelector(".search-summary").textContent = found.length
    ? `Pages found: ${found.length}`
    : "Nothing was found. To look up a miRNA or a disease, use the explorer.";
}
