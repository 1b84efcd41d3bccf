import { element } from "./dom.js";
import { PlaceMap } from "./map.js";
import { call, recommend } from "./service.js";
import { evidence, grid } from "./verdicts.js";

const town = { tiles: "", venues: [] };

function read(form) {
  const given = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
  if (given.party) given.party = Number(given.party);
  if (given.near) {
    given.near = given.near.replaceAll("−", "-").split(/[\s,;]+/).filter(Boolean).map(Number);
    if (given.near.length !== 2 || given.near.some(Number.isNaN)) {
      throw new Error("Write the position like 34.42, -119.70.");
    }
  }
  return given;
}

function occasion(label) {
  const root = document.querySelector("#occasion").content.firstElementChild.cloneNode(true);
  const part = (name) => root.querySelector(`.${name}`);
  const map = new PlaceMap(part("map"), town, choose);
  let answer, running;

  function select(id) {
    for (const row of part("grid").tBodies) row.classList.toggle("chosen", row.dataset.id === id);
    part("evidence").replaceChildren(...evidence(answer.results.find(({ venue }) => venue.id === id)));
    map.select(id);
  }

  function choose(id, column) {
    const opener = document.activeElement;
    select(id);
    const target = root.querySelector(`[data-column="${column}"]`) ?? part("evidence");
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest" });
    part("evidence").onkeydown = ({ key }) => key === "Escape" && opener.focus();
  }

  function show(found) {
    answer = found;
    part("found").hidden = !answer.results.length;
    part("grid").replaceChildren(...grid(answer, choose));
    map.show(answer.results, answer.query.near);
    if (answer.results.length) select(answer.results[0].venue.id);
  }

  function say(kind, ...lines) {
    part("status").className = `status ${kind}`;
    part("status").replaceChildren(...lines.map((line) => element("span", {}, line)));
  }

  async function ask(body) {
    running?.abort();
    const mine = (running = new AbortController());
    part("ideas").hidden = true;
    root.setAttribute("aria-busy", true);
    say("busy", "Thinking…");
    try {
      for await (const event of recommend(body(), mine.signal)) {
        if (event.answer) show(event.answer);
        else say("busy", event.message);
      }
      const count = `${answer.results.length || "No"} place${answer.results.length === 1 ? "" : "s"}`;
      say("", [count, answer.situation].filter(Boolean).join(" · "), ...answer.warnings);
    } catch (error) {
      if (!mine.signal.aborted) say("error", error.message);
    }
    if (running === mine) root.setAttribute("aria-busy", false);
  }

  part("asking").onsubmit = (event) => {
    event.preventDefault();
    ask(() => read(event.target));
  };
  part("refining").onsubmit = (event) => {
    event.preventDefault();
    const results = answer.results.map((result) => ({ ...result, verdicts: [] }));
    ask(() => ({ ...read(event.target), after: { ...answer, results } }));
    event.target.reset();
  };
  for (const idea of part("ideas").querySelectorAll("button")) {
    idea.onclick = () => {
      const fields = part("asking").elements;
      for (const [name, value] of Object.entries({ request: idea.textContent, ...idea.dataset })) fields[name].value = value;
      fields.request.focus();
      part("asking").requestSubmit();
    };
  }
  root.setAttribute("aria-label", label);
  document.querySelector("main").append(root);
  return root;
}

occasion("Occasion");
const second = occasion("Second occasion");
second.hidden = true;
document.querySelector("#compare").onclick = ({ target }) => {
  second.hidden = !second.hidden;
  target.setAttribute("aria-pressed", !second.hidden);
  if (!second.hidden) second.querySelector("input").focus();
};

const about = await (await call("about")).json();
town.tiles = about.tiles;
if (about.invented) {
  document.querySelector("#about").textContent = "Larkhaven, a sample town. All that is said about it is invented.";
}
if (about.venues <= 1000) {
  town.venues = (await (await call("venues?limit=1000")).json()).filter(({ lat }) => lat !== null);
}
