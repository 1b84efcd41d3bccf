// The reading as chips. Each can be corrected or removed.
import { button, el, unseen } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { hasMap, nameOf } from "../core/town.js";
import { capital, count, distance, dotted, duration, either } from "../core/words.js";
import { COMPANY, editors, PER } from "./editors.js";

const LEFT_OUT = 12; // chips

function needText({ text, role, wanted, allergy }) {
  return allergy ? `${text} allergy` : `${role === "must" ? "" : "ideally "}${wanted ? "" : "not "}${text}`;
}

function placeText({ name, on, radius_km: km }) {
  if (on) return `on ${name}`;
  return km ? `within ${distance(km)} of ${name || "this spot"}` : `near ${name || "this spot"}`;
}

function budgetText({ low, high, per, min_band: least, max_band: most, currency }) {
  const span = (from, to) => (from && to ? (from === to ? to : `${from} to ${to}`) : to ? `up to ${to}` : from && `from ${from}`);
  const sums = span(...[low, high].map((sum) => sum !== null && `${currency}${sum.toLocaleString("en")}`));
  return dotted(sums && `${sums} ${PER[per] ?? ""}`.trim(), span(...[least, most].map((band) => "$".repeat(band ?? 0))));
}

const whoText = ({ company, party }) => dotted(COMPANY[company]?.toLowerCase(), party && count(party, "person", "people"));
const stopText = ({ kinds, needs }) => [either(kinds), ...needs.map(needText)].filter(Boolean).join(", ") || "another stop";

export const wording = { need: needText, place: placeText, budget: budgetText, who: whoText };

/** Each is {text, removal, editor, value, tone}. */
async function partsOf(reading) {
  const { kinds, needs, place, budget, when, stay_minutes: stay, company, party, like } = reading;
  const unset = (...fields) => ({ set: Object.fromEntries(fields.map((field) => [field, null])) });
  const left = async (id) => ({ text: `not ${await nameOf(id)}`, removal: { drop: { exclude: id } } });
  const tone = (need) => (need.allergy ? "allergy" : need.role === "must" ? "need" : "wish");
  return [
    kinds.length > 0 && { text: either(kinds), tone: "need", removal: { set: { kinds: [] } }, editor: "kinds", value: kinds },
    needs.map((need) => ({ text: needText(need), tone: tone(need), removal: { drop: { needs: need.text } }, editor: "need", value: need })),
    reading.then.map((stop, n) => ({ text: `then ${stopText(stop)}`, tone: "need", removal: { set: { then: reading.then.toSpliced(n, 1) } } })),
    like && { text: `like ${await nameOf(like)}`, removal: unset("like") },
    place && { text: placeText(place), removal: unset("place"), editor: "place", value: place },
    reading.avoid_places.map((name) => ({ text: `away from ${name}`, removal: { drop: { avoid_places: name } } })),
    when && { text: when, removal: unset("when"), editor: "when", value: when },
    stay && { text: `for ${duration(stay)}`, removal: unset("stay_minutes"), editor: "stay", value: stay },
    (company || party) && { text: whoText(reading), removal: unset("company", "party"), editor: "who", value: { company, party } },
    budget && { text: budgetText(budget), removal: unset("budget"), editor: "budget", value: budget },
    await Promise.all(reading.exclude.slice(-LEFT_OUT).map(left)),
  ].flat().filter(Boolean);
}

/** `refine({say, edit})` hears of each correction. */
export async function chips(reading, refine) {
  const parts = await partsOf(reading);
  const chip = ({ text, tone = "limit", removal, editor, value }) =>
    el(
      `li.chip.${tone}`,
      editor
        ? button(".text", () => editors[editor](value, refine, wording), { title: "Change this" }, unseen("Change "), capital(text))
        : el("span.text", capital(text)),
      button(".remove", () => refine({ say: `Removed ${text}`, edit: removal }), { "aria-label": `Remove ${text}` }, icon("no")),
    );
  const offers = Object.entries({ place: hasMap() && "Where", when: "When", who: "Who", budget: "Budget" })
    .filter(([editor, label]) => label && !parts.some((part) => part.editor === editor))
    .map(([editor, label]) => el("li", button(".offer", () => editors[editor](null, refine, wording), icon("add"), unseen("Add "), label)));
  const corrected = Object.entries(reading.corrected).map(([typed, meant]) => el("li.aside", `Read “${typed}” as “${meant}”`));
  const unused = reading.unused.map((text) => el("li.chip.unused", el("span.text", "Not used: ", el("s", text))));
  return el("ul.chips", { "aria-label": "How it was understood" }, parts.map(chip), unused, offers, corrected);
}
