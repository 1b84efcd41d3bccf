// An answer's warnings. Those about method go at its foot, and all others at its head.
import { el } from "../core/dom.js";

const OF_METHOD = /not in English and w\w+ not read|^Walks are estimated/;

function list(selector, texts) {
  return texts.length > 0 && el(selector, [...new Set(texts)].map((text) => el("li", text)));
}

export const warnings = (texts) => list("ul.warnings", texts.filter((text) => !OF_METHOD.test(text)));
export const smallPrint = (texts) => list("ul.source", texts.filter((text) => OF_METHOD.test(text)));
