// Two to five places, side by side on the same questions.
import { el, fill, form, unseen } from "../core/dom.js";
import { post } from "../core/service.js";
import { both, capital, dotted, topic } from "../core/words.js";
import { summary } from "../parts/card.js";
import { ROLES } from "../parts/grid.js";
import { kindOf, meaning, symbol, voices } from "../parts/marks.js";
import { smallPrint, warnings } from "../parts/notes.js";
import { bestQuote, quoted } from "../parts/quotes.js";
import { Task } from "../parts/task.js";
import { comparing, hasSearch, refinementsIn, searchIn, understand } from "../search/conversation.js";
import { backToResults } from "./back.js";
import { searchBefore } from "./routing.js";

function table({ questions, venues, winner, reading }, search) {
  const head = (result) =>
    el(
      result.venue.id === winner ? "th.winner" : "th",
      { scope: "col" },
      search.with({ venue: result.venue.id }).link(".title", result.venue.name),
      el("small", summary(result, reading.place)),
      result.venue.id === winner && el("span.badge.yes", venues.length > 2 ? "The best fit" : "The better fit"),
    );
  const row = (question, n) => {
    const cell = ({ venue, verdicts }) => {
      const verdict = verdicts[n];
      const sides = { yes: ["for"], no: ["against"], uncertain: ["for", "against"] }[verdict.answer];
      const best = (side) => bestQuote({ verdicts: [{ ...verdict, evidence: verdict.evidence.filter((quote) => quote.side === side) }], lacks: [] }, [question]);
      const quotes = sides.map(best).filter(Boolean).map((quote) => el("p", sides.length > 1 && el("small", `${capital(quote.side)}: `), quoted(venue, quote)));
      const answer = el("p.answer", symbol(kindOf(verdict)), el("b", meaning(verdict)), el("small", voices(verdict) && `${voices(verdict)} ${verdict.voices.support === 1 ? "says" : "say"} yes`));
      return el("td", el("small.whose", { "aria-hidden": true }, venue.name), answer, quotes);
    };
    const label = el("th", { scope: "row", title: question.text }, el("span", topic(question), " ", question.role !== "context" && el("small", ROLES[question.role])));
    return el("tr", label, venues.map(cell));
  };
  const made = el("table.versus", el("thead", el("tr", el("th", { scope: "col" }, unseen("Question")), venues.map(head))), el("tbody", questions.map(row)));
  made.style.setProperty("--places", venues.length);
  return el("div.scroll", { tabindex: 0, role: "group", "aria-label": "The places, question by question" }, made);
}

export function versusView(address, retitle) {
  const [task, back, body] = [new Task(), el("div"), el("div")];
  const venues = address.all("versus");
  const input = el("input", { name: "request", value: address.get("request"), maxlength: 2000, autocomplete: "off", placeholder: "A vegan, a first date, six of us…" });
  const ask = ({ request }) => address.anew({ request: request || null, versus: venues }).go();

  task.run("Weighing them up", async (job) => {
    const asked = hasSearch(address) && (await understand(address, job));
    const search = asked && asked.reading.asks ? searchBefore(address) : searchIn(address);
    fill(back, backToResults(search));
    const found = await post("versus", { ...(asked && comparing(asked)), venues }, job.signal);
    retitle(both(found.venues.map(({ venue }) => venue.name)));
    const differences = found.differences.length > 0 && el("ul.differences", found.differences.map((text) => el("li", text)));
    const upshot = el("section.panel", el("h2", found.conclusion || "What sets them apart"), differences);
    fill(body, warnings(found.warnings), upshot, table(found, search), el("div.foot", smallPrint(found.warnings)));
  });
  const asking = form(".inline.purpose", ask, el("label", "For", input), el("button", "Compare"));
  const said = refinementsIn(address).map(({ say }) => say);
  const refined = said.length > 0 && el("p.refined.soft", `Refined: ${dotted(said)}`);
  return {
    title: "Side by side",
    root: el("div.page", back, el("div.topline", el("h1", { tabindex: -1 }, "Side by side"), asking), refined, task.root, body),
    stop: () => task.stop(),
  };
}
