// The map. Pins that would cover each other step aside, each on a line to its true place.
import { button, el, fill } from "../core/dom.js";
import { town } from "../core/town.js";
import { Sketch } from "./sketch.js";
import { spread } from "./spread.js";

const GAP = 38; // pixels between the middles of two pins
const CREDIT = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';

export const isPlaced = ({ lat, lon }) => lat !== null && lon !== null;
const at = ({ lat, lon }) => [lat, lon];

export class PlaceMap {
  canvas = el("div.canvas", { role: "group", "aria-label": "Map. Arrow keys move it, and plus and minus zoom." });
  root = el("div.map", this.canvas);
  pins = new Map();
  shown = { entries: [] };

  /** `choose(id)` hears of a pin, and `search(place)` of "Search this area". */
  constructor({ choose = () => {}, search, wheel = false } = {}) {
    Object.assign(this, { choose, wheel });
    if (search) this.root.append((this.searching = button(".area", () => search(this.area()), { hidden: "" }, "Search this area")));
    // Leaflet cannot measure a map that is hidden, so it is made when it is first seen.
    this.observer = new ResizeObserver(() => this.canvas.clientWidth && this.resized());
    this.observer.observe(this.canvas);
  }

  make() {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const options = { maxZoom: 19, zoomSnap: 0.5, scrollWheelZoom: this.wheel, zoomAnimation: !isCalm, trackResize: false };
    const map = (this.map = L.map(this.canvas, { ...options, attributionControl: false, zoomControl: false }));
    map.setView(town.positions[0] ?? [0, 0], 13);
    L.control.zoom({ position: "topright" }).addTo(map);
    L.control.scale({ imperial: false }).addTo(map);
    this.sketch = new Sketch(map);
    this.drawn = L.layerGroup().addTo(map);
    map.on("moveend", () => this.separate());
    map.on("dragend zoomend keydown", ({ originalEvent }) => {
      if (this.isFitting || (originalEvent?.key && !originalEvent.key.startsWith("Arrow"))) return;
      this.isMoved = true;
      if (this.searching) this.searching.hidden = false;
    });
  }

  addTiles() {
    if (!town.tiles || this.tiles) return;
    L.control.attribution({ prefix: false }).addTo(this.map);
    this.tiles = L.tileLayer(town.tiles, { maxZoom: 19, attribution: CREDIT }).addTo(this.map);
    this.tiles.once("tileload", () => this.sketch.remove());
  }

  resized() {
    if (this.map) this.map.invalidateSize({ animate: false });
    else this.make();
    this.draw();
  }

  /** `entries` are [{venue, sign, isMiss}]. `place` is where was asked for, and a route joins the pins. */
  show(entries, { place = null, isRoute = false } = {}) {
    this.shown = { entries: entries.filter(({ venue }) => isPlaced(venue)), place, isRoute };
    if (this.map) this.draw();
  }

  draw() {
    const { entries, place, isRoute } = this.shown;
    const points = entries.map(({ venue }) => at(venue));
    const drawing = JSON.stringify([entries.map(({ venue, sign }) => [venue.id, sign]), place]);
    if (drawing !== this.drawing) {
      this.drawing = drawing;
      this.drawn.clearLayers();
      const lines = { interactive: false, weight: 2 };
      if (place?.radius_km && !place.on) L.circle(at(place), { ...lines, radius: 1000 * place.radius_km, className: "reach" }).addTo(this.drawn);
      if (place) L.circleMarker(at(place), { ...lines, radius: 6, className: "here" }).addTo(this.drawn);
      if (isRoute) L.polyline(points, { ...lines, weight: 4, className: "route" }).addTo(this.drawn);
      this.pins = new Map(entries.map((entry) => [entry.venue.id, this.pin(entry)]));
      this.select(this.selected);
    }
    const all = [...points, ...(place ? [at(place)] : [])];
    if (all.length && !this.isMoved && this.canvas.clientWidth) {
      this.isFitting = true;
      this.map.fitBounds(all, { padding: [56, 56], maxZoom: 17, animate: false });
      this.isFitting = false;
    }
    if (all.length) this.addTiles();
    this.separate();
  }

  pin({ venue, sign, isMiss }) {
    const label = { "aria-label": `${sign}. ${venue.name}` };
    const head = button(isMiss ? ".pin.miss" : ".pin", () => this.choose(venue.id), label, sign, el("span.name", venue.name));
    const html = fill(el("div"), el("span.stalk"), head);
    const icon = L.divIcon({ html, className: "pinned", iconSize: [0, 0] });
    const marker = L.marker(at(venue), { icon, keyboard: false, interactive: false }).addTo(this.drawn);
    L.DomEvent.disableClickPropagation(head);
    head.addEventListener("focus", () => head.matches(":focus-visible") && this.map.panInside(at(venue), { padding: [50, 50] }));
    return { marker, html, head };
  }

  separate() {
    const pins = [...this.pins.values()];
    const pixels = (position) => Object.values(this.map.latLngToContainerPoint(position));
    const points = pins.map(({ marker }) => pixels(marker.getLatLng()));
    const spots = spread(points, GAP);
    this.sketch.name([...spots, ...(this.shown.place ? [pixels(at(this.shown.place))] : [])]);
    spots.forEach(([x, y], n) => {
      const [dx, dy] = [x - points[n][0], y - points[n][1]];
      const style = { x: `${dx}px`, y: `${dy}px`, length: `${Math.hypot(dx, dy)}px`, angle: `${Math.atan2(dy, dx)}rad` };
      for (const [name, value] of Object.entries(style)) pins[n].html.style.setProperty(`--${name}`, value);
      pins[n].html.classList.toggle("aside", Boolean(dx || dy));
      pins[n].html.classList.toggle("leftward", x > this.canvas.clientWidth / 2);
    });
  }

  select(id) {
    this.selected = id;
    for (const [own, { head }] of this.pins) head.setAttribute("aria-pressed", own === id);
  }

  /** The widest circle that the view holds, a little enlarged towards its corners. */
  area() {
    const [middle, { x, y }] = [this.map.getCenter().wrap(), this.map.getSize()];
    const metres = this.map.distance(middle, this.map.containerPointToLatLng([x / 2 + Math.sqrt(x * y) / 2, y / 2]));
    const radius_km = Math.max(0.05, +(metres / 1000).toPrecision(2));
    return { name: "", kind: "position", lat: +middle.lat.toFixed(5), lon: +middle.lng.toFixed(5), radius_km, on: false };
  }

  remove() {
    this.observer.disconnect();
    this.sketch?.remove();
    this.map?.off("moveend");
    setTimeout(() => this.map?.remove(), 500); // Leaflet fails if it is removed while it zooms
  }
}
