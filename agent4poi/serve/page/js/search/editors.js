// A small form for each kind of chip. Each takes the chip's value, or null to add one.
import { button, dialog, el, form } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { get } from "../core/service.js";
import { whereAmI } from "../core/town.js";
import { capital, distance, duration, either } from "../core/words.js";
import { completing, placeOptions } from "../parts/complete.js";
import { position } from "./conversation.js";

export const COMPANY = { solo: "Alone", partner: "With a partner", friends: "With friends", family: "With family", colleagues: "With colleagues" };
export const PER = { person: "a head", total: "in all", item: "each", night: "a night" };
const BANDS = { 1: "$", 2: "$$", 3: "$$$", 4: "$$$$" };
const RADII = [0.25, 0.5, 1, 2, 5, 10, 25];

const number = (text) => (text ? Number(text) : null);
const input = (name, value, more = {}) => el("input", { name, value, autocomplete: "off", maxlength: 200, ...more });
const needed = (name, value, more) => input(name, value, { required: "", pattern: ".*\\S.*", ...more });

function select(name, options, value) {
  const option = ([key, text]) => el("option", { value: key, selected: key === `${value ?? ""}` && "" }, text);
  return el("select", { name }, options.map(option));
}

/** `read(values)` gives the refinement, or throws what is wrong. */
function editor(title, refine, fields, read) {
  const problem = el("p.problem", { role: "alert" });
  const submit = async (values) => {
    try {
      const refinement = await read(values);
      box.close();
      refine({ ...refinement, say: capital(refinement.say) });
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const actions = el("div.actions", button("", () => box.close(), "Cancel"), el("button.strong", "Apply"));
  const box = dialog(".small", title, form(".fields", submit, fields, problem, actions));
  box.addEventListener("outside", () => box.close());
  return problem;
}

function kinds(value, refine) {
  const field = el("label.wide", "One kind, or several with “or”", needed("kinds", value.join(" or ")));
  editor("What kind of place?", refine, field, (given) => {
    const kinds = given.kinds.split(/,| or /).map((text) => text.trim()).filter(Boolean);
    return { say: either(kinds), edit: { set: { kinds } } };
  });
}

function need(value, refine, wording) {
  const strengths = Object.entries({ must: "I need it", wish: "It would be nice", avoid: "I want to avoid it" });
  const fields = [
    el("label.wide", value.allergy ? "Allergic to" : "What", needed("text", value.text)),
    !value.allergy && el("label.wide", "How much it matters", select("strength", strengths, value.wanted ? value.role : "avoid")),
  ];
  editor(value.allergy ? "An allergy" : "A need", refine, fields, ({ text, strength = "avoid" }) => {
    const role = strength === "avoid" ? (value.wanted ? "must" : value.role) : strength;
    const changed = { ...value, text, role, wanted: strength !== "avoid", any_of: text === value.text ? value.any_of : [] };
    return { say: wording.need(changed), edit: { drop: { needs: value.text }, add: { needs: changed } } };
  });
}

function place(value, refine, wording) {
  const written = (spot) => spot.name || `${spot.lat}, ${spot.lon}`;
  let chosen = value;
  const name = needed("name", value && written(value), { placeholder: "A street, an area or a landmark" });
  const choose = (spot) => (name.value = written((chosen = spot)));
  const locate = () => whereAmI().then((at) => (name.value = at.join(", ")), (error) => (problem.textContent = error.message));
  const own = value?.on ? null : value?.radius_km;
  const radii = [...new Set([...RADII, own ?? 1])].sort((a, b) => a - b).map((km) => [`${km}`, distance(km)]);
  const fields = [
    el("div.wide.completed", el("label", "Near", name), completing(name, (text, signal) => placeOptions(text.trim(), signal, choose))),
    el("label", "Within", select("radius", [["", "Automatic"], ...radii], own)),
    button(".locate", locate, icon("locate"), "Use my position"),
  ];
  const problem = editor("Where?", refine, fields, async ({ name, radius }) => {
    const [lat, lon] = position(name) ?? [];
    let spot = chosen && name === written(chosen) ? chosen : lat !== undefined && { name: "", kind: "position", lat, lon, radius_km: null };
    spot ||= (await get("places", { text: name, limit: 1 }))[0];
    if (!spot) throw new Error(`No place called “${name}” is known here.`);
    const changed = radius ? { ...spot, radius_km: number(radius), on: false } : spot;
    return { say: wording.place(changed), edit: { set: { place: changed } } };
  });
}

function when(value, refine) {
  const field = el("label.wide", "A day, a time or both", needed("when", value, { placeholder: "Friday 19:30, Sunday morning, now" }));
  editor("When?", refine, field, ({ when }) => ({ say: when, edit: { set: { when } } }));
}

function stay(value, refine) {
  const field = el("label.wide", "Minutes", input("minutes", value, { type: "number", min: 1, max: 1440, required: "" }));
  editor("For how long?", refine, field, ({ minutes }) => ({ say: `for ${duration(+minutes)}`, edit: { set: { stay_minutes: +minutes } } }));
}

function who(value, refine, wording) {
  const fields = [
    el("label", "Company", select("company", [["", "Anyone"], ...Object.entries(COMPANY)], value?.company)),
    el("label", "People", input("party", value?.party, { type: "number", min: 1, max: 9999 })),
  ];
  editor("Who is coming?", refine, fields, ({ company, party }) => {
    const set = { company: company || null, party: number(party) };
    return { say: wording.who(set) || "anyone", edit: { set } };
  });
}

function budget(value, refine, wording) {
  const sum = (name) => input(name, value?.[name], { type: "number", min: 0, step: "any" });
  const band = (name) => select(name, [["", "Any"], ...Object.entries(BANDS)], value?.[name]);
  const fields = [
    el("label", "At least", sum("low")),
    el("label", "At most", sum("high")),
    el("label.wide", "Counted", select("per", Object.entries(PER), value?.per)),
    el("label", "Lowest price band", band("min_band")),
    el("label", "Highest price band", band("max_band")),
  ];
  editor("What budget?", refine, fields, ({ per, ...figures }) => {
    const numbers = Object.fromEntries(Object.entries(figures).map(([name, text]) => [name, number(text)]));
    const isSet = Object.values(figures).some(Boolean);
    const changed = isSet ? { currency: value?.currency ?? "$", ...numbers, per: figures.low || figures.high ? per : null } : null;
    return { say: changed ? wording.budget(changed) : "any budget", edit: { set: { budget: changed } } };
  });
}

export const editors = { kinds, need, place, when, stay, who, budget };
