// A small Web Mercator map. Without tiles it still has the pins, the other venues and a scale.
import { element } from "./dom.js";

const TILE = 256;
const EQUATOR_M = 40075017;
const KEYS = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] };

function project({ lat, lon }) {
  const sine = Math.sin((Math.max(-85, Math.min(85, lat)) * Math.PI) / 180);
  return [lon / 360 + 0.5, 0.5 - Math.atanh(sine) / (2 * Math.PI)];
}

function place(node, [left, top]) {
  Object.assign(node.style, { left: `${left}px`, top: `${top}px` });
  return node;
}

export class PlaceMap {
  pins = [];
  centre = [0.5, 0.5];
  zoom = 1;
  tiles = new Map();

  constructor(box, town, choose) {
    Object.assign(this, { box, town, choose });
    const zooming = (step, sign, label) =>
      element("button", { type: "button", "aria-label": label, onclick: () => this.move(0, 0, step) }, sign);
    this.ground = element("div", { class: "ground", "aria-hidden": "true" });
    this.marks = element("div");
    this.scale = element("span", { class: "scale" });
    this.credit = element("span", { class: "credit" });
    const buttons = element("div", { class: "zoom" }, zooming(1, "+", "Zoom in"), zooming(-1, "−", "Zoom out"));
    box.append(this.ground, this.marks, buttons, this.scale, this.credit);
    box.onkeydown = (event) => {
      const step = { "+": 1, "=": 1, "-": -1 }[event.key];
      if (event.ctrlKey || event.metaKey || !(step || event.key in KEYS)) return;
      event.preventDefault();
      this.move(...(KEYS[event.key] ?? [0, 0]), step ?? 0);
    };
    box.onpointermove = (event) => event.buttons === 1 && this.move(-event.movementX, -event.movementY, 0);
    new ResizeObserver(() => this.fit()).observe(box);
  }

  show(results, near) {
    const pin = ({ venue }, rank) => {
      const label = `${rank + 1}. ${venue.name}`;
      const attributes = { type: "button", class: "pin", "aria-label": label, onclick: () => this.choose(venue.id) };
      const node = element("button", attributes, `${rank + 1}`, element("span", {}, venue.name));
      return venue.lat === null ? [] : { id: venue.id, point: project(venue), node };
    };
    this.pins = results.flatMap(pin);
    this.box.hidden = !this.pins.length;
    if (near) {
      const node = element("span", { class: "here", role: "img", "aria-label": "You are here" });
      this.pins.push({ point: project({ lat: near[0], lon: near[1] }), node });
    }
    this.marks.replaceChildren(...this.pins.map(({ node }) => node));
    this.fit();
  }

  select(id) {
    for (const pin of this.pins.filter((pin) => pin.id)) pin.node.setAttribute("aria-pressed", pin.id === id);
  }

  fit() {
    if (!this.pins.length || !this.box.clientWidth) return;
    const room = [this.box.clientWidth - 130, this.box.clientHeight - 100];
    const ranges = [0, 1].map((axis) => this.pins.map(({ point }) => point[axis]));
    this.centre = ranges.map((some) => (Math.min(...some) + Math.max(...some)) / 2);
    const fits = ranges.map((some, axis) => room[axis] / TILE / (Math.max(...some) - Math.min(...some)));
    this.zoom = Math.min(17, Math.floor(Math.log2(Math.min(...fits))));
    this.move(0, 0, 0);
  }

  move(right, down, closer) {
    this.zoom = Math.max(1, Math.min(19, this.zoom + closer));
    const world = TILE * 2 ** this.zoom;
    this.centre = [this.centre[0] + right / world, this.centre[1] + down / world];
    const size = [this.box.clientWidth, this.box.clientHeight];
    const corner = this.centre.map((middle, axis) => Math.round(middle * world - size[axis] / 2));
    const pixels = (point) => point.map((value, axis) => value * world - corner[axis]);
    for (const { point, node } of this.pins) {
      place(node, pixels(point)).classList.toggle("leftward", pixels(point)[0] > size[0] / 2);
    }
    const dots = this.town.venues.map((venue) => place(element("i"), pixels(project(venue))));
    this.ground.replaceChildren(...dots, ...this.tilesAt(corner, size));
    this.ground.style.backgroundPosition = `${-corner[0]}px ${-corner[1]}px`;
    const metresEach = EQUATOR_M / world / Math.cosh(2 * Math.PI * (0.5 - this.centre[1]));
    const power = 10 ** Math.floor(Math.log10(110 * metresEach));
    const metres = [5, 2, 1].map((n) => n * power).find((length) => length <= 110 * metresEach);
    this.scale.textContent = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
    this.scale.style.width = `${metres / metresEach}px`;
  }

  tilesAt(corner, size) {
    const shown = new Map();
    const count = this.town.tiles ? 2 ** this.zoom : 0;
    const [columns, rows] = corner.map((start, axis) => {
      const first = Math.floor(start / TILE);
      const all = Array.from({ length: Math.ceil((start + size[axis]) / TILE) - first }, (_, n) => first + n);
      return all.filter((number) => number >= 0 && number < count);
    });
    for (const x of columns) {
      for (const y of rows) {
        const src = this.town.tiles.replace("{z}", this.zoom).replace("{x}", x).replace("{y}", y);
        const tile = this.tiles.get(src) ?? element("img", { src, alt: "", draggable: "false", onload: this.loaded });
        shown.set(src, place(tile, [x * TILE - corner[0], y * TILE - corner[1]]));
      }
    }
    this.tiles = shown;
    return shown.values();
  }

  loaded = ({ target }) => {
    target.classList.add("loaded");
    if (this.credit.firstChild) return;
    const href = "https://www.openstreetmap.org/copyright";
    this.credit.append(element("a", { href }, "© OpenStreetMap contributors"));
  };
}
