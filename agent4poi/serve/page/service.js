let signingIn = null;

function signIn() {
  const form = document.querySelector("#token");
  form.hidden = false;
  form.elements.token.focus();
  signingIn ??= new Promise((done) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem("token", form.elements.token.value.trim());
      form.reset();
      form.hidden = true;
      signingIn = null;
      done();
    };
  });
  return signingIn;
}

export async function call(path, body, signal) {
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = { "Content-Type": "application/json" };
    if (token) headers.Authorization = `Bearer ${token}`;
    const method = body ? "POST" : "GET";
    const reply = await fetch(path, { method, headers, signal, body: body && JSON.stringify(body) });
    if (reply.ok) return reply;
    if (reply.status !== 401) throw new Error((await reply.json()).error);
    await signIn();
  }
}

export async function* recommend(occasion, signal) {
  const reply = await call("recommend/stream", occasion, signal);
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines.filter((text) => text.startsWith("data: "))) {
      const event = JSON.parse(line.slice(6));
      if (event.error) throw new Error(event.error);
      yield event;
      if (event.kind === "answer") return;
    }
  }
  throw new Error("The connection was lost before the answer came.");
}
