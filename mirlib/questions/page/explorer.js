// The page: its controls, and the way from a question to the answer that is shown.

import { setState, state } from "./address.js";
import { Answers } from "./answers.js";
import { SearchBox, say } from "./box.js";
import { terms } from "./captions.js";
import { $, button, element } from "./elements.js";
import { Names, SIDES } from "./names.js";
import { Suggestions } from "./suggestions.js";
import { unpack } from "./unpacking.js";
import { Views } from "./views.js";

const box = new SearchBox(ask);
let names, views, shown;

$("explorer-app").replaceChildren(
  element("label", { for: "query" }, "A disease, a miRNA, or both"),
  box.input,
  box.list,
  element("p", { id: "message", role: "status" }),
  element(
    "details",
    { id: "paste" },
    element("summary", {}, "Or paste your list or table of miRNAs"),
    element(
      "label",
      { for: "list" },
      "With a disease above, each is looked up. Without one, you get the diseases that the " +
        "list points to. It stays in your browser. Close this for shortlists again.",
    ),
    element("textarea", { id: "list", rows: 4, spellcheck: "false", onkeydown: pressingInList }),
    button("run", "Look up the list", askAboutList),
  ),
  element("div", { id: "answer", onclick: followLink, onchange: changeOption }),
  element("p", { id: "release", class: "aside" }),
);

// Asking

function go(next) {
  setState(next);
  render();
}

// A list that is in view is part of any question that names no miRNA.
function ask(asked) {
  const list = $("paste").open && !("mirna" in asked) ? $("list").value : "";
  if (!list.trim() && !Object.keys(asked).length) return;
  go({ ...names.labelled(asked), list: list.trim() ? list : "" });
  $(list.trim() ? "answer" : "explorer-app").scrollIntoView();
}

function askAboutList() {
  const asked = box.text ? names?.question(box.text) : {};
  if (!names) say(box.trouble);
  else if (!$("list").value.trim()) say("Paste some miRNAs first.");
  else if (asked && "mirna" in asked) say("For a list, name only a disease, or clear that box.");
  else if (asked) {
    ask(asked);
    $("subject").focus({ preventScroll: true });
  } else {
    box.input.focus();
    box.typing();
    if (!box.offer.help) say("Choose one of these names.");
  }
}

function pressingInList(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) askAboutList();
}

function followLink(event) {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(Object.fromEntries(new URLSearchParams(link.search)));
  $("explorer-app").scrollIntoView();
}

// An answer's controls are named as the state that they set.
function changeOption({ target }) {
  if (!target.name) return;
  const { [target.name]: _, ...others } = state();
  const cleared = target.type === "checkbox" && !target.checked;
  go(cleared ? others : { ...others, [target.name]: target.value });
}

// Answering

function render() {
  const wanted = state();
  const asked = names.numbered(wanted);
  box.set(
    asked
      ? names.title(asked)
      : SIDES.map((side) => wanted[side])
          .join(" ")
          .trim(),
  );
  if (!asked) box.typing();
  $("paste").open = Boolean(wanted.list);
  if (wanted.list) $("list").value = wanted.list;

  const focused = document.activeElement;
  $("answer").replaceChildren(...(asked ? views.answer(asked, wanted).filter(Boolean) : []));
  if (!focused.isConnected)
    ($(focused.id) ?? $("subject") ?? box.input).focus({ preventScroll: true });
  shown = JSON.stringify(wanted);
}

// Loading

async function load() {
  const data = await unpack(window.MIRLIB_EXPLORER);
  names = new Names(data);
  views = new Views(data, names, new Answers(data, names));
  box.suggestions = new Suggestions(data, names);
  $("release").textContent = terms(data);
  // A jump to a heading leaves the answer as it is.
  window.addEventListener("popstate", () => shown === JSON.stringify(state()) || render());

  // `ask` comes from a search box on another page.
  const typed = state().ask ?? box.text;
  const asked = names.question(typed);
  if (state().ask) setState(asked ? names.labelled(asked) : {}, true);
  const [open, list] = [$("paste").open, $("list").value];
  render();
  // Keep what was typed or pasted while the data was loading.
  if (typed && !box.text) {
    box.set(typed);
    box.typing();
  }
  if (list) $("paste").open ||= open;
  $("explorer-app").dataset.ready = "";
}

window.addEventListener("DOMContentLoaded", () =>
  load().catch((error) => {
    console.warn(error);
    box.trouble =
      "The explorer's data could not be loaded, so it cannot answer. " +
      "Reload the page, or use the command line.";
    say(box.trouble);
  }),
);
