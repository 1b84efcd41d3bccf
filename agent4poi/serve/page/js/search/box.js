// The one box to type in. It completes the names of venues, and of places after "near".
import { Address } from "../core/address.js";
import { button, el, form } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { forget } from "../core/service.js";
import { hasMap, whereAmI } from "../core/town.js";
import { completing, placeOptions, venueOptions } from "../parts/complete.js";
import { searchIn } from "./conversation.js";

const BEFORE_A_PLACE = /^(.*\b(?:near|in|on|at|by|around|close to|next to) +)(\S.*)$/i;
const NEAR_ME = /,? *\b(?:near|around|close to) (?:me|here|us)\b/i;

export function searchBox(side, submitted) {
  const here = () => Address.now(side);
  const label = side ? "The second occasion" : "What are you looking for?";
  const placeholder = side ? "Another occasion" : "An occasion or a place";
  const input = el("input", { name: "request", maxlength: 2000, "aria-label": label, placeholder, enterkeyhint: "search" });
  const problem = el("p.problem", { role: "alert" });

  async function suggest(text, signal) {
    const [, lead, start] = text.match(BEFORE_A_PLACE) ?? [];
    const complete = ({ name }) => (input.value = `${lead}${name} `);
    const visit = ({ id }) => searchIn(here()).with({ venue: id }).go();
    const wantsPlace = start && hasMap() && !NEAR_ME.test(text);
    const found = [wantsPlace ? placeOptions(start, signal, complete) : [], venueOptions(text.trim(), signal, visit)];
    return (await Promise.all(found)).flat();
  }

  async function ask({ request }) {
    problem.textContent = "";
    if (!request) return input.focus();
    try {
      const near = hasMap() && NEAR_ME.test(request) ? `${await whereAmI()}` : null;
      const rest = near ? request.replace(NEAR_ME, "").trim() : request;
      forget();
      submitted(here().anew({ request: rest || null, near }));
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  const nearMe = () => ask({ request: `${input.value.replace(NEAR_ME, "")} near me` });
  const root = form(
    ".asking",
    ask,
    { role: "search", "aria-label": side ? "Second occasion" : "Places" },
    el(
      "div.box",
      icon("search"),
      input,
      hasMap() && button(".plain.locate", nearMe, { "aria-label": "Near me", title: "Near me" }, icon("locate"), el("span", "Near me")),
      el("button.strong", "Find"),
      completing(input, suggest),
    ),
    problem,
  );
  return { root, input };
}
