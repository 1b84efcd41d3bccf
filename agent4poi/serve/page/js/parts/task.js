// One line that tells of work under way: progress, Cancel, and an error with Retry.
import { button, el, fill } from "../core/dom.js";
import { isAskingForToken } from "../core/token.js";

const SLOW = 15; // seconds without news
const HUNG = 120;

export class Task {
  said = el("span.said", { role: "status" });
  detail = el("span.detail");
  action = el("span.action");
  problem = el("span.problem", { role: "alert" });
  root = el("div.task", el("span.spinner"), this.said, this.detail, this.problem, this.action);

  /** `work({signal, alive})` gives what to say when it is done. `ended` hears "stopped" or "failed". */
  async run(doing, work, ended = () => {}) {
    this.stop();
    const mine = (this.running = new AbortController());
    const began = Date.now();
    let heard = began;
    let step = "";
    const end = (state, words) => {
      if (mine.signal.aborted) return;
      this.stop();
      const retry = button(".plain", () => this.run(doing, work, ended), "Retry");
      this.show(state, words, retry);
      ended(state);
    };
    const tell = () => {
      if (isAskingForToken()) heard = Date.now();
      const silence = (Date.now() - heard) / 1000;
      const seconds = Math.floor((Date.now() - began) / 1000);
      if (silence > HUNG) return end("failed", "Nothing has come for two minutes, so the page stopped waiting.");
      const words = silence > SLOW ? "slow to reply" : step;
      this.detail.textContent = [words, seconds > 2 && `${seconds} s`].filter(Boolean).join(" · ");
    };
    const alive = (words = step) => {
      [heard, step] = [Date.now(), words];
    };
    this.clock = setInterval(tell, 500);
    this.show("busy", doing, button(".plain", () => end("stopped", "Stopped before the end."), "Cancel"));
    try {
      const words = await work({ signal: mine.signal, alive });
      if (mine.signal.aborted) return;
      clearInterval(this.clock);
      this.show("done", words);
    } catch (error) {
      end("failed", error.message);
    }
  }

  show(state, words = "", action = null) {
    const hadFocus = this.action.contains(document.activeElement);
    this.root.dataset.state = state;
    this.said.textContent = state === "failed" ? "" : words;
    this.problem.textContent = state === "failed" ? words : "";
    this.detail.textContent = "";
    fill(this.action, action);
    if (hadFocus) action?.focus();
  }

  stop() {
    this.running?.abort();
    clearInterval(this.clock);
  }
}
