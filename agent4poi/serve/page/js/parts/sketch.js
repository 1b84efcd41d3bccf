// Where no tiles load, every venue as a dot and the names of streets and areas give the town its shape.
import { el } from "../core/dom.js";
import { get } from "../core/service.js";
import { town } from "../core/town.js";

const MOST = 14; // names in view
const LETTER = 6; // pixels
const TILE = 256;
let largest;

/** Drawn in tiles, since thousands of markers would make a phone stutter. */
function dots(map) {
  const radius = town.positions.length > 500 ? 2 : 3;
  const points = town.positions.map((position) => map.project(position, 0));
  const layer = L.gridLayer({ pane: "sketch", tileSize: TILE, maxZoom: 19 });
  layer.createTile = ({ x, y, z }) => {
    const tile = el("canvas", { width: 2 * TILE, height: 2 * TILE });
    const pen = tile.getContext("2d");
    pen.scale(2, 2);
    pen.fillStyle = "#7d8f8a66";
    for (const point of points) {
      const [left, top] = [point.x * 2 ** z - x * TILE, point.y * 2 ** z - y * TILE];
      if (Math.min(left, top) < -radius || Math.max(left, top) > TILE + radius) continue;
      pen.beginPath();
      pen.arc(left, top, radius, 0, 2 * Math.PI);
      pen.fill();
    }
    return tile;
  };
  return layer;
}

export class Sketch {
  places = [];
  pins = [];

  constructor(map) {
    this.map = map;
    map.createPane("sketch").setAttribute("aria-hidden", true);
    this.names = L.layerGroup();
    this.layer = L.layerGroup([dots(map), this.names]).addTo(map);
    const keep = (places) => {
      this.places = places.filter(({ kind }) => kind !== "landmark");
      this.name(this.pins);
    };
    (largest ??= get("places", { limit: 300 }).catch(() => [])).then(keep); // the dots do without them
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
