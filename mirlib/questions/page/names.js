// Look typed text up in the spellings that the library resolved (spellings.py).

export const SIDES = ["mirna", "disease"];
const MOST_SUGGESTIONS = 8;

function tokens(side, text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|['’]s\b/g, "");
  return plain.match(side === "mirna" ? /\d+|\p{L}+/gu : /[\p{L}\p{N}]+\+?/gu) ?? [];
}

// Whether one letter was added, dropped, changed or swapped with the next.
function oneSlipApart(a, b) {
  if (a.length < 4 || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rest = (skipA, skipB) => a.slice(at + skipA) === b.slice(at + skipB);
  return (
    rest(1, 1) ||
    rest(1, 0) ||
    rest(0, 1) ||
    (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2))
  );
}

export class Names {
  constructor(data) {
    const map = (object) => new Map(Object.entries(object));
    this.data = data;
    for (const side of SIDES) {
      const { words, keys } = data.spellings[side];
      const labels = new Map(data.names[side].map((name, number) => [name.toLowerCase(), number]));
      this[side] = { words: map(words), keys: map(keys), labels };
    }
    const entry = (side, number, term) => ({ side, number, term, words: this.words(side, term) });
    this.index = [
      ...SIDES.flatMap((side) => data.names[side].map((name, number) => entry(side, number, name))),
      ...Object.entries(data.spellings.disease.terms).flatMap(([term, numbers]) =>
        numbers.map((number) => entry("disease", number, term)),
      ),
    ];
    this.vocabulary = [
      ...new Set([...this.index.flatMap((e) => e.words), ...this.disease.words.keys()]),
    ];
  }

  words(side, text) {
    return tokens(side, text)
      .map((word) => this[side].words.get(word) ?? word)
      .filter(Boolean);
  }

  // A label's number, or [status, why], or undefined.
  resolve(side, text) {
    const words = this.words(side, text);
    const found = this[side].keys.get((side === "disease" ? words.sort() : words).join(" "));
    const label = this[side].labels.get(text.trim().toLowerCase());
    if (found !== undefined || label !== undefined)
      return Array.isArray(found) ? found : (label ?? found);
    const [, name, bracket] = text.match(/^(.+)\((.+)\)\s*$/) ?? [];
    if (name && [name, bracket].every((part) => this.resolve(side, part) !== undefined)) {
      const [outer, inner] = [this.resolve(side, name), this.resolve(side, bracket)];
      if (outer === inner || Array.isArray(inner)) return outer;
    }
    return undefined;
  }

  // What a text asks for: a name, or a miRNA and a disease in either order.
  question(text) {
    const number = (side, part) =>
      Number.isInteger(this.resolve(side, part)) ? this.resolve(side, part) : null;
    for (const side of SIDES)
      if (number(side, text) !== null) return { [side]: number(side, text) };
    const parts = text.split(/\s+/).filter((part) => part && !/^(and|in|for|[,+&-])$/i.test(part));
    for (let cut = 1; cut < parts.length; cut++) {
      const halves = [parts.slice(0, cut).join(" "), parts.slice(cut).join(" ")];
      for (const [one, other] of [halves, [...halves].reverse()]) {
        const [mirna, disease] = [number("mirna", one), number("disease", other)];
        if (mirna !== null && disease !== null) return { mirna, disease };
      }
    }
    return null;
  }

  // Names with a word that starts as each typed one does; with `slips`, or nearly is it.
  search(text, slips, sides = SIDES) {
    const spelt = (side, word) => this[side].words.get(word) ?? word;
    const options = (side, word) => {
      const near = this.vocabulary.filter(
        (known) =>
          (slips && oneSlipApart(word, known)) ||
          (this.disease.words.has(known) && word.length > 2 && known.startsWith(word)),
      );
      return side === "disease"
        ? [spelt(side, word), ...near.map((known) => spelt(side, known))]
        : [spelt(side, word)];
    };
    const typed = Object.fromEntries(
      sides.map((side) => [
        side,
        tokens(side, text)
          .filter((word) => spelt(side, word))
          .map((word) => [...new Set(options(side, word))].filter(Boolean)),
      ]),
    );
    const best = new Map();
    for (const entry of this.index) {
      const wanted = typed[entry.side];
      if (
        !wanted?.length ||
        !wanted.every((own) => own.some((start) => entry.words.some((w) => w.startsWith(start))))
      )
        continue;
      const name = this.data.names[entry.side][entry.number];
      const whole =
        entry.words.length === wanted.length &&
        wanted.every((own) => own.some((w) => entry.words.includes(w)));
      const merit =
        whole * 1e6 + this.data.links[entry.side][entry.number] + (entry.term === name) / 2;
      const label = entry.term === name ? name : `${name} (${entry.term})`;
      if (!(best.get(name)?.merit >= merit))
        best.set(name, { asked: { [entry.side]: entry.number }, label, merit });
    }
    return [...best.values()].sort((a, b) => b.merit - a.merit).slice(0, MOST_SUGGESTIONS);
  }

  // What to offer for a text, and whether those are only guesses at a slip.
  suggestions(text) {
    const asked = this.question(text);
    const [first, ...rest] = text.trim().split(/\s+/);
    const mirna = this.resolve("mirna", first);
    const offer = (slips) => {
      const found = this.search(text, slips);
      if (found.length || !Number.isInteger(mirna)) return found;
      return this.search(rest.join(" "), slips, ["disease"]).map((entry) => ({
        asked: { mirna, ...entry.asked },
        label: `${this.data.names.mirna[mirna]} and ${entry.label}`,
      }));
    };
    const found = offer(false);
    if (!asked) return found.length ? { found } : { found: offer(true), guessed: true };
    const others = found.filter((entry) => SIDES.some((side) => entry.asked[side] !== asked[side]));
    return {
      found: [{ asked, label: this.title(asked) }, ...others].slice(0, MOST_SUGGESTIONS),
      exact: true,
    };
  }

  title(asked) {
    return SIDES.filter((side) => side in asked)
      .map((side) => this.data.names[side][asked[side]])
      .join(" and ");
  }
}
