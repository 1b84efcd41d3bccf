// An outing: a timeline of its stops, and its route on the map.
import { button, el } from "../core/dom.js";
import { call } from "../core/service.js";
import { noteNames } from "../core/town.js";
import { capital, count, day, distance, dotted, duration } from "../core/words.js";
import { card } from "../parts/card.js";
import { isPlaced, PlaceMap } from "../parts/map.js";
import { smallPrint, warnings } from "../parts/notes.js";
import { searchIn } from "../search/conversation.js";

function exports(given, hasRoute) {
  const problem = el("p.problem", { role: "alert" });
  const save = (name) => async () => {
    try {
      const href = URL.createObjectURL(await (await call(name, given)).blob());
      el("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
      problem.textContent = "";
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  return el("div.links", button("", save("plan.ics"), "Add to a calendar"), hasRoute && button("", save("plan.geojson"), "Save as GeoJSON"), problem);
}

export class Itinerary {
  constructor(plan, given, address, refine, status) {
    Object.assign(this, { address, refine });
    const entries = plan.stops.map(({ choice }, n) => ({ venue: choice.venue, result: { ...choice, distance_km: null }, sign: `${n + 1}` }));
    noteNames(entries.map(({ venue }) => venue));
    const items = plan.stops.map((stop, n) => this.stopItem(stop, entries[n]));
    for (const { label, number, reason } of plan.unfilled) {
      items.splice(number - 1, 0, el("li.stop.unfilled", el("h2", capital(label)), el("p.panel", el("b", "Not filled. "), reason)));
    }
    const timeline = el("ol.timeline", { "aria-label": "Stops" }, items);
    const choose = (id) => {
      this.map.select(id);
      [...timeline.querySelectorAll(".card")].find((node) => node.dataset.id === id).querySelector("a").focus();
    };
    this.map = entries.some(({ venue }) => isPlaced(venue)) ? new PlaceMap({ choose }) : null;
    this.map?.show(entries, { isRoute: true });
    const walked = plan.stops.reduce((sum, { walk_km: km }) => sum + (km ?? 0), 0);
    const date = day(plan.date, { weekday: "long", day: "numeric", month: "long" });
    this.summary = dotted(count(plan.stops.length, "stop"), date, walked > 0 && `about ${distance(walked)} on foot`);
    const unsaid = plan.warnings.filter((text) => !plan.unfilled.some(({ reason }) => text.endsWith(reason)));
    const foot = el("div.foot", plan.stops.length > 0 && exports(given, this.map), smallPrint(plan.warnings));
    this.root = el("div", el("div.bar", status), el("div.outing", el("div", warnings(unsaid), timeline, foot), this.map?.root));
  }

  stopItem(stop, entry) {
    const { venue } = entry;
    const link = (classes, { id, name }) => searchIn(this.address).with({ venue: id }).link(classes, name);
    const replace = () => this.refine({ say: `Left out ${venue.name}`, edit: { add: { exclude: venue.id } } });
    const corner = button(".plain", replace, { "aria-label": `Not this one: ${venue.name}` }, "Not this one");
    const walk = stop.walk_km !== null && el("p.walk", `Walk about ${distance(stop.walk_km)}`, stop.walk_minutes > 0 && `, ${duration(stop.walk_minutes)}`);
    const others = stop.alternatives.map((other, n) => [n ? " · " : "Or ", link("", other.venue)]);
    return el(
      "li.stop",
      walk,
      el("h2", el("time", `${stop.arrive}–${stop.leave}`), " ", capital(stop.label), stop.days_later > 0 && el("small", " after midnight")),
      card(entry, stop.questions, link(".title", venue), { corner }),
      others.length > 0 && el("p.others", others),
    );
  }

  stop() {
    this.map?.remove();
  }
}
