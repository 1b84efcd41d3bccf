// From an address to an answer. The address holds `recommend`'s arguments, and then each refinement.
import { post, recommend } from "../core/service.js";

const TEXTS = ["request", "when", "company", "user", "min_price", "max_price"];
const NUMBERS = ["radius", "party", "top"];
const LISTS = ["exclude", "category", "recent", "candidates", "questions"];
const FLAGS = ["include_closed", "include_misses", "new"];
const IN_THE_READING = ["when", "near", "radius", "company", "party", "min_price", "max_price"];
const SEARCH = [...TEXTS, ...NUMBERS, ...LISTS, ...FLAGS, "near", "reading", "refine"];
const COUNTING = /\b(first|second|third|fourth|fifth|last|top|bottom|middle|both)\b|(\bnumber|\bno\.?|#) ?\d|\d(st|nd|rd|th)\b/i;
const POINTING = /\b(that|this|it)\b/i;

export const searchIn = (address) => address.only(SEARCH);
export const hasSearch = (address) => `${searchIn(address)}` !== "";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text; // the service says what is wrong with it
  }
}

export function position(text) {
  const numbers = text.replaceAll("−", "-").match(/^\s*(-?[\d.]+)[\s,;]+(-?[\d.]+)\s*$/);
  return numbers && [Number(numbers[1]), Number(numbers[2])];
}

function argumentsIn(address) {
  const given = {};
  for (const name of SEARCH.filter((name) => name !== "refine" && address.get(name))) {
    const text = address.get(name);
    if (name === "near") given.near = position(text) ?? text;
    else given[name] = LISTS.includes(name) ? address.all(name) : TEXTS.includes(name) ? text : parsed(text);
  }
  return given;
}

/** An argument would overrule a corrected reading, so those that it holds are left out. */
const besideTheReading = (given) => Object.fromEntries(Object.entries(given).filter(([name]) => !IN_THE_READING.includes(name)));

/** Each is {say, about} for a follow-up, or {say, edit} for a corrected reading. */
export function refinementsIn(address) {
  return address.all("refine").map((text) => (typeof parsed(text)?.say === "string" ? parsed(text) : { say: text }));
}

export function withRefinements(address, refinements) {
  const written = refinements.map((each) => (each.about || each.edit ? JSON.stringify(each) : each.say));
  return searchIn(address).with({ refine: written, view: address.get("view") === "grid" ? "grid" : null });
}

/** "That one" and "cheaper" are about the open place, and stay so when an earlier step is undone. */
export function followUp(say, open, isFirst) {
  return { say, about: open && !COUNTING.test(say) && (POINTING.test(say) || !isFirst) ? open : undefined };
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** An edit is {set, drop, add}, each by the field's name, so that it holds whatever came before it. */
function edited(reading, { set = {}, drop = {}, add = {} }) {
  const after = { ...reading, ...set, changed: [] };
  const isKnown = Object.keys({ ...drop, ...add }).every((field) => Array.isArray(after[field]));
  if (!isKnown) throw new Error("A refinement in this address cannot be read.");
  for (const [field, gone] of Object.entries(drop)) {
    after[field] = after[field].filter((item) => !same(item.text ?? item, gone));
  }
  for (const [field, item] of Object.entries(add)) after[field] = [...after[field], item];
  return after;
}

/** As much of an answer as a follow-up needs, with the place that it is about in front. */
function earlier(answer, about) {
  const bare = ({ venue: { id, name } }) => ({ venue: { id, name }, score: 0, explanation: "", verdicts: [] });
  const shown = (answer.results.length ? answer.results : answer.near_misses).map(bare);
  const first = about ? [bare({ venue: { id: about, name: about } })] : [];
  const results = [...first, ...shown.filter(({ venue }) => venue.id !== about)];
  return { questions: [], results, reading: answer.reading, query: answer.query };
}

const asAnswer = ({ stops }, reading) => ({ results: stops.map(({ choice }) => choice), near_misses: [], reading, query: {} });

/** The arguments of the last call, its reading, and what each refinement changed. */
export async function understand(address, { signal, alive }) {
  const first = argumentsIn(address);
  let body = first;
  let reading = await post("read", body, signal);
  const changes = [];
  for (const { say, about, edit } of refinementsIn(address)) {
    alive();
    if (edit) {
      reading = edited(reading, edit);
      body = { ...besideTheReading(first), reading };
    } else {
      const before = reading.then.length
        ? asAnswer(await post("plan", planning({ body, reading, first }), signal), reading)
        : await recommend(body, signal, () => alive());
      body = { request: say, after: earlier(before, about) };
      reading = await post("read", body, signal);
    }
    changes.push(reading.changed);
  }
  return { body, reading, first, changes };
}

/** `versus` and `plan` take only some arguments. Those that they lack reach them in the reading. */
function narrowed({ body, reading, first }, names) {
  const given = Object.fromEntries(Object.entries(first).filter(([name]) => names.includes(name)));
  const isWhole = body === first && IN_THE_READING.every((name) => !(name in first) || name in given);
  return isWhole ? given : { ...besideTheReading(given), reading };
}

const OF_BOTH = ["request", "reading", "when", "company", "party"];
export const comparing = (asked) => narrowed(asked, OF_BOTH);
export const planning = (asked) => narrowed(asked, [...OF_BOTH, "near", "radius", "exclude", "user", "max_price"]);
