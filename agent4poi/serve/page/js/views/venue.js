// One venue: its listing and photos, why it was or was not recommended, questions, and its profile.
import { Address } from "../core/address.js";
import { el, fill, form, parted } from "../core/dom.js";
import { get, post, recommend } from "../core/service.js";
import { facts, hours, topic } from "../core/words.js";
import { isPlaced, PlaceMap } from "../parts/map.js";
import { mark } from "../parts/marks.js";
import { warnings } from "../parts/notes.js";
import { gallery } from "../parts/photos.js";
import { advice, adviceOf, finding } from "../parts/quotes.js";
import { Task } from "../parts/task.js";
import { tick } from "../parts/ticks.js";
import { hasSearch, understand } from "../search/conversation.js";
import { backToResults } from "./back.js";
import { profile } from "./profile.js";

const PHOTOS = 12;

function listing({ venue, hours: week, attributes }, map) {
  const pairs = Object.entries(attributes).map(([name, value]) => el("div", el("dt", name), el("dd", value)));
  const parts = [
    map?.root,
    week && el("section", el("h2", "Hours"), el("ul.hours", week.split("; ").map((line) => el("li", hours(line))))),
    pairs.length > 0 && el("section", el("h2", "The listing"), el("dl", pairs)),
    venue.sources.length > 0 && el("p.source", `Source: ${venue.sources.join("; ")}`),
  ];
  return parts.some(Boolean) && el("div.listing", parts);
}

function whyNot(venue, address, task) {
  const [heading, body] = [el("h2", "For your search"), el("div")];
  const root = el("section.panel.why", heading, task.root, body);
  task.run("Checking it against your search", async (job) => {
    const asked = await understand(address, job);
    root.hidden = Boolean(asked.reading.then.length || asked.reading.asks?.venues.length); // it has no ranking
    if (root.hidden) return;
    const answer = await recommend(asked.body, job.signal, () => job.alive());
    const { reason, explanation, verdicts } = await post("why-not", { venue: venue.id, answer }, job.signal);
    heading.textContent = reason === "recommended" ? "Why it was recommended" : "Why it was not recommended";
    const label = ({ question }) => topic(answer.questions.find(({ text }) => text === question) ?? { label: "", text: question });
    const marks = el("span.reasons", verdicts.map((verdict) => el("span", mark(verdict), label(verdict))));
    const findings = el("div.findings", verdicts.map((verdict) => finding(venue, verdict)));
    // Where verdicts follow, the sentences that list them would only say it twice.
    const words = verdicts.length ? explanation.replace(/\. (Fits|Fails|Unclear): .*/s, ".") : explanation;
    fill(body, el("p.lead", words), verdicts.length > 0 && el("details", el("summary", marks, el("span.show", "The evidence")), findings));
  });
  return root;
}

function questions(venue, side, task) {
  const [answers, input] = [el("div.answers"), el("input", { name: "ask", maxlength: 500, autocomplete: "off", placeholder: "Is it good for groups?" })];
  let shown = "";
  const submit = ({ ask }) => {
    const here = Address.now(side);
    input.value = "";
    if (ask) here.with({ ask: [...here.all("ask").filter((text) => text !== ask), ask] }).go();
  };
  const update = (address) => {
    const asked = address.all("ask").reverse();
    if (shown === (shown = asked.join("\n"))) return;
    task.run("Reading the reviews", async ({ signal, alive }) => {
      const verdicts = [];
      for (const text of asked) {
        verdicts.push(...(await post("ask", { venue: venue.id, questions: [text] }, signal)));
        alive();
      }
      signal.throwIfAborted();
      const answer = (verdict) => [finding(venue, verdict), adviceOf([verdict]).map((each) => advice(venue, each))];
      fill(answers, warnings([...new Set(verdicts.map(({ caution }) => caution).filter(Boolean))]), verdicts.map(answer));
    });
  };
  input.setAttribute("aria-label", `A question about ${venue.name}`);
  answers.setAttribute("aria-live", "polite");
  return { update, root: el("section.panel", el("h2", "Ask about it"), form(".inline", submit, input, el("button.strong", "Ask")), task.root, answers) };
}

export function venueView(address, retitle) {
  const tasks = { page: new Task(), why: new Task(), ask: new Task(), profile: new Task() };
  const [heading, head, body] = [el("h1", { tabindex: -1 }, "A place"), el("div.about"), el("div.venue")];
  let asking, map;

  tasks.page.run("Finding the place", async ({ signal }) => {
    const detail = await get("venue", { id: address.get("venue") }, signal);
    const { venue, photos } = detail;
    signal.throwIfAborted();
    retitle((heading.textContent = venue.name));
    fill(head, el("p.soft", parted(facts(venue, 4), venue.address)), tick(venue, address));
    map = isPlaced(venue) ? new PlaceMap() : null;
    map?.show([{ venue, sign: "●" }]);
    asking = questions(venue, address.side, tasks.ask);
    asking.update(Address.now(address.side));
    const main = el(
      "div.story",
      hasSearch(address) && whyNot(venue, address, tasks.why),
      asking.root,
      profile(venue, tasks.profile),
      photos.length > 0 && el("section", el("h2", "Photos"), gallery(venue, photos.slice(0, PHOTOS))),
    );
    fill(body, main, listing(detail, map));
  });
  return {
    root: el("div.page", backToResults(address), heading, head, tasks.page.root, body),
    update: (now) => asking?.update(now),
    stop() {
      Object.values(tasks).forEach((task) => task.stop());
      map?.remove();
    },
  };
}
