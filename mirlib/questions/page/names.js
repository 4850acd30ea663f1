// Find what was typed among the network's labels, as names/lookup.py does. Never guess.

import { Diseases } from "./diseases.js";
import { asMap, folded, Mirnas } from "./mirnas.js";

export const SIDES = ["mirna", "disease"];
export const OTHER = { mirna: "disease", disease: "mirna" };

// Each way to take a text as a miRNA and a disease, in either order.
export function* halves(text) {
  const parts = text.split(/[\s,]+/).filter(Boolean);
  const tidy = (own) =>
    own.join(" ").replace(/^(and|in|for|[+&-])( |$)| (and|in|for|[+&-])$/gi, "");
  for (let cut = 1; cut < parts.length; cut++) {
    const [one, other] = [tidy(parts.slice(0, cut)), tidy(parts.slice(cut))];
    yield { mirna: one, disease: other };
    yield { mirna: other, disease: one };
  }
}

export class Names {
  constructor(data) {
    const { mirna, disease } = data.spellings;
    this.data = data;
    this.mirnas = new Mirnas(mirna);
    this.diseases = new Diseases(disease);
    this.numbers = { mirna: asMap(mirna.numbers), disease: asMap(disease.numbers) };
    this.exactly = new Map(data.names.mirna.map((label, number) => [label, number]));
  }

  // A label's `number`; or a `status` and `why` there is none; or, for any other text, nothing.
  read(side, text) {
    return (side === "mirna" ? this.readMirna(text) : this.readDisease(text)) ?? {};
  }

  readDisease(text) {
    const meant = this.diseases.meanings(text);
    const own = this.numbers.disease.get(folded(text));
    if (own !== undefined) return { number: own };
    if (meant.length > 1)
      return { status: "ambiguous", why: `could mean ${meant.join("; ")}: choose one.` };
    return { number: this.numbers.disease.get(meant[0]) };
  }

  readMirna(text) {
    const { mirnas } = this;
    const name = mirnas.key(text);
    const ambiguous = (why, choices) => ({ status: "ambiguous", why, choices });
    const unrecognised = (why) => ({ status: "unrecognised", why });
    const members = mirnas.members.get(name);
    if (members) return ambiguous(`could mean ${members.join(", ")}: choose one.`, members);
    const parts = mirnas.split(text);
    const several = [...new Set(parts.map((part) => mirnas.key(part)))];
    if (several.length > 1)
      return ambiguous(`names ${several.join(", ")}: take one at a time.`, several);
    if (parts.length > 1) return this.readMirna(parts[0]);
    const number = this.exactly.get(text) ?? this.numbers.mirna.get(name);
    if (number !== undefined) return { name, number };
    if (mirnas.listed.has(name)) {
      return { name, status: "candidate", why: "has no link here. The command line can rank it." };
    }
    const { species, human } = mirnas.namesake(text) ?? {};
    if (species) {
      const advice = human
        ? `The human miRNA of that name is ${human}.`
        : "No human miRNA has that name.";
      return { ...unrecognised(`is a ${species} miRNA. ${advice}`), choices: human ? [human] : [] };
    }
    const kind = mirnas.otherKind(text);
    return kind && unrecognised(`is ${kind}`);
  }

  // The numbers that a text asks for: of a name, or of a miRNA and a disease.
  question(text) {
    for (const typed of [{ mirna: text }, { disease: text }, ...halves(text)]) {
      const asked = this.numbered(typed);
      if (asked) return asked;
    }
    return undefined;
  }

  numbered(typed) {
    const sides = SIDES.filter((side) => side in typed);
    const found = sides.map((side) => [side, this.read(side, typed[side]).number]);
    return found.every(([, number]) => number !== undefined)
      ? Object.fromEntries(found)
      : undefined;
  }

  labelled(asked) {
    const sides = SIDES.filter((side) => side in asked);
    return Object.fromEntries(sides.map((side) => [side, this.data.names[side][asked[side]]]));
  }

  title(asked) {
    return Object.values(this.labelled(asked)).join(" and ");
  }
}
