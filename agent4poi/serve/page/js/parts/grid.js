// The grid of verdicts: a row for each place, and a column for each question.
import { button, el, unseen } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { topic } from "../core/words.js";
import { kindOf, meaning, voices } from "./marks.js";

export const ROLES = { must: "needed", wish: "wished for", context: "may matter" };

export function grid(entries, questions, choose) {
  const heading = (question) =>
    el("th", { scope: "col", title: question.text }, el("span", topic(question), " ", el("small", ROLES[question.role])));
  const row = ({ venue, sign, isMiss, isGone, result }) => {
    const cell = (verdict) => {
      const label = `${venue.name}: ${verdict.question} ${meaning(verdict)}. ${voices(verdict)}`;
      const attributes = { "aria-label": label, "data-key": `${venue.id} ${verdict.question}` };
      const open = () => choose(venue.id, verdict.question);
      return el("td", button(`.cell.${kindOf(verdict)}`, open, attributes, icon(kindOf(verdict)), el("small", voices(verdict))));
    };
    const rank = el(isMiss ? "span.rank.miss" : "span.rank", sign);
    const name = button(".name", () => choose(venue.id), { "data-key": venue.id }, rank, " ", el("span", venue.name));
    return el(isGone ? "tr.gone" : "tr", { "data-id": venue.id }, el("th", { scope: "row" }, name), result.verdicts.map(cell));
  };
  const misses = entries.filter(({ isMiss }) => isMiss);
  const divider = el("tr.divider", el("th", { scope: "rowgroup", colspan: 1 + questions.length }, "Near misses"));
  return el(
    "table.grid",
    el("caption", unseen("Verdicts")),
    el("thead", el("tr", el("th", { scope: "col" }, unseen("Place")), questions.map(heading))),
    el("tbody", entries.filter(({ isMiss }) => !isMiss).map(row)),
    misses.length > 0 && el("tbody", divider, misses.map(row)),
  );
}
