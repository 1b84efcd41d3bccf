// Calls to the service. Replies are remembered, so that Back and Undo are instant.
import { askForToken, bearer, token } from "./token.js";

const REMEMBERED = 200;
const memory = new Map();

export const forget = () => memory.clear();

function remember(key, value) {
  memory.set(key, value);
  if (memory.size > REMEMBERED) memory.delete(memory.keys().next().value);
  return value;
}

export async function call(path, body, signal) {
  for (;;) {
    const sent = token();
    const headers = { "Content-Type": "application/json", ...(sent && { Authorization: bearer(sent) }) };
    const options = { method: body ? "POST" : "GET", headers, signal, body: body && JSON.stringify(body) };
    const reply = await fetch(path, options).catch(() => {
      throw new Error("The service cannot be reached.");
    });
    if (reply.ok) return reply;
    if (reply.status !== 401) {
      const problem = await reply.json().catch(() => ({}));
      throw new Error(problem.error ?? `The service failed (${reply.status}).`);
    }
    if (sent === token()) await askForToken();
  }
}

export async function post(path, body, signal) {
  const key = JSON.stringify([path, body]);
  return memory.get(key) ?? remember(key, await (await call(path, body, signal)).json());
}

export const get = (path, query = {}, signal) => post(`${path}?${new URLSearchParams(query)}`, undefined, signal);

/** Gives the answer, and tells `hear` of each event before it. */
export async function recommend(body, signal, hear) {
  const key = JSON.stringify(["recommend", body]);
  if (memory.has(key)) return memory.get(key);
  const reply = await call("recommend/stream", body, signal);
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => ({ done: true }));
  let rest = "";
  for (let part = await next(); !part.done; part = await next()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines.filter((text) => text.startsWith("data: "))) {
      const event = JSON.parse(line.slice(6));
      if (event.error) throw new Error(event.error);
      if (event.kind === "answer") return remember(key, event.answer);
      hear(event);
    }
  }
  throw new Error("The connection was lost before the answer came.");
}
