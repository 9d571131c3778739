// What everyone sees: the clock, the turn and the order.

import { h } from "./elements.js";

const SEGMENTS = { unhurt: 4, hurt: 3, bloodied: 2, "near death": 1 };
const TONES = { unhurt: "good", hurt: "good", bloodied: "warn", "near death": "bad" };

export function clock(frame) {
  const sky = frame.night ? "night" : "day";
  return [
    h(`span.sky.${sky}`, { role: "img", "aria-label": sky }),
    h("b", null, frame.time),
    " ",
    h("span.date", null, frame.date),
  ];
}

export function stock({ lights, supplies }) {
  const item = (kind, name, left) => h("li", { class: kind }, `${name} `, h("b", null, left));
  return [
    lights.map((light) => item(light.low ? "light warn" : "light", light.name, light.left)),
    supplies.map(([name, left]) => item(left ? null : "warn", name, left)),
  ];
}

export function headline({ creatures, active, own, round, rest }) {
  if (active === null) return rest || (round ? "A fight is on" : "Adventuring");
  return active === own ? "Your turn" : `${creatures[active].name} is up`;
}

export function turn(frame) {
  const { creatures, next, own, round } = frame;
  const name = next === own ? "you" : creatures[next]?.name;
  return [
    round && h("p.round", null, `Round ${round}`),
    h("h1", null, headline(frame)),
    next !== null && h("p.next", null, "Next: ", h("b", null, name)),
  ];
}

export function marks(list) {
  const chips = list.map(([text, tone]) => [h("span.mark", { class: tone }, text), " "]);
  return list.length > 0 && h("p.marks", { "data-key": "marks" }, chips);
}

/** One bar, with the pool that is lost last on the left. */
export function bar({ pools, level }) {
  const parts = pools.filter((pool) => pool.max > 0).reverse();
  const part = (pool, place) => {
    const share = (100 * Math.max(0, pool.hp)) / pool.max;
    const filled = h("i", { class: place ? "reserve" : TONES[level], style: `width:${share}%` });
    return h("span", { style: `flex-grow:${pool.max}` }, filled);
  };
  return h("div.bar", { "aria-hidden": "true" }, parts.map(part));
}

export function hitPoints({ hp, max }) {
  return [h("b", null, hp), `/${max}`, h("span.unseen", null, " hit points")];
}

function health({ figures, health: word }) {
  if (figures) return h("div.health", null, h("span", null, hitPoints(figures)), bar(figures));
  const lit = (step) => step <= (SEGMENTS[word] ?? 0) && h("i", { class: TONES[word] });
  const steps = word in SEGMENTS && [1, 2, 3, 4].map((step) => h("span", null, lit(step)));
  const gauge = steps && h("div.bar.steps", { "aria-hidden": "true" }, steps);
  return h("div.health", null, h("span.word", null, word), gauge);
}

function row(frame, creature, place) {
  const kinds = [creature.figures ? "party" : "other", creature.status];
  const [isUp, isNext] = [place === frame.active, place === frame.next];
  const tag = isUp ? "Now" : isNext && "Next";
  return h(
    "li",
    { class: kinds.join(" "), "aria-current": isUp && "true" },
    h("span.badge", { "aria-hidden": "true" }, initials(creature.name)),
    h(
      "div.who",
      null,
      h("span.name", null, h("bdi", null, creature.name), " ", tag && h("span.tag", null, tag)),
      marks(creature.marks),
    ),
    health(creature),
  );
}

function initials(name) {
  return [...name][0] + (name.match(/ (\d\d?)$/)?.[1] ?? "");
}

export function order(frame) {
  const rows = frame.creatures.map((creature, place) => row(frame, creature, place));
  const title = frame.round ? "Initiative" : "At the table";
  return [
    h("h2", { id: "order-title" }, title),
    rows.length
      ? h("ol", { tabindex: 0, "aria-label": title, style: `--rows:${rows.length}` }, rows)
      : h("p.quiet", null, "Nobody is here yet."),
  ];
}
