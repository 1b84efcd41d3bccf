// What is known of the catalogue as a whole.
import { get } from "./service.js";

export const town = { venues: 0, tiles: "", invented: false, positions: [] };

export async function loadTown(signal) {
  const [about, positions] = await Promise.all([get("about", {}, signal), get("positions", {}, signal)]);
  Object.assign(town, about, { positions });
}

export const hasMap = () => town.positions.length > 0;

const names = new Map();

export const noteNames = (venues) => venues.forEach(({ id, name }) => names.set(id, name));

export async function nameOf(id) {
  if (!names.has(id)) await get("venue", { id }).then(({ venue }) => names.set(id, venue.name), () => {});
  return names.get(id) ?? id;
}

export function whereAmI() {
  return new Promise((found, fail) => {
    const refuse = () => fail(new Error("The browser did not give your position. Name a street or an area instead."));
    if (!navigator.geolocation) return refuse();
    const round = (degrees) => +degrees.toFixed(4);
    const give = ({ coords }) => found([round(coords.latitude), round(coords.longitude)]);
    navigator.geolocation.getCurrentPosition(give, refuse, { timeout: 15000, maximumAge: 60000 });
  });
}
