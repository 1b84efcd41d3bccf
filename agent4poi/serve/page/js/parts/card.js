// One recommendation: why it fits, how many say so, and its best quote.
import { el, parted } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { both, distance, facts, hours, topic } from "../core/words.js";
import { kindOf, mark, voices } from "./marks.js";
import { adviceOf, bestQuote, quoted } from "./quotes.js";

export function summary({ venue, distance_km: km, hours: open }, place) {
  const isTelling = km !== null && !place?.on; // all of a street is on it, however far from its middle
  return parted(facts(venue), isTelling && `${distance(km)} ${place?.name ? `from ${place.name}` : "away"}`, hours(open));
}

function reasons({ verdicts }, questions) {
  const reason = (verdict, column) => {
    const { text, role } = questions[column];
    const words = el("span.label", { title: text }, topic(questions[column]));
    return el(`li.${role}`, { "data-kind": kindOf(verdict) }, mark(verdict), words, " ", el("small", voices(verdict)));
  };
  return el("ul.reasons", verdicts.map(reason));
}

/** The lines that only some cards have. All above them has a height that no verdict changes. */
export function remarks({ result, isMiss }, questions) {
  const labels = (texts) => both(texts.map((text) => questions.find((q) => q.text === text)?.label || text));
  const lack = result.lacks.length ? `Lacks: ${labels(result.lacks)}` : "Listed as another kind of place";
  const isJudged = result.verdicts.every(({ judged }) => judged);
  return el(
    "div.remarks",
    isMiss && el("p.no", icon("no"), lack),
    !isMiss && isJudged && result.unsure.length > 0 && el("p.unsure", icon("unsure"), `Not confirmed: ${labels(result.unsure)}`),
    adviceOf(result.verdicts).map(([text]) => el("p.advice", icon("advice"), text)),
  );
}

/** `title` is the venue's name, as a button or a link. */
export function card(entry, questions, title, { corner, notes = remarks(entry, questions) } = {}) {
  const { venue, result, sign, isMiss, isGone, place } = entry;
  const quote = bestQuote(result, questions);
  const isJudged = result.verdicts.every(({ judged }) => judged);
  const said = quote?.modality === "metadata" ? el("span.soft", `From the listing. ${quote.text}`) : quote && quoted(venue, quote);
  const wordless = isGone ? "It has dropped out of this list." : isJudged ? "Nothing that was read speaks of this." : "";
  return el(
    isGone ? "article.card.gone" : "article.card",
    { "data-id": venue.id },
    el("header", el(isMiss ? "span.rank.miss" : "span.rank", sign), el("h3", title), corner),
    el("p.facts", summary(result, place)),
    reasons(result, questions),
    el("p.best", quote && !isGone ? said : el("span.soft", wordless)),
    notes,
  );
}
