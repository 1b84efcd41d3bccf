// How a verdict is drawn, and the legend that says so.
import { el, unseen } from "../core/dom.js";
import { icon } from "../core/icons.js";

export const MEANINGS = {
  yes: "Yes",
  no: "No",
  divided: "Opinion is divided",
  unsure: "Unclear",
  silent: "Nothing says",
  pending: "Not read yet",
};

export function kindOf({ judged, conflict, answer, evidence }) {
  if (!judged) return "pending";
  if (answer !== "uncertain") return answer;
  return conflict ? "divided" : evidence.length ? "unsure" : "silent";
}

export const meaning = (verdict) => MEANINGS[kindOf(verdict)];
export const symbol = (kind) => el(`span.mark.${kind}`, icon(kind));
export const mark = (verdict) => [symbol(kindOf(verdict)), unseen(`${meaning(verdict)}: `)];

export function voices({ voices: { support, opposition } }) {
  return support + opposition ? `${support} of ${support + opposition}` : "";
}

export function legend() {
  const entries = Object.entries(MEANINGS).map(([kind, words]) => el("li", symbol(kind), words));
  const counted = el("li", el("b", "4 of 5"), "voices on the point say yes");
  return el("ul.legend", { "aria-label": "Legend" }, entries, counted);
}
