// A request: how it was read, its refinements, and its results or its plan.
import { Address } from "../core/address.js";
import { el, fill, form } from "../core/dom.js";
import { post, recommend } from "../core/service.js";
import { count } from "../core/words.js";
import { Task } from "../parts/task.js";
import { chips } from "../search/chips.js";
import { followUp, planning, refinementsIn, understand, withRefinements } from "../search/conversation.js";
import { Results } from "../search/results.js";
import { trail } from "../search/trail.js";
import { Itinerary } from "./plan.js";
import { route } from "./routing.js";

function counted({ results, near_misses: misses, partial }) {
  const found = results.length ? count(results.length, "place") : "No place fits";
  return [found, misses.length > 0 && count(misses.length, "near miss", "near misses"), partial && "cut short"].filter(Boolean).join(", ");
}

export function searchView(address) {
  const refinements = refinementsIn(address);
  const turnTo = (steps) => withRefinements(Address.now(address.side), steps).go();
  const refine = (step) => turnTo([...refinements, step]);
  const task = new Task();
  const results = new Results(address, refine, task.root);
  const [understood, steps, body] = [el("div.understood"), el("div"), el("div", results.root)];
  let itinerary;

  const follow = ({ say }) => say && refine(followUp(say, results.open?.venue.id, results.open === results.entries[0]));
  const input = el("input", { name: "say", maxlength: 2000, autocomplete: "off", "aria-label": "Refine", placeholder: "Refine: cheaper, not that one…" });
  const refining = form(".refining", follow, input, el("button", "Refine"));
  const showSteps = (changes) => fill(steps, trail(refinements, changes, (n) => turnTo(refinements.toSpliced(n, 1))));

  async function plan(asked, { signal }) {
    const given = planning(asked);
    const made = await post("plan", given, signal);
    signal.throwIfAborted();
    itinerary = new Itinerary(made, given, address, refine, task.root);
    fill(body, itinerary.root);
    return itinerary.summary;
  }

  async function work(job) {
    const { signal, alive } = job;
    results.clear();
    const asked = await understand(address, job);
    signal.throwIfAborted();
    if (asked.reading.asks?.venues.length) {
      const choices = await route(asked.reading.asks, address, signal);
      return void fill(root, heading, choices);
    }
    const read = await chips(asked.reading, refine);
    signal.throwIfAborted();
    fill(understood, read);
    showSteps(asked.changes);
    if (asked.reading.then.length) return plan(asked, job);
    const answer = await recommend(asked.body, signal, ({ kind, message, answer }) => {
      alive(results.answer || kind === "ranking" ? "the order may still change" : message.toLowerCase());
      if (answer) results.show(answer, false);
    });
    signal.throwIfAborted();
    results.show(answer, true);
    return counted(answer);
  }

  const title = address.get("request") ?? "Places";
  const heading = el("h1.unseen", { tabindex: -1 }, title);
  const root = el("div", heading, el("div.reading", understood, refining), steps, body);
  showSteps([]);
  task.run("Reading the evidence", work, () => results.clear("none"));
  return {
    title,
    root,
    update: (now) => results.update(now),
    stop: () => [task, results, itinerary].forEach((part) => part?.stop()),
  };
}
