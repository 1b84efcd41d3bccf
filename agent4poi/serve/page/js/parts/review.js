// The whole text that a quote is from, over whatever view is open.
import { changePage } from "../core/address.js";
import { button, dialog, el, fill } from "../core/dom.js";
import { get } from "../core/service.js";
import { day, dotted } from "../core/words.js";
import { illustrate } from "./photos.js";
import { KINDS } from "./quotes.js";
import { Task } from "./task.js";

let shown = null;

function leave(event) {
  event.preventDefault();
  if (history.state === "linked") history.back();
  else changePage({ of: null, quote: null }, { replace: true });
}

export function showReview(id, text) {
  const key = id && text ? `${id} ${text}` : null;
  if (key === (shown?.key ?? null)) return;
  shown?.task.stop();
  shown?.box.close();
  shown = null;
  if (!key) return;
  const task = new Task();
  const body = el("div.whole", { tabindex: 0, role: "group", "aria-label": "The whole text" });
  const about = el("p.soft");
  const box = dialog("", "The whole text", about, task.root, body, el("div.actions", button("", leave, "Close")));
  box.addEventListener("cancel", leave);
  box.addEventListener("outside", leave);
  shown = { key, task, box };
  task.run("Finding it", async ({ signal }) => {
    const { venue, modality, before, quote, after, date, rating, source } = await get("quoted", { venue: id, text }, signal);
    box.querySelector("h2").textContent = venue.name;
    about.textContent = dotted(KINDS[modality], date && day(date, { dateStyle: "long" }), rating && `${rating} ★`, source);
    fill(body, el("p", before, el("mark", quote), after));
    if (modality === "photo") illustrate(body, venue, quote);
    body.querySelector("mark").scrollIntoView({ block: "center" });
    body.focus();
  });
}
