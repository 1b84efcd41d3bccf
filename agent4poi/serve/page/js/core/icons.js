const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  yes: "m5 12.5 4.5 4.5L19 7.5",
  no: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  unsure: "M8.5 9a3.5 3.5 0 1 1 5.2 3.05C12.6 12.7 12 13.3 12 14.5M12 18.5v.1",
  divided: "M12 5.5v8.5M12 18.5v.1",
  silent: "M7 12h10",
  pending: "M6 12h.1M12 12h.1M18 12h.1",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM20 20l-4-4",
  locate: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 2v4M12 18v4M2 12h4M18 12h4M12 12h.1",
  place: "M12 21s7-6.2 7-11a7 7 0 0 0-14 0c0 4.8 7 11 7 11zM12 10h.1",
  venue: "M4 10l1.5-6h13L20 10zM5.5 10v10h13V10M10 20v-5h4v5",
  add: "M12 6v12M6 12h12",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  back: "M19 12H5M11 6l-6 6 6 6",
  onward: "M5 12h14M13 6l6 6-6 6",
  advice: "M9.5 18h5M10.5 21h3M12 3a6 6 0 0 0-3.5 10.9c.6.5 1 1.2 1 1.6h5c0-.4.4-1.1 1-1.6A6 6 0 0 0 12 3z",
};

export function icon(name) {
  const made = document.createElementNS(SVG, "svg");
  made.setAttribute("class", "icon");
  made.setAttribute("viewBox", "0 0 24 24");
  made.setAttribute("aria-hidden", "true");
  made.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return made;
}
