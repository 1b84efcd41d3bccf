// Asks for the service's token, once however many calls wait for it, and keeps it for the tab.
import { dialog, el, form } from "./dom.js";

let asking = null;

export const isAskingForToken = () => asking !== null;
export const token = () => sessionStorage.getItem("token");

// A header holds bytes, and the service compares them with the token's UTF-8.
export const bearer = (text) => `Bearer ${String.fromCharCode(...new TextEncoder().encode(text))}`;

export function askForToken() {
  asking ??= new Promise((done) => {
    const input = el("input", { type: "password", name: "token", autocomplete: "off", required: "" });
    const problem = el("p.problem", { role: "alert" });
    const submit = async (given) => {
      problem.textContent = "";
      const reply = await fetch("about", { headers: { Authorization: bearer(given.token) } }).catch(() => null);
      if (!reply || reply.status === 401) {
        problem.textContent = reply ? "That token is wrong." : "The service cannot be reached.";
        input.setAttribute("aria-invalid", true);
        return input.select();
      }
      sessionStorage.setItem("token", given.token);
      box.close();
    };
    const box = dialog(
      ".small",
      "This service needs its token",
      el("p.soft", "Whoever runs the service has it. It is kept until you close this tab."),
      form(".fields", submit, el("label.wide", "Token", input), problem, el("div.actions", el("button.strong", "Go on"))),
    );
    box.addEventListener("cancel", (event) => event.preventDefault());
    box.addEventListener("close", () => {
      asking = null;
      done();
    });
  });
  return asking;
}
