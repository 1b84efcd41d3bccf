// An answer: its list or grid, its map, and the evidence for the open place.
import { Address } from "../core/address.js";
import { button, el, fill, refill, unseen } from "../core/dom.js";
import { hasMap, noteNames } from "../core/town.js";
import { count } from "../core/words.js";
import { card, summary } from "../parts/card.js";
import { completing, venueOptions } from "../parts/complete.js";
import { grid } from "../parts/grid.js";
import { PlaceMap } from "../parts/map.js";
import { legend } from "../parts/marks.js";
import { smallPrint, warnings } from "../parts/notes.js";
import { tick } from "../parts/ticks.js";
import { searchIn } from "./conversation.js";
import { evidence } from "./evidence.js";
import { Steady } from "./steady.js";

const VIEWS = { list: "List", grid: "Grid", map: "Map", evidence: "Evidence" };
const MOST = 20;

function entriesOf({ results, near_misses: misses, reading }) {
  const sign = (isMiss, n) => (isMiss ? String.fromCharCode(65 + (n % 26)) : `${n + 1}`);
  const entry = (isMiss) => (result, n) => ({ venue: result.venue, result, isMiss, sign: sign(isMiss, n), place: reading.place });
  return [...results.map(entry(false)), ...misses.map(entry(true))];
}

export class Results {
  entries = [];
  notes = el("div.notes");
  cards = el("div.cards");
  table = el("div.scroll");
  foot = el("div.foot");
  peek = el("div.peek");
  evidence = el("section.evidence", { tabindex: 0 });

  /** `refine` takes a refinement, and `status` is the line that stands beside the tabs. */
  constructor(address, refine, status) {
    Object.assign(this, { address, refine });
    const search = (place) => refine({ say: "This area of the map", edit: { set: { place } } });
    this.map = hasMap() ? new PlaceMap({ choose: (id) => this.here.with({ open: id }).go({ replace: true }), search, wheel: true }) : null;
    const tab = ([view, label]) => button("", () => this.turnTo(view), { "data-view": view }, label);
    const tabs = Object.entries(VIEWS).filter(([view]) => view !== "map" || this.map).map(tab);
    this.tabs = el("div.tabs", { role: "group", "aria-label": "View" }, tabs);
    this.catchUp = button(".strong.catch-up", () => this.draw(), { hidden: "" }, "Update the list");
    this.panes = el(
      "div.panes",
      el("div.ranking", this.notes, this.cards, el("div.verdicts", legend(), this.table), this.foot),
      el("div.side", this.map && el("div.mapped", this.map.root, this.peek), this.evidence),
    );
    this.root = el("div.results", el("div.bar", el("div.status", status, this.catchUp), this.tabs), this.panes);
    this.evidence.setAttribute("aria-label", address.side ? "Evidence for the second occasion" : "Evidence");
    this.evidence.addEventListener("keydown", ({ key }) => key === "Escape" && this.leaveEvidence());
    this.steady = new Steady(this.panes, () => this.isBehind && this.draw());
    this.clear();
  }

  get here() {
    return Address.now(this.address.side);
  }

  get isNarrow() {
    return this.tabs.lastChild.offsetParent !== null;
  }

  get open() {
    return this.entries.find(({ venue }) => venue.id === this.address.get("open")) ?? this.entries[0];
  }

  /** `state` is "waiting" before the first ranking, or "none". */
  clear(state = "waiting") {
    Object.assign(this, { answer: null, entries: [], isBehind: false });
    this.root.dataset.state = state;
    this.catchUp.hidden = true;
    for (const part of [this.notes, this.table, this.foot, this.peek, this.evidence]) fill(part);
    fill(this.cards, state === "waiting" && [1, 2, 3].map(() => el("div.card.blank")));
    this.map?.show([]);
    this.update(this.address);
  }

  show(answer, isFinal) {
    Object.assign(this, { answer, isFinal });
    noteNames(entriesOf(answer).map(({ venue }) => venue));
    if (this.entries.length && this.steady.isHeld) this.drawInPlace();
    else this.draw();
  }

  draw() {
    const { answer, isFinal } = this;
    Object.assign(this, { entries: entriesOf(answer), isBehind: false });
    this.root.dataset.state = !this.entries.length && isFinal ? "empty" : isFinal ? "final" : "provisional";
    this.catchUp.hidden = true;
    if (this.map) this.map.root.hidden = !this.entries.length && !answer.reading.place;
    const failures = answer.failures.length ? [`${count(answer.failures.length, "place")} could not be judged. ${answer.failures[0].reason}`] : [];
    fill(this.notes, warnings([...answer.warnings, ...failures]));
    this.drawEntries(new Map());
    this.map?.show(this.entries, { place: answer.reading.place?.on ? null : answer.reading.place });
    this.drawFoot();
    this.update(this.address, true);
  }

  /** Marks and quotes change where they stand. Nothing moves, comes or goes. */
  drawInPlace() {
    const newest = entriesOf(this.answer);
    const renewed = (old) => {
      const same = newest.find(({ venue }) => venue.id === old.venue.id);
      return { ...old, result: same?.result ?? old.result, isGone: same?.isMiss !== old.isMiss };
    };
    this.entries = this.entries.map(renewed);
    this.drawEntries(new Map([...this.cards.querySelectorAll(".card")].map((node) => [node.dataset.id, node.lastChild])));
    const isInUse = this.evidence.matches(":hover, :focus-within") || (this.isNarrow && this.address.get("view") === "evidence");
    this.update(this.address, !isInUse);
    this.drawFoot();
    this.isBehind = true;
    this.catchUp.hidden = !this.isFinal;
  }

  drawEntries(keptNotes) {
    const { questions } = this.answer;
    const item = (entry) => {
      const { id, name } = entry.venue;
      const title = button(".title", () => this.choose(id), { "data-key": id }, name);
      return el("li", card(entry, questions, title, { corner: tick(entry.venue, this.address), notes: keptNotes.get(id) }));
    };
    const [found, misses] = [false, true].map((kind) => this.entries.filter(({ isMiss }) => isMiss === kind));
    refill(
      this.cards,
      found.length > 0 && [el("h2.unseen", "Results"), el("ol.found", found.map(item))],
      misses.length > 0 && [el("h2.apart", "Near misses ", el("small", "Each lacks something that you asked for.")), el("ol.misses", misses.map(item))],
    );
    refill(this.table, grid(this.entries, questions, (id, question) => this.choose(id, question)));
  }

  drawFoot() {
    if (!this.isFinal || this.foot.firstChild) return;
    const top = Number(this.address.get("top") ?? 5);
    const more = () => this.here.with({ top: top + 5 }).go({ replace: true });
    const input = el("input", { placeholder: "Its name" });
    const visit = ({ id }) => searchIn(this.address).with({ venue: id }).go();
    const options = completing(input, (text, signal) => venueOptions(text.trim(), signal, visit));
    fill(
      this.foot,
      this.answer.results.length >= top && top < MOST && button(".more", more, "Show more places"),
      this.entries.length > 0 && legend(),
      el("div.completed.missing", el("label", "Expected another place? See why it is not here.", input), options),
      smallPrint(this.answer.warnings),
    );
  }

  /** Follows the parts of the address that need no new answer: the view, and the open place. */
  update(address, isNew = false) {
    this.address = address;
    const tabs = [...this.tabs.children];
    const view = tabs.find((tab) => tab.dataset.view === address.get("view"))?.dataset.view ?? "list";
    this.root.dataset.view = view;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.view === view);
    const { open } = this;
    for (const node of this.panes.querySelectorAll("[data-id]")) {
      const isOpen = node.dataset.id === open?.venue.id;
      node.classList.toggle("open", isOpen);
      node.querySelector("button").setAttribute("aria-current", isOpen);
    }
    this.map?.select(open?.venue.id);
    if (!open) return fill(this.evidence);
    if (!isNew && this.opened === open.venue.id) return;
    if (this.opened !== open.venue.id) this.evidence.scrollTop = 0;
    this.opened = open.venue.id;
    const leaveOut = () => this.refine({ say: `Left out ${open.venue.name}`, edit: { add: { exclude: open.venue.id } } });
    refill(this.evidence, evidence(open, searchIn(address), leaveOut));
    const peek = [el("span.rank", open.sign), el("span", el("b", open.venue.name), el("small", summary(open.result, open.place))), unseen("See its evidence")];
    fill(this.peek, button("", () => this.choose(open.venue.id), peek));
  }

  turnTo(view) {
    this.here.with({ view: view === "list" ? null : view }).go();
    if (view === "map" || this.root.getBoundingClientRect().top < 0) this.fillScreen();
  }

  fillScreen() {
    scrollBy(0, this.root.getBoundingClientRect().top);
  }

  choose(id, question) {
    this.cameFrom = { key: document.activeElement.dataset.key, view: this.address.get("view") };
    if (this.isNarrow) this.here.with({ open: id, view: "evidence" }).go();
    else this.here.with({ open: id }).go({ replace: true });
    const section = [...this.evidence.children].find((node) => question && node.dataset.question === question);
    (section ?? this.evidence).focus({ preventScroll: true });
    if (this.isNarrow) return section ? section.scrollIntoView() : this.fillScreen();
    if (section) this.evidence.scrollTop = section.offsetTop - 16;
    section?.scrollIntoView({ block: "nearest" });
  }

  leaveEvidence() {
    if (!this.cameFrom) return;
    if (this.isNarrow) this.here.with({ view: this.cameFrom.view }).go();
    const controls = [...this.panes.querySelectorAll(".ranking [data-key]")];
    controls.find((node) => node.dataset.key === this.cameFrom.key && node.offsetParent)?.focus();
  }

  stop() {
    this.map?.remove();
  }
}
