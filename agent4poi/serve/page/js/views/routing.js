// A request that is no search goes on to the view that answers it.
import { el } from "../core/dom.js";
import { get } from "../core/service.js";
import { dotted, facts } from "../core/words.js";
import { hasSearch, withRefinements } from "../search/conversation.js";

/** Null for a search. Where several venues may be meant, the list to choose from. */
export async function routed({ route }, address, refinements, signal) {
  if (!route?.venues.length || route.call === "plan") return null;
  // As a follow-up ("is the second one loud?"), it keeps the search that came before it.
  const before = refinements.length ? withRefinements(address, refinements.slice(0, -1)) : address.anew();
  const pageOf = (venue) => before.with({ venue, ask: route.call === "ask" ? route.request : null });
  if (route.call === "versus") {
    (hasSearch(before) && !route.request ? before : address.anew({ request: route.request || null })).with({ versus: route.venues }).go({ replace: true });
  } else if (route.venues.length === 1) {
    pageOf(route.venues[0]).go({ replace: true });
  }
  const details = await Promise.all(route.venues.map((id) => get("venue", { id }, signal)));
  const choice = ({ venue }) => el("li", pageOf(venue.id).link(".tile", el("b", venue.name), el("small", dotted(venue.address, facts(venue)))));
  return el("section.choices", el("h2", "Which one do you mean?"), el("ul.tiles", details.map(choice)));
}
