// The places that are ticked to be seen side by side. They outlast a search, but not the tab.
import { Address } from "../core/address.js";
import { button, el, fill } from "../core/dom.js";
import { both } from "../core/words.js";
import { searchIn } from "../search/conversation.js";

const MOST = 5;
const ticked = new Map(JSON.parse(sessionStorage.getItem("ticked") ?? "[]"));
let side = 0;

export const tray = el("aside.tray", { "aria-label": "Ticked places", hidden: "" });

function set(input) {
  input.checked = ticked.has(input.value);
  input.disabled = !input.checked && ticked.size >= MOST;
}

export function showTicks() {
  sessionStorage.setItem("ticked", JSON.stringify([...ticked]));
  document.querySelectorAll(".tick input").forEach(set);
  const here = Address.now(new URLSearchParams(location.search).has("beside") ? side : 0);
  const clear = () => {
    ticked.clear();
    showTicks();
  };
  tray.hidden = !ticked.size || here.has("versus");
  fill(
    tray,
    el("p", both(ticked.values())),
    ticked.size > 1
      ? searchIn(here).with({ versus: [...ticked.keys()] }).link(".button.strong", "See side by side")
      : el("span.soft", "Tick another"),
    button(".plain", clear, "Clear"),
  );
}

export function tick({ id, name }, address) {
  const onchange = () => {
    side = address.side;
    if (input.checked) ticked.set(id, name);
    else ticked.delete(id);
    showTicks();
  };
  const input = el("input", { type: "checkbox", value: id, "aria-label": `Compare ${name}`, "data-key": `tick ${id}`, onchange });
  set(input);
  return el("label.tick", input, el("span", "Compare"));
}
