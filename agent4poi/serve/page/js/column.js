// One occasion: the box, and the view that its part of the address calls for.
import { el, fill } from "./core/dom.js";
import { searchBox } from "./search/box.js";
import { hasSearch, searchIn } from "./search/conversation.js";
import { homeView } from "./views/home.js";
import { searchView } from "./views/search.js";
import { venueView } from "./views/venue.js";
import { versusView } from "./views/versus.js";

function viewFor(address) {
  if (address.has("venue")) return venueView;
  if (address.has("versus")) return versusView;
  return hasSearch(address) ? searchView : homeView;
}

export class Column {
  lead = el("div");
  body = el("div");

  constructor(side) {
    this.side = side;
    this.box = searchBox(side, (address) => {
      this.key = null; // the same words are asked afresh
      address.go();
    });
    const label = side ? "Second occasion" : "Occasion";
    this.root = el("section.column", { "aria-label": label }, this.lead, this.box.root, this.body);
  }

  /** `isTravel` is true for Back and Forward, where the browser restores the scrolling itself. */
  show(address, isTravel) {
    const key = JSON.stringify([`${searchIn(address)}`, address.get("venue"), address.all("versus")]);
    if (key === this.key) return this.view.update?.(address);
    const [make, before] = [viewFor(address), this.address];
    const wasRefining = this.body.querySelector(".refining:focus-within") !== null;
    const isSameSearch = before && `${searchIn(before).with({ top: null })}` === `${searchIn(address).with({ top: null })}`;
    const isLonger = isSameSearch && make === searchView && viewFor(before) === searchView;
    const height = isLonger ? this.body.offsetHeight : 0;
    this.stop();
    Object.assign(this, { key, address });
    const retitle = (title) => this.side || this.key !== key || (document.title = title ? `${title} · Agent4POI` : "Agent4POI");
    this.view = make(address, retitle);
    retitle(this.view.title);
    this.root.classList.toggle("empty", make === homeView);
    this.box.input.value = make === versusView ? "" : (address.get("request") ?? "");
    this.body.style.minHeight = `${height}px`;
    fill(this.lead, this.view.lead);
    fill(this.body, this.view.root);
    if (!before) return;
    if (!isTravel && !isLonger && this.root.getBoundingClientRect().top < 0) this.side ? this.root.scrollIntoView() : scrollTo(0, 0);
    const target = (wasRefining && this.body.querySelector(".refining input")) || this.root.querySelector("h1");
    target.focus({ preventScroll: true });
  }

  stop() {
    this.view?.stop?.();
  }
}
