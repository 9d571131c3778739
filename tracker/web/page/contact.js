// Keeping in touch with the tracker. Frames are asked for again and again; an action is sent once.

const SILENCE_MS = 12000; // The tracker says something at least every five seconds.
const RETRY_MS = { lost: 1000, full: 5000, revoked: 5000 };
const ANSWER_MS = 8000;

/** Calls `show` with each frame, and `report` with "lost", "full" or "revoked" when they stop. */
export function follow(show, report) {
  let current = null;
  let timer = 0;

  async function listen() {
    current?.abort();
    clearTimeout(timer);
    current = null;
    // A browser allows few connections to one address, so a page that is out of sight has none.
    if (document.hidden) return report("away");
    const own = (current = new AbortController());
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => own.abort(), SILENCE_MS);
    };
    let why = "lost";
    try {
      expectMore();
      const response = await fetch("events", { signal: own.signal });
      if (response.ok) await read(response, show, expectMore);
      else why = { 404: "revoked", 429: "full" }[response.status] ?? why;
    } catch {
      // However it ended, it is tried again.
    }
    if (current !== own) return;
    report(why);
    clearTimeout(timer);
    timer = setTimeout(listen, RETRY_MS[why]);
  }

  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("offline", () => current?.abort());
  listen();
}

async function read(response, show, heard) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return;
    heard();
    const events = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = events.pop();
    const newest = events.filter((event) => event.startsWith("data: ")).pop();
    if (newest) show(JSON.parse(newest.slice("data: ".length)));
  }
}

/** Its ticket lets the tracker refuse a copy, should a browser or a proxy make one. */
export async function send(offer, typed) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const ticket = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ANSWER_MS);
  try {
    const response = await fetch("act", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ticket, offer, typed }),
      signal: patience.signal,
    });
    return { ok: response.ok, lines: (await response.json()).lines };
  } catch {
    return { ok: false, lines: ["No answer came. Look whether it was done before you try again."] };
  } finally {
    clearTimeout(timer);
  }
}
