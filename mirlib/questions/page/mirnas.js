// Which miRNAs a text means: names/mirnas.py, step for step, on its own patterns and tables.

export const whole = (pattern) => new RegExp(`^(?:${pattern})$`);
export const asMap = (object) => new Map(Object.entries(object));
export const folded = (text) => text.trim().toLowerCase().replace(/\s+/g, " ");
export const stem = (name) => name.replace(/(?<=\d)[a-z]+$/, "");

export class Mirnas {
  constructor(tables) {
    for (const form of ["name", "firstReleases", "cluster", "otherSpecies"])
      this[form] = whole(tables[form]);
    for (const map of ["former", "accessions", "members"]) this[map] = asMap(tables[map]);
    for (const set of ["hairpins", "listed"]) this[set] = new Set(tables[set]);
    this.decorations = new RegExp(tables.decorations, "g");
    this.tables = tables;
  }

  plain(text) {
    const lower = text
      .normalize("NFKC")
      .replace(/[‐‑‒–—―−]/g, "-")
      .trim()
      .toLowerCase();
    return lower.replace(this.decorations, "").replaceAll("-star", "*");
  }

  identify(typed) {
    let text = this.plain(typed);
    text = this.accessions.get(text.toUpperCase())?.toLowerCase() ?? text;
    if (this.former.has(text)) return this.former.get(text);
    const first = text.match(this.firstReleases);
    const parts = (first ? (first[1] ?? first[2]) : text).match(this.name)?.groups;
    if (!parts || parts.letters === "hg") return undefined;
    const name = `hsa-${parts.let ? "let" : "mir"}-${parts.number}${parts.letters ?? ""}`;
    for (const ending of [parts.copy, parts.arm?.slice(-2)]) {
      if (this.former.has(`${name}-${ending}`)) return this.former.get(`${name}-${ending}`);
    }
    if (parts.copy?.length > 1 && !this.hairpins.has(`${name}-${parts.copy}`)) return undefined;
    return this.former.get(name) ?? name;
  }

  key(text) {
    return this.identify(text) ?? folded(text);
  }

  isReal(name) {
    return this.listed.has(name) || this.members.has(name);
  }

  namesAnArm(text) {
    return /^mimat\d|[35]p\b|\*/.test(this.plain(text));
  }

  // The names that one with slashes, or a cluster's, stands for; else the text.
  split(text) {
    const [first, ...others] = text.split(/[/+]/).map((part) => part.trim());
    if (!others.length) return this.clusterMembers(text) ?? [text];
    const names = [first];
    for (const part of others)
      names.push(this.completed(this.plain(part).replace(/^-+/, ""), names.at(-1)));
    return names.every((name) => this.isReal(this.identify(name))) ? names : [text];
  }

  completed(part, before) {
    const parts = this.plain(before).match(this.name)?.groups;
    if (this.identify(part) || !parts) return part;
    const start = `${parts.let ? "let" : "miR"}-${parts.number}`;
    if (/^[35]p$/.test(part) || (parts.copy && /^\d$/.test(part)))
      return `${start}${parts.letters ?? ""}-${part}`;
    if (parts.let && /^7[a-z]/.test(part)) return `let-${part}`;
    if (/^\d\d/.test(part)) return `miR-${part}`;
    return /^[a-z]/.test(part) ? start + part : part;
  }

  clusterMembers(text) {
    const named =
      this.plain(text)
        .match(this.cluster)?.[1]
        .match(/\d+[a-z]*/g) ?? [];
    const numbers = named.filter((number, place) => !place || number.length > 1);
    if (numbers.length < 2 || this.identify(text)) return undefined;
    const has = (name, number) => [name, stem(name)].some((own) => own.endsWith(`-${number}`));
    const runs = Object.values(this.tables.clusters).filter((run) =>
      numbers.every((number) => run.some((name) => has(name, number))),
    );
    if (runs.length !== 1) return undefined;
    const [run] = runs;
    const isNamed = (name) => numbers.some((number) => has(name, number));
    return [...new Set(run.slice(run.findIndex(isNamed), run.findLastIndex(isNamed) + 1))];
  }

  // For a mouse or rat miRNA: its species, and any human miRNA of that name.
  namesake(text) {
    const parts = this.plain(text).match(this.otherSpecies)?.groups;
    const name = parts && this.identify(parts.name);
    if (!name) return undefined;
    const human = [name, name.replace(/a$/, "")].find((own) => this.isReal(own));
    return { species: this.tables.species[parts.prefix], human };
  }

  otherKind(text) {
    const kinds = Object.entries(this.tables.otherKinds);
    return kinds.find(([form]) => new RegExp(form).test(this.plain(text)))?.[1];
  }
}
