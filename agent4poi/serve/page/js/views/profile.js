// What a place is known for, good for and not, what people dispute, and advice.
import { el, fill } from "../core/dom.js";
import { post } from "../core/service.js";
import { capital, count, topic } from "../core/words.js";
import { smallPrint, warnings } from "../parts/notes.js";
import { advice, finding, quotation } from "../parts/quotes.js";

export function profile(venue, task) {
  const body = el("div.profile");
  const group = (title, items) => items.length > 0 && el("section", el("h2", title), el("div.findings", items));
  task.run("Reading what people wrote", async ({ signal }) => {
    const found = await post("profile", { venue: venue.id }, signal);
    const lines = (verdicts, most, kind) =>
      verdicts.map((verdict) => finding(venue, verdict, { most, kind, title: topic({ label: found.labels[verdict.question] ?? "", text: verdict.question }) }));
    const known = ({ text, voices, quote }) =>
      el("section.finding.known", el("h3", capital(text)), el("p.tally", `Named by ${count(voices.support, "person", "people")}`), quotation(venue, quote));
    fill(
      body,
      warnings(found.warnings),
      group("Known for", found.known_for.map(known)),
      group("Good for", lines(found.good_for, 2)),
      group("Not for", lines(found.not_for, 2)),
      group("People disagree", lines(found.disputed, 3, "divided")),
      group("Advice", found.advice.map((text) => advice(venue, [text, found.advice_evidence[text] ?? []]))),
      smallPrint(found.warnings),
    );
    return found.authors ? `From what ${count(found.authors, "person", "people")} wrote` : "";
  });
  return el("div", task.root, body);
}
