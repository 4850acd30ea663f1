// What to offer for a text as it is typed, and what to say if it is no name.

import { tokens } from "./diseases.js";
import { halves, SIDES } from "./names.js";

const MOST_SUGGESTIONS = 8;

// "hsa-miR-21" and "MIRNA21" both give mir, 21.
function mirnaWords(text) {
  const plain = text
    .toLowerCase()
    .replace(/^h(sa|as)\W?/, "")
    .replace(/^mi(cro\W?)?rna/, "mir");
  return plain.match(/\d+|\p{L}+/gu) ?? [];
}

// Whether one letter was added, dropped, changed or swapped with the next.
function oneSlipApart(a, b) {
  if (a.length < 4 || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rest = (skipA, skipB) => a.slice(at + skipA) === b.slice(at + skipB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || swapped;
}

export class Suggestions {
  constructor(data, names) {
    Object.assign(this, { data, names });
    const { diseases, numbers } = names;
    const labels = data.names.disease.map((term, number) => ({
      number,
      term,
      words: diseases.words(term),
    }));
    // An id is read, but it is no use as a completion.
    const terms = data.spellings.disease.terms
      .filter((term) => !/\d{4}/.test(term))
      .flatMap((term) => {
        const words = diseases.words(term);
        const meant = diseases.keys.get(words.toSorted().join(" ")) ?? [];
        return meant
          .filter((name) => numbers.disease.has(name))
          .map((name) => ({ number: numbers.disease.get(name), term, words }));
      });
    this.index = {
      mirna: data.names.mirna.map((term, number) => ({ number, term, words: mirnaWords(term) })),
      disease: [...labels, ...terms],
    };
    this.vocabulary = [
      ...new Set([...this.index.disease.flatMap((entry) => entry.words), ...diseases.spelt.keys()]),
    ];
  }

  // For each typed word, the words that it may be the start of.
  readings(side, text, slips) {
    if (side === "mirna") return mirnaWords(text).map((word) => [word]);
    const { spelt } = this.names.diseases;
    const plain = (word) => spelt.get(word) ?? word;
    const near = (word) =>
      this.vocabulary.filter(
        (known) =>
          (slips && oneSlipApart(word, known)) ||
          (word.length > 2 && known.startsWith(word) && spelt.has(known)),
      );
    return tokens(text)
      .filter(plain)
      .map((word) => [...new Set([word, ...near(word)].map(plain))].filter(Boolean));
  }

  // Names with a word that starts as each typed one does; with `slips`, or nearly is it.
  search(side, text, slips) {
    const wanted = this.readings(side, text, slips);
    const best = new Map();
    for (const { number, term, words } of wanted.length ? this.index[side] : []) {
      if (!wanted.every((own) => own.some((start) => words.some((word) => word.startsWith(start)))))
        continue;
      const name = this.data.names[side][number];
      const complete =
        words.length === wanted.length &&
        wanted.every((own) => own.some((word) => words.includes(word)));
      const merit =
        (complete ? 1e6 : 0) + this.data.links[side][number] + (term === name ? 0.5 : 0);
      const label = term === name ? name : `${name} (${term})`;
      if (merit > (best.get(number)?.merit ?? -1))
        best.set(number, { asked: { [side]: number }, label, merit });
    }
    return [...best.values()].sort((a, b) => b.merit - a.merit);
  }

  entry(asked) {
    return { asked, label: this.names.title(asked) };
  }

  // For one name. It is `read` if it has a meaning, and `exact` if that is the first found.
  ofName(side, text) {
    const { number, why, choices } = this.names.read(side, text);
    const completions = this.search(side, text, false);
    if (number !== undefined) {
      const others = completions.filter(({ asked }) => asked[side] !== number);
      return { found: [this.entry({ [side]: number }), ...others], exact: true, read: true };
    }
    if (why) {
      const asked = choices?.map((name) => this.names.numbered({ [side]: name })).filter(Boolean);
      return {
        found: asked?.map((own) => this.entry(own)) ?? completions,
        help: `“${text}” ${why}`,
        read: true,
      };
    }
    if (completions.length || side === "mirna") return { found: completions };
    const found = this.search(side, text, true);
    if (!found.length) return { found };
    return {
      found,
      help: `Did you mean ${this.names.title(found[0].asked)}? Choose a name above.`,
    };
  }

  // Each name of a pair gets the help that it gets alone.
  *ofPairs(text) {
    for (const typed of halves(text)) {
      const { number, why } = this.names.read("mirna", typed.mirna);
      const hasDisease = this.names.numbered({ disease: typed.disease });
      if (number === undefined && !why && !(hasDisease && /^(hsa|mi|let)/i.test(typed.mirna)))
        continue;
      const [mirna, disease] = SIDES.map((side) => this.ofName(side, typed[side]));
      const options = (offer) => offer.found.slice(0, offer.exact ? 1 : MOST_SUGGESTIONS);
      const found = options(mirna).flatMap((one) =>
        options(disease).map((other) => ({
          asked: { ...one.asked, ...other.asked },
          label: `${one.label} and ${other.label}`,
        })),
      );
      const helpFor = (offer, name) => offer.help ?? (offer.found.length ? "" : this.unknown(name));
      yield {
        found,
        help:
          `${helpFor(mirna, typed.mirna)} ${helpFor(disease, typed.disease)}`.trim() || undefined,
      };
    }
  }

  unknown(text) {
    return (
      `This page cannot answer for “${text}”: ` +
      `it knows only the names in ${this.data.release}. ` +
      "The command mirlib predict ranks for any MeSH disease or human miRNA."
    );
  }

  offer(text) {
    if (!text) return { found: [] };
    const asked = this.names.question(text);
    if (asked && SIDES.every((side) => side in asked))
      return { found: [this.entry(asked)], exact: true };
    const alone = (asked ? Object.keys(asked) : SIDES).map((side) => this.ofName(side, text));
    const completions = alone.filter(({ help }) => !help).flatMap(({ found }) => found);
    const best =
      alone.find(({ read }) => read) ??
      (completions.length ? { found: completions.sort((a, b) => b.merit - a.merit) } : undefined);
    const others = best ? [best] : [...this.ofPairs(text), ...alone];
    const offer = others.find(({ found }) => found.length) ??
      others.find(({ help }) => help) ?? {
        // Without its first word, "long covid" is near to a name.
        found: this.search("disease", text.replace(/^\S+/, ""), false),
        help: this.unknown(text),
      };
    return { ...offer, found: offer.found.slice(0, MOST_SUGGESTIONS) };
  }
}
