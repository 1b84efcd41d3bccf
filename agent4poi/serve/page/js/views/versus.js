// Two to five places, side by side on the same questions.
import { el, fill, form, unseen } from "../core/dom.js";
import { post } from "../core/service.js";
import { both, capital } from "../core/words.js";
import { summary, warnings } from "../parts/card.js";
import { ROLES } from "../parts/grid.js";
import { kindOf, meaning, symbol, voices } from "../parts/marks.js";
import { bestQuote, quoted } from "../parts/quotes.js";
import { Task } from "../parts/task.js";
import { hasSearch, occasion, searchIn, understand } from "../search/conversation.js";
import { backToResults } from "./back.js";

function table({ questions, venues, winner }, address) {
  const head = (result) =>
    el(
      result.venue.id === winner ? "th.winner" : "th",
      { scope: "col" },
      result.venue.id === winner && el("span.badge.yes", "The better fit"),
      searchIn(address).with({ venue: result.venue.id }).link(".title", result.venue.name),
      el("small", summary(result)),
    );
  const row = (question, n) => {
    const cell = ({ venue, verdicts }) => {
      const verdict = verdicts[n];
      const quote = bestQuote({ verdicts: [verdict], lacks: verdict.answer === "no" ? [verdict.question] : [] }, [question]);
      const answer = el("p.answer", symbol(kindOf(verdict)), el("b", meaning(verdict)), el("small", voices(verdict) && `${voices(verdict)} say yes`));
      return el("td", answer, quote && el("p", quoted(venue, quote)));
    };
    const label = el("th", { scope: "row", title: question.text }, el("span", capital(question.label || question.text), el("small", ROLES[question.role])));
    return el("tr", label, venues.map(cell));
  };
  const made = el("table.versus", el("thead", el("tr", el("th", { scope: "col" }, unseen("Question")), venues.map(head))), el("tbody", questions.map(row)));
  made.style.setProperty("--places", venues.length);
  return el("div.scroll", { tabindex: 0, role: "group", "aria-label": "The places, question by question" }, made);
}

export function versusView(address, retitle) {
  const [task, body] = [new Task(), el("div")];
  const venues = address.all("versus");
  const input = el("input", { name: "request", value: address.get("request"), maxlength: 2000, autocomplete: "off", placeholder: "A vegan, a first date, six of us…" });
  const ask = ({ request }) => address.anew({ request: request || null, versus: venues }).go();

  task.run("Weighing them up", async (job) => {
    const given = hasSearch(address) ? occasion(await understand(address, job), ["when", "company", "party"]) : {};
    const found = await post("versus", { ...given, venues }, job.signal);
    retitle(both(found.venues.map(({ venue }) => venue.name)));
    const differences = found.differences.length > 0 && el("ul.differences", found.differences.map((text) => el("li", text)));
    fill(body, warnings(found.warnings), el("section.panel", el("h2", found.conclusion || "What sets them apart"), differences), table(found, address));
  });
  const asking = form(".inline.purpose", ask, el("label", "For", input), el("button", "Compare"));
  return {
    title: "Side by side",
    root: el("div.page", backToResults(address), el("div.topline", el("h1", { tabindex: -1 }, "Side by side"), asking), task.root, body),
    stop: () => task.stop(),
  };
}
