// The refinements so far, each with its undo.
import { button, el } from "../core/dom.js";
import { icon } from "../core/icons.js";

export function trail(refinements, changes, undo) {
  const step = ({ say, edit }, n) =>
    el(
      "li",
      el("span", el("b", edit ? say : `“${say}”`), " ", el("span.soft", changes[n]?.join(" "))),
      button(".plain", () => undo(n), { "aria-label": `Undo ${say}` }, icon("undo"), "Undo"),
    );
  return refinements.length > 0 && el("ol.trail", { "aria-label": "Refinements" }, refinements.map(step));
}
