import { icon } from "../core/icons.js";
import { hasSearch, searchIn } from "../search/conversation.js";

/** A link to the search that a view was reached from, if there was one. */
export function backToResults(address) {
  return hasSearch(address) && searchIn(address).with({ open: address.get("venue") }).link(".back", icon("back"), "The results");
}
