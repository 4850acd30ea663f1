// The search box, with the names that it offers and what it says of a text that is no name.

import { $, element } from "./elements.js";

const NO_OFFER = { found: [] };

export function say(text) {
  $("message").textContent = text;
}

export class SearchBox {
  suggestions = null;
  trouble = "The data is still loading…"; // said until there are suggestions
  offer = NO_OFFER;
  selected = -1;

  // `choose` is called with what was asked for.
  constructor(choose) {
    this.choose = choose;
    this.input = element("input", {
      id: "query",
      type: "text",
      role: "combobox",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-autocomplete": "list",
      "aria-expanded": "false",
      "aria-controls": "suggestions",
      placeholder: "gastric cancer, or miR-210 asthma",
      oninput: () => this.typing(),
      onkeydown: (event) => this.pressing(event),
    });
    this.list = element("ul", {
      id: "suggestions",
      role: "listbox",
      "aria-label": "Matching names",
      onmousedown: (event) => event.preventDefault(),
    });
    // Not on blur: what lies below would move between a press and its release.
    document.addEventListener(
      "click",
      (event) => {
        if (event.target !== this.input) this.show(NO_OFFER);
      },
      { capture: true },
    );
  }

  get text() {
    return this.input.value.trim();
  }

  set(text) {
    this.input.value = text;
    this.show(NO_OFFER);
    say("");
  }

  show(offer, selected = -1) {
    Object.assign(this, { offer, selected });
    const option = ({ asked, label }, place) =>
      element(
        "li",
        {
          id: `suggestion-${place}`,
          role: "option",
          "aria-selected": String(place === selected),
          onclick: () => this.choose(asked),
        },
        label,
      );
    this.list.replaceChildren(...offer.found.map(option));
    this.input.setAttribute("aria-expanded", offer.found.length > 0);
    this.input.setAttribute("aria-activedescendant", selected >= 0 ? `suggestion-${selected}` : "");
  }

  typing() {
    const offer = this.suggestions?.offer(this.text) ?? { ...NO_OFFER, help: this.trouble };
    // Enter takes what the text means, or its only completion; never a guess.
    const certain = offer.exact || (offer.found.length === 1 && !offer.help);
    this.show(offer, certain ? 0 : -1);
    say(offer.help ?? "");
  }

  pressing(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape" || event.key === "Tab") this.show(NO_OFFER);
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (!this.offer.found.length) this.typing();
    const { found, help } = this.offer;
    if (step) this.show(this.offer, Math.min(Math.max(this.selected + step, 0), found.length - 1));
    else if (this.selected >= 0) this.choose(found[this.selected].asked);
    else if (this.suggestions && !this.text) this.choose({});
    else say(help ?? "Choose one of these names.");
  }
}
