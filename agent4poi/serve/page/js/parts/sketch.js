// Where no tiles load, every venue as a dot and the names of streets and areas give the town its shape.
import { el } from "../core/dom.js";
import { get } from "../core/service.js";
import { town } from "../core/town.js";

const MOST = 14; // names in view
const LETTER = 6; // pixels

export class Sketch {
  places = [];
  pins = [];

  constructor(map) {
    this.map = map;
    const renderer = L.canvas({ pane: map.createPane("sketch") });
    const radius = town.positions.length > 500 ? 2 : 3;
    const dot = { renderer, radius, stroke: false, fillColor: "#7d8f8a", fillOpacity: 0.4, interactive: false };
    this.names = L.layerGroup();
    this.layer = L.layerGroup([...town.positions.map((position) => L.circleMarker(position, dot)), this.names]).addTo(map);
    map.getPane("sketch").setAttribute("aria-hidden", true);
    const keep = (places) => {
      this.places = places.filter(({ kind }) => kind !== "landmark");
      this.name(this.pins);
    };
    get("places", { limit: 300 }).then(keep, () => {}); // the dots do without them
  }

  /** Writes the names that keep clear of the pins, which are at these pixels, and of each other. */
  name(pins) {
    this.pins = pins;
    if (!this.map) return;
    const size = this.map.getSize();
    const taken = pins.map(([x, y]) => ({ x, y, width: 30, height: 30 }));
    this.names.clearLayers();
    for (const { name, lat, lon } of this.places) {
      const { x, y } = this.map.latLngToContainerPoint([lat, lon]);
      const width = LETTER * name.length;
      const isInside = x > width / 2 + 8 && x < size.x - width / 2 - 8 && y > 16 && y < size.y - 30;
      const covers = (other) => 2 * Math.abs(other.x - x) < other.width + width + 8 && 2 * Math.abs(other.y - y) < other.height + 16;
      if (!isInside || taken.some(covers) || taken.length >= pins.length + MOST) continue;
      taken.push({ x, y, width, height: 36 });
      const icon = L.divIcon({ html: el("span", name), className: "named", iconSize: [0, 0] });
      L.marker([lat, lon], { icon, pane: "sketch", interactive: false, keyboard: false }).addTo(this.names);
    }
  }

  remove() {
    this.layer.remove();
    this.map = null;
  }
}
