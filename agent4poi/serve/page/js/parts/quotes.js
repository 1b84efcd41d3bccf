// Quotes, and the verdicts and advice that rest on them.
import { pageLink } from "../core/address.js";
import { el } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { capital, day, dotted } from "../core/words.js";
import { kindOf, MEANINGS, symbol } from "./marks.js";
import { illustrate } from "./photos.js";

export const KINDS = { photo: "Photo", review: "Review", description: "Description", metadata: "Listing" };
const OPEN_QUESTION = /^(what|when|where|how|which|until|till)\b/i;
const SIDES = { for: "For", against: "Against" };

/** The words alone. They open the text that they are from. */
export function quoted(venue, { modality, text }) {
  if (modality === "metadata") return el("span.listed", text);
  const attributes = { title: "Read it in full", "data-key": `${venue.id} ${text}` };
  return pageLink(".quoted", { of: venue.id, quote: text }, attributes, text);
}

export function quotation(venue, quote, sided = false) {
  const { modality, date, source, step, side } = quote;
  const about = dotted(KINDS[modality], date && day(date), !venue.sources.includes(source) && source, step && `${step} step`);
  const isBare = !sided && about === KINDS.review; // which the quotation marks say already
  const caption = !isBare && el("figcaption", sided && el("b", `${SIDES[side]} · `), about);
  const figure = el("figure.quote", { "data-side": sided && side }, el("blockquote", quoted(venue, quote)), caption);
  if (modality === "photo") illustrate(figure, venue, quote.text);
  return figure;
}

export function finding(venue, verdict, { title = capital(verdict.question), most = Infinity, kind = kindOf(verdict) } = {}) {
  const quotes = verdict.evidence.slice(0, most);
  const isFact = kind === "yes" && OPEN_QUESTION.test(verdict.question); // "yes" is no answer to "when?"
  const isSided = verdict.answer === "uncertain" || new Set(quotes.map(({ side }) => side)).size > 1;
  return el(
    "section.finding",
    { tabindex: -1, "data-question": verdict.question },
    el("h3", symbol(kind), el("span", title)),
    !isFact && el("p.tally", el(`b.${kind}`, MEANINGS[kind]), !verdict.conflict && verdict.tally && ` · ${verdict.tally}`),
    verdict.conflict && el("p.conflict.divided", verdict.conflict.replace(/^Opinion is divided: /, "")),
    quotes.map((quote) => quotation(venue, quote, isSided)),
  );
}

export function adviceOf(verdicts) {
  return [...new Map(verdicts.filter((v) => v.emergent).map((v) => [v.emergent, v.emergent_evidence]))];
}

export function advice(venue, [text, quotes]) {
  const heading = el("h3", el("span.mark.advice", icon("advice")), el("span", text));
  return el("section.finding", heading, quotes.map((quote) => quotation(venue, quote)));
}

/** What a person wrote of a stated need, at a length that fits a card. For a miss, of what it lacks. */
export function bestQuote({ verdicts, lacks }, questions) {
  const scored = verdicts.flatMap((verdict, column) =>
    verdict.evidence.map((quote, place) => {
      const { role, label } = questions[column];
      const isLacked = lacks.includes(verdict.question);
      const points = [
        isLacked ? 8 : 0,
        quote.side === (isLacked ? "against" : "for") ? 6 : 0,
        { review: 5, photo: 3, description: 3, metadata: 0 }[quote.modality],
        verdict.answer === "yes" ? 3 : 0,
        { must: 3, wish: 2.5, context: 0 }[role],
        /^an? /.test(label) ? -2.5 : 0, // that it is a café is no news
        quote.text.length >= 40 && quote.text.length <= 170 ? 1.5 : 0,
        -0.1 * place,
      ];
      return { quote, score: points.reduce((sum, each) => sum + each) };
    }),
  );
  return scored.sort((a, b) => b.score - a.score)[0]?.quote;
}
