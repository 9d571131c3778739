// What the GM reads aloud. New words open the card at their beginning.

import { fill, h } from "./elements.js";

const [card, speech, gist] = ["aloud", "speech", "gist"].map((id) => document.getElementById(id));
export const wide = matchMedia("(min-width: 68.75em)");
let shown = null;
let lastTurn = null;

/** Gives the paragraphs that are new. */
export function showAloud(frame) {
  const texts = frame.aloud.map((paragraphs) => paragraphs.join("\n"));
  const turn = frame.round && `${frame.round} ${frame.active}`;
  const isFirst = shown === null;
  // On a phone it makes way for the fight.
  if (turn && turn !== lastTurn && !wide.matches) card.open = false;
  lastTurn = turn;
  if (JSON.stringify(texts) === JSON.stringify(shown)) return [];

  const fresh = isFirst ? -1 : texts.findIndex((text) => !shown.includes(text));
  // After an undo, older words come back into the list, and are no news.
  const hasGrown = fresh >= 0 && !shown.includes(texts[texts.length - 1]);
  const start = hasGrown ? fresh : texts.length - 1;
  shown = texts;
  card.hidden = !texts.length;
  const passage = (paragraphs, place) =>
    h(
      place < start ? "div.earlier" : "div.fresh",
      null,
      paragraphs.map((text) => h("p", { dir: "auto" }, text)),
    );
  fill(speech, frame.aloud.map(passage));
  fill(gist, frame.aloud[start]?.[0]);
  if (isFirst || hasGrown) card.open = wide.matches || hasGrown || !turn;
  setText();
  return hasGrown ? frame.aloud.slice(start).flat() : [];
}

/** Nobody scrolls a television, so there the type shrinks until the newest words fit. */
export function setText() {
  const first = speech.querySelector(".fresh");
  if (!first || !card.open) return;
  const [heard, dice] = ["heard", "dice"].map((id) => document.getElementById(id));
  const gap = parseFloat(getComputedStyle(heard).rowGap) || 0;
  const taken =
    card.offsetHeight - speech.offsetHeight + (dice.offsetHeight && dice.offsetHeight + gap);
  speech.style.setProperty("--room", `${Math.max(heard.clientHeight - taken - 1, 120)}px`);
  const needed = () => speech.scrollHeight - first.offsetTop;
  let scale = 1;
  speech.style.setProperty("--scale", scale);
  while (wide.matches && scale > 0.55 && needed() > speech.clientHeight + 1) {
    speech.style.setProperty("--scale", (scale -= 0.04));
  }
  speech.scrollTop = first.offsetTop;
}

card.addEventListener("toggle", setText);
addEventListener("resize", () => wide.matches && setText());
