// All that was found about one result.
import { button, el, parted } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { hours } from "../core/words.js";
import { advice, adviceOf, finding } from "../parts/quotes.js";

export function evidence({ venue, result }, address, leaveOut) {
  const { verdicts } = result;
  const weight = (verdict) => (result.lacks.includes(verdict.question) ? 0 : verdict.conflict ? 1 : 2);
  const ordered = verdicts.toSorted((a, b) => weight(a) - weight(b));
  return [
    el(
      "header",
      el("h2", venue.name),
      (venue.address || result.hours) && el("p.facts", parted(venue.address, hours(result.hours) ?? "Hours unknown")),
      el(
        "div.links",
        address.with({ venue: venue.id }).link(".button", { "data-key": "more" }, "More about this place", icon("onward")),
        button(".plain", leaveOut, { "data-key": "out" }, "Not this one"),
      ),
    ),
    adviceOf(verdicts).map((each) => advice(venue, each)),
    ordered.map((verdict) => finding(venue, verdict)),
    venue.sources.length > 0 && el("p.source", `Source: ${venue.sources.join("; ")}`),
  ];
}
