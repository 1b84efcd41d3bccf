// Figures and lists, as the page writes them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const topic = ({ label, text }) => capital(label.replace(/^an? /, "") || text);
export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
export const dotted = (...parts) => parts.flat().filter(Boolean).join(" · ");
export const either = (texts) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(texts);
export const both = (texts) => new Intl.ListFormat("en-GB").format(texts);
export const distance = (km) => (km < 0.995 ? `${10 * Math.round(100 * km)} m` : `${+km.toFixed(1)} km`);
export const duration = (minutes) => (minutes % 30 || minutes < 60 ? `${minutes} min` : `${minutes / 60} h`);
export const hours = (text) => text && capital(text.replace(/(\d|Mon|Tue|Wed|Thu|Fri|Sat)-(?=\d|[TWFS])/g, "$1–"));

export function day(date, options = { month: "short", year: "numeric" }) {
  const parsed = new Date(`${date}T12:00`);
  return Number.isNaN(+parsed) ? date : parsed.toLocaleDateString("en-GB", options);
}

// Listings put their categories in no order, and these say the least.
const BROAD = /^(restaurants?|((ethnic|specialty) )?food|.* services|caterers|nightlife|shopping|hotels & travel|active life|arts & entertainment)$/i;

export function facts(venue, kinds = 2) {
  const telling = venue.categories.filter((name) => !BROAD.test(name));
  const rating = venue.rating && `${+venue.rating.toFixed(1)} ★`;
  return [(telling.length ? telling : venue.categories).slice(0, kinds).join(", "), venue.price, rating];
}
