// All that the page shows is in its address. The second occasion's part is nested in `beside`.
import { el } from "./dom.js";

const OF_THE_PAGE = ["beside", "quote", "of"];

export const whole = () => new URLSearchParams(location.search);

function changed(params, changes) {
  const copy = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    copy.delete(name);
    for (const each of [value ?? []].flat()) copy.append(name, each);
  }
  return copy;
}

function href(params) {
  const query = `${params}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
  return location.pathname + (query && `?${query}`);
}

function visit(url, { replace = false, state = null } = {}) {
  const isSame = url === href(whole());
  history[replace || isSame ? "replaceState" : "pushState"](state, "", url);
  dispatchEvent(new Event("navigated"));
}

/** A real link, so that it can be copied or opened in a tab. A plain click stays on the page. */
function anchor(classes, url, follow, children) {
  const made = el(`a${classes}`, ...children);
  made.href = url;
  made.addEventListener("click", (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow();
  });
  return made;
}

export const changePage = (changes, options) => visit(href(changed(whole(), changes)), options);

export function pageLink(classes, changes, ...children) {
  const follow = () => changePage(changes, { state: "linked" });
  return anchor(classes, href(changed(whole(), changes)), follow, children);
}

/** One column's part of the address. Side 0 is the first occasion, and 1 the second. */
export class Address {
  constructor(side, params) {
    Object.assign(this, { side, params });
  }

  static now(side) {
    const own = changed(whole(), Object.fromEntries(OF_THE_PAGE.map((name) => [name, null])));
    return new Address(side, side ? new URLSearchParams(whole().get("beside") ?? "") : own);
  }

  get = (name) => this.params.get(name);
  all = (name) => this.params.getAll(name);
  has = (name) => this.params.has(name);
  with = (changes) => new Address(this.side, changed(this.params, changes));
  only = (names) => new Address(this.side, new URLSearchParams([...this.params].filter(([name]) => names.includes(name))));
  anew = (params = {}) => this.only([]).with(params);
  toString = () => `${this.params}`;

  get href() {
    if (this.side) return href(changed(Address.now(0).params, { beside: `${this}` }));
    return href(changed(this.params, { beside: whole().get("beside") }));
  }

  go = (options) => visit(this.href, options);
  link = (classes, ...children) => anchor(classes, this.href, () => this.go(), children);
}
