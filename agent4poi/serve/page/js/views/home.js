// The empty page, with examples that this catalogue can answer.
import { el, fill } from "../core/dom.js";
import { get } from "../core/service.js";
import { town } from "../core/town.js";
import { count } from "../core/words.js";

const OTHERS = { plan: "Plan an outing", profile: "Get to know a place", versus: "Weigh two up" };

export function homeView(address) {
  const ideas = el("div.ideas");
  const target = ({ call, text, venues }) =>
    address.anew(call === "profile" ? { venue: venues } : call === "versus" ? { versus: venues } : { request: text });
  const show = (examples) => {
    const [searches, others] = [true, false].map((kind) => examples.filter(({ call }) => (call === "recommend") === kind));
    const tile = (example) => el("li", target(example).link(".tile", el("small", OTHERS[example.call]), " ", el("b", example.text)));
    fill(
      ideas,
      el("ul.examples", { "aria-label": "Examples" }, searches.map((example) => el("li", target(example).link(".button", example.text)))),
      el("ul.tiles", { "aria-label": "More to try" }, others.map(tile)),
    );
  };
  get("examples").then(show, () => {}); // the box works without them
  const promise = town.venues
    ? `Say it in your own words. We read what people wrote about ${count(town.venues, "place")}, and show you why each one fits.`
    : "This catalogue is empty. Fill it with “agent4poi import”.";
  return {
    lead: el("div.welcome", el("h1", { tabindex: -1 }, address.side ? "And another occasion?" : "What’s the occasion?"), el("p", promise)),
    root: ideas,
  };
}
