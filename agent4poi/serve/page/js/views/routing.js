// A request that is no search goes on to the view that answers it.
import { el } from "../core/dom.js";
import { get } from "../core/service.js";
import { dotted, facts } from "../core/words.js";
import { refinementsIn, searchIn, withRefinements } from "../search/conversation.js";

/** A question that was typed as a follow-up ("is the second one loud?") keeps the search before it. */
export function searchBefore(address) {
  const refinements = refinementsIn(address);
  return refinements.length ? withRefinements(address, refinements.slice(0, -1)) : address.anew();
}

/** Where several venues may be meant, it gives the list to choose from instead. */
export async function route({ call, venues, request }, address, signal) {
  const pageOf = (venue) => searchBefore(address).with({ venue, ask: call === "ask" ? request : null });
  if (call === "versus") return searchIn(address).with({ versus: venues }).go({ replace: true });
  if (venues.length === 1) return pageOf(venues[0]).go({ replace: true });
  const details = await Promise.all(venues.map((id) => get("venue", { id }, signal)));
  const choice = ({ venue }) => el("li", pageOf(venue.id).link(".tile", el("b", venue.name), " ", el("small", dotted(venue.address, facts(venue)))));
  return el("section.choices", el("h2", "Which one do you mean?"), el("ul.tiles", details.map(choice)));
}
