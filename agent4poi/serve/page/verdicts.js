// The venue-by-question grid, and one venue's evidence.
import { element } from "./dom.js";
import { call } from "./service.js";

const ROLES = { must: "needed", wish: "wished", context: "" };
const SIDES = { for: "For", against: "Against" };
const KINDS = { photo: "Photo", review: "Review", description: "Description", metadata: "Listing" };

function reading({ judged, conflict, answer, confidence, evidence }) {
  const percent = `${Math.round(100 * confidence)}%`;
  if (!judged) return { kind: "open", mark: "…", short: "", long: "Not judged" };
  if (conflict) return { kind: "conflict", mark: "!", short: "conflict", long: "Conflict" };
  if (answer === "yes") return { kind: "yes", mark: "✓", short: percent, long: `Yes, ${percent}` };
  if (answer === "no") return { kind: "no", mark: "✕", short: percent, long: `No, ${percent}` };
  if (!evidence.length) return { kind: "unsure", mark: "?", short: "", long: "Nothing says" };
  return { kind: "unsure", mark: "?", short: percent, long: `Uncertain, ${percent} likely` };
}

function facts({ venue, distance_km: km }) {
  const distance = km !== null && (km < 1 ? `${Math.round(1000 * km)} m` : `${km.toFixed(1)} km`);
  return [venue.categories[0], venue.price, venue.rating && `${venue.rating}★`, distance].filter(Boolean);
}

function advice(result) {
  return new Map(result.verdicts.filter((v) => v.emergent).map((v) => [v.emergent, v.emergent_evidence]));
}

export function grid(answer, choose) {
  const heading = ({ text, label, role }) =>
    element("th", { scope: "col", title: text }, label || text, element("small", {}, ROLES[role]));
  const row = (result, rank) => {
    const { id, name } = result.venue;
    const cell = (verdict, column) => {
      const { kind, mark, short, long } = reading(verdict);
      const attributes = { type: "button", class: `cell ${kind}`, onclick: () => choose(id, column) };
      attributes["aria-label"] = `${name}: ${verdict.question} ${long}`;
      return element("td", {}, element("button", attributes, element("b", {}, mark), element("small", {}, short)));
    };
    const title = element(
      "button",
      { type: "button", class: "venue", onclick: () => choose(id) },
      element("span", { class: "rank" }, `${rank + 1}`),
      element(
        "span",
        {},
        element("b", {}, name),
        element("small", {}, facts(result).join(" · ")),
      ),
    );
    const tip = (text) =>
      element("tr", {}, element("td", { colspan: 1 + result.verdicts.length }, element("p", { class: "tip" }, text)));
    const verdicts = element("tr", {}, element("th", { scope: "row" }, title), result.verdicts.map(cell));
    return element("tbody", { "data-id": id }, verdicts, [...advice(result).keys()].map(tip));
  };
  return [
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Place"), answer.questions.map(heading))),
    ...answer.results.map(row),
  ];
}

export function evidence(result) {
  const { venue } = result;
  const address = (path, query) => `${path}?${new URLSearchParams(query)}`;
  const detail = call(address("venue", { id: venue.id })).then((reply) => reply.json());
  const illustrate = async (figure, text) => {
    const photo = (await detail).photos.find(({ texts }) => texts.some((whole) => whole.includes(text)));
    if (!photo) return;
    const src = URL.createObjectURL(await (await call(address("photo", { venue: venue.id, id: photo.id }))).blob());
    figure.prepend(element("img", { src, alt: "The photo that is described", onload: () => URL.revokeObjectURL(src) }));
  };
  const quotation = ({ modality, text, date, source, step, side }, sided) => {
    const about = [sided && SIDES[side], KINDS[modality], date?.slice(0, 7), !venue.sources.includes(source) && source, step && `${step} step`];
    const words = element("blockquote", {}, text);
    const figure = element("figure", { class: modality }, words, element("figcaption", {}, about.filter(Boolean).join(" · ")));
    if (modality === "photo") illustrate(figure, text).catch(() => figure.append("The image cannot be shown."));
    return figure;
  };
  const section = (verdict, column) => {
    const { kind, long } = reading(verdict);
    return element(
      "section",
      { "data-column": column, tabindex: "-1", class: verdict.conflict && "disputed" },
      element("h3", {}, verdict.question, element("span", { class: `badge ${kind}` }, long)),
      (verdict.conflict ?? verdict.tally) && element("p", {}, verdict.conflict ?? verdict.tally),
      verdict.evidence.map((quote) => quotation(quote, verdict.answer === "uncertain")),
    );
  };
  const tips = [...advice(result)].map(([text, basis]) =>
    element("section", { class: "advice" }, element("h3", {}, text), basis.map((quote) => quotation(quote))),
  );
  const sections = result.verdicts.map(section);
  const isDisputed = (node) => node.classList.contains("disputed");
  return [
    element("h2", {}, venue.name),
    element("p", { class: "facts" }, [venue.address, result.hours ?? "Hours unknown"].filter(Boolean).join(" · ")),
    element("div", { class: "sections" }, sections.filter(isDisputed), tips, sections.filter((s) => !isDisputed(s))),
    element("p", { class: "facts" }, venue.sources.length > 0 && `Source: ${venue.sources.join("; ")}`),
  ];
}
