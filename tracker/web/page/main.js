// Draws each frame, and sends what the player asks for.

import { setText, showAloud, wide } from "./aloud.js";
import { follow, send } from "./contact.js";
import { fill, h } from "./elements.js";
import * as seat from "./seat.js";
import * as table from "./table.js";

const OUT_OF_TOUCH = {
  lost: "Out of touch with the tracker. Trying again…",
  full: "This link is open on too many screens. Trying again…",
  revoked: "This link no longer works. Ask the GM for a new one.",
};
const DOUBLE_TAP_MS = 400;
const REPLY_MS = 8000;
const PARTS = {
  clock: table.clock,
  stock: table.stock,
  turn: table.turn,
  seat: seat.asks,
  own: seat.own,
  order: table.order,
  dice: seat.dice,
  dock: seat.dock,
};

const part = (id) => document.getElementById(id);
const is = (state, holds) => document.body.classList.toggle(state, holds);
let last = null;
let inTouch = false;
let sending = false;
let lastTap = { what: "", at: 0 };
let replyTimer = 0;

function show(frame) {
  if (frame.trouble) return outOfTouch(frame.trouble);
  // The table's screen is left alone for hours. Browsers allow this only over HTTPS or loopback.
  if (!inTouch && frame.own === null) navigator.wakeLock?.request("screen").catch(() => {});
  inTouch = true;
  fill(part("contact"), []);
  const isOwnTurn = frame.own !== null && frame.own === frame.active;
  is("stale", false);
  is("seated", frame.own !== null);
  is("own-turn", isOwnTurn);
  is("fighting", Boolean(frame.round));
  for (const [id, draw] of Object.entries(PARTS)) fill(part(id), draw(frame));
  const read = showAloud(frame);
  is("quiet-table", !frame.aloud.length && !frame.rolls.length);
  document.title = [table.headline(frame), frame.creatures[frame.own]?.name]
    .filter(Boolean)
    .join(" · ");

  const due = seat.waiting(frame).filter((text) => !last || !seat.waiting(last).includes(text));
  const rolled = last && frame.rolls.length && String(frame.rolls) !== String(last.rolls);
  const news = [...due, ...read, ...(rolled && !sending ? frame.rolls.slice(-1) : [])];
  if (news.length) part("news").replaceChildren(...news.map((text) => h("p", null, text)));
  const hasTurned = frame.active !== last?.active || frame.round !== last?.round;
  if (last && (due.length || (isOwnTurn && hasTurned))) buzz();
  if (read.length && part("aloud").getBoundingClientRect().top < 0) {
    reply(["The GM reads aloud, at the top of the page."], true);
  }
  if (wide.matches) {
    setText();
    if (hasTurned) document.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }
  last = frame;
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

function outOfTouch(message) {
  inTouch = false;
  is("stale", true);
  fill(part("contact"), message);
}

function report(why) {
  if (why === "revoked") {
    for (const id of [...Object.keys(PARTS), "speech", "gist", "news", "reply"]) fill(part(id), []);
    showAloud({ aloud: [] });
    is("own-turn", false);
    document.title = "The table";
  }
  outOfTouch(OUT_OF_TOUCH[why]);
}

function reply(lines, ok) {
  part("reply").replaceChildren(...lines.map((text) => h("p", { class: !ok && "refused" }, text)));
  clearTimeout(replyTimer);
  if (ok) replyTimer = setTimeout(() => reply([], false), REPLY_MS);
}

/** Says whether it was done. Nothing is queued: it could arrive in another turn. */
async function act(offer, typed) {
  const tap = { what: `${offer} ${typed}`, at: performance.now() };
  if (sending || (tap.what === lastTap.what && tap.at - lastTap.at < DOUBLE_TAP_MS)) return false;
  if (!inTouch) {
    reply(["Not sent, as the tracker is out of touch."], false);
    return false;
  }
  lastTap = tap;
  is("sending", (sending = true));
  const { ok, lines } = await send(offer, typed);
  is("sending", (sending = false));
  reply(lines, ok);
  return ok;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-offer]");
  if (button) act(button.dataset.offer, button.dataset.typed ?? "");
  else if (target.closest(".due")) part("seat").querySelector("input, button").focus();
  else if (target.closest("#reply")) reply([], false);
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const typed = Array.from(form.querySelectorAll("input"), (input) => input.value).join(" ");
  // A formula stays, to be rolled again.
  if ((await act(form.dataset.offer, typed)) && !form.closest("#dice")) form.reset();
});

follow(show, report);
