// Keeps the page in step with its address.
import { Column } from "./column.js";
import { Address, changePage, whole } from "./core/address.js";
import { el, fill } from "./core/dom.js";
import { loadTown, town } from "./core/town.js";
import { showReview } from "./parts/review.js";
import { Task } from "./parts/task.js";
import { showTicks, tray } from "./parts/ticks.js";

const main = document.querySelector("main");
const compare = document.querySelector("#compare");
const columns = [];

function show({ type } = {}) {
  const page = whole();
  const wanted = page.has("beside") ? 2 : 1;
  while (columns.length < wanted) main.append(columns[columns.push(new Column(columns.length)) - 1].root);
  for (const column of columns.splice(wanted)) {
    column.stop();
    column.root.remove();
  }
  compare.setAttribute("aria-pressed", wanted === 2);
  main.classList.toggle("two", wanted === 2);
  columns.forEach((column, side) => column.show(Address.now(side), type === "popstate"));
  showReview(page.get("of"), page.get("quote"));
  showTicks();
}

compare.addEventListener("click", () => {
  changePage({ beside: whole().has("beside") ? null : "" });
  columns[1]?.box.input.focus();
});

const opening = new Task();
fill(main, el("h1.unseen", "Agent4POI"), opening.root);
opening.run("Opening the catalogue", async ({ signal }) => {
  await loadTown(signal);
  if (town.invented) document.querySelector("#note").textContent = "Larkhaven, a sample town. All that is said about it is invented.";
  compare.hidden = false;
  fill(main);
  main.after(tray);
  addEventListener("navigated", show);
  addEventListener("popstate", show);
  show();
  if (!location.search) columns[0].box.input.focus();
});
