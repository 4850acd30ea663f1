// The page's state. The address's query holds it, since links within the page leave that
// alone; but a pasted list can be too long for an address, so the history holds the list.

let lastList = "";

export function state() {
  // A jump to a heading makes an entry with no state, and is still about the same list.
  let list = history.state?.list ?? lastList;
  let address = location.href;
  const shared = new URLSearchParams(location.hash.slice(1));
  if (["mirna", "disease", "list"].some((name) => shared.has(name))) {
    list = shared.get("list") ?? "";
    shared.delete("list");
    address = `?${shared}`;
  }
  history.replaceState({ list }, "", address);
  lastList = list;
  return { ...Object.fromEntries(new URLSearchParams(location.search)), list };
}

// Asking the same again adds no step for Back to undo.
export function setState({ list = "", ...query }, replace = false) {
  const address = `?${new URLSearchParams(query)}`;
  const same = address === (location.search || "?") && list === lastList;
  history[same || replace ? "replaceState" : "pushState"]({ list }, "", address);
}

// A list goes after the "#", which a browser does not send to the server.
export function addressToShare() {
  const { list, ...query } = state();
  const page = location.href.split("#")[0];
  return list ? `${page}#${new URLSearchParams({ ...query, list })}` : page;
}
