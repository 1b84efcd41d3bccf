// Makes a text input a combobox. `suggest(text, signal)` gives [{icon, label, hint, choose}].
import { el, fill, newId } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { get } from "../core/service.js";
import { capital, dotted, facts } from "../core/words.js";

const PAUSE = 120; // ms

export function completing(input, suggest) {
  const list = el("ul.options", { id: newId(), role: "listbox", "aria-label": "Suggestions", hidden: "" });
  const attributes = { role: "combobox", autocomplete: "off", "aria-autocomplete": "list", "aria-controls": list.id };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  let options = [];
  let active = -1;
  let pause, asking;

  function show(found) {
    options = found;
    const item = (option) =>
      el("li", { id: newId(), role: "option", onclick: () => choose(option) },
        icon(option.icon), el("span", option.label), " ", el("small", option.hint));
    fill(list, options.map(item));
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", !list.hidden);
    move(-1);
  }

  function move(to) {
    active = to;
    [...list.children].forEach((item, place) => item.setAttribute("aria-selected", place === active));
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function close() {
    clearTimeout(pause);
    asking?.abort();
    show([]);
  }

  function choose(option) {
    close();
    option.choose();
  }

  input.addEventListener("input", () => {
    clearTimeout(pause);
    asking?.abort();
    move(-1);
    const { signal } = (asking = new AbortController());
    const ask = async () => {
      const found = await suggest(input.value, signal).catch(() => []); // typing goes on without them
      if (!signal.aborted) show(found);
    };
    pause = setTimeout(ask, PAUSE);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && active < 0) return close();
    if (list.hidden || event.isComposing) return;
    if (step) move(((active + 1 + step + options.length + 1) % (options.length + 1)) - 1);
    else if (event.key === "Enter") choose(options[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  close();
  return list;
}

const isWorthAsking = (text) => text.length >= 2 && text.length <= 80;

export async function venueOptions(text, signal, choose) {
  const found = isWorthAsking(text) ? await get("names", { text }, signal) : [];
  const hint = (venue) => dotted(facts(venue, 1)[0], venue.address);
  return found.map((venue) => ({ icon: "venue", label: venue.name, hint: hint(venue), choose: () => choose(venue) }));
}

export async function placeOptions(text, signal, choose) {
  const found = isWorthAsking(text) ? await get("places", { text, limit: 8 }, signal) : [];
  const distinct = found.filter((place, n) => found.findIndex(({ name }) => name === place.name) === n);
  const option = (place) => ({ icon: "place", label: place.name, hint: capital(place.kind), choose: () => choose(place) });
  return distinct.slice(0, 5).map(option);
}
