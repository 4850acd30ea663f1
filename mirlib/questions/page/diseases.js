// Which diseases a text means: names/diseases.py, on the spellings of one network's names.

import { asMap, whole } from "./mirnas.js";

export function tokens(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|['’]s\b/g, "");
  return plain.match(/[\p{L}\p{N}]+\+?/gu) ?? [];
}

export class Diseases {
  constructor({ words, keys, brackets }) {
    Object.assign(this, { spelt: asMap(words), keys: asMap(keys), brackets: whole(brackets) });
  }

  words(text) {
    return tokens(text)
      .map((word) => this.spelt.get(word) ?? word)
      .filter(Boolean);
  }

  // None, one, or a few to choose from.
  meanings(typed) {
    const text = typed.trim().replace(/ \(\d\)$|^MESH:/i, "");
    const found = this.keys.get(this.words(text).sort().join(" "));
    const [, name, bracket] = text.match(this.brackets) ?? [];
    if (found || !name) return found ?? [];
    const [outer, inner] = [this.meanings(name), this.meanings(bracket)];
    const agreed = outer.filter((disease) => inner.includes(disease));
    if (agreed.length) return agreed;
    const letters = (bracket.match(/[\p{L}\p{N}]/gu) ?? []).join(".*");
    const initials = !bracket.includes(" ") && new RegExp(`^${letters}`, "i").test(name);
    return initials && inner.length !== 1 ? outer : [];
  }
}
