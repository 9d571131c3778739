// A player's own part. A control is here only while the tracker offers it.

import { h } from "./elements.js";
import { bar, hitPoints, marks } from "./table.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];
const MOST_PIPS = 8;

const offered = (frame, ...commands) => frame.offers.filter((o) => commands.includes(o.command));
const takes = (offer, more) => ({ "data-offer": offer.key, "data-key": offer.key, ...more });

function button(offer, text, more) {
  return h("button", takes(offer, { type: "button", ...more }), text);
}

function field(label, more) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", required: "" };
  return h("input", { "aria-label": label, enterkeyhint: "send", ...plain, ...more });
}

function save(offer) {
  const face = (label) =>
    field(label, { type: "number", min: 1, max: 20, inputmode: "numeric", placeholder: "d20" });
  const faces = [[], ["Your d20"], ["First d20", "Second d20"]][offer.d20s];
  const hint = [
    "This one takes no d20.",
    "Roll a d20, and enter the face.",
    "Roll two d20s, and enter both faces.",
  ];
  return h(
    "form.card.ask",
    takes(offer, { "aria-label": offer.label }),
    h("h2", null, offer.label),
    h("p.quiet", null, hint[offer.d20s]),
    h(
      "div.fields",
      null,
      faces.map(face),
      faces.length > 0 && h("button.main", null, "Send"),
      button(offer, faces.length ? "Roll for me" : "Go on"),
    ),
  );
}

function initiative(offer, inFight) {
  // A phone's number pad may have no minus sign, so this asks for no such pad.
  const score = field("Your initiative", {
    type: "number",
    min: -1000,
    max: 1000,
    placeholder: "Initiative",
  });
  return h(
    inFight ? "form.card.ask" : "form",
    takes(offer, { "aria-label": "Initiative" }),
    inFight && [
      h("h2", null, "Roll initiative"),
      h("p.quiet", null, "Enter your total. Until then, the tracker's roll stands."),
    ],
    h("div.fields", null, score, h(inFight ? "button.main" : "button", null, "Send")),
  );
}

export function asks(frame) {
  const first = frame.round && offered(frame, "init").map((offer) => initiative(offer, true));
  return [offered(frame, "save", "deathsave").map(save), first];
}

export function waiting(frame) {
  return offered(frame, "save", "deathsave").map((offer) => `${offer.label} is due.`);
}

function uses(name, { left, max }, verb, offer) {
  const pips = Array.from({ length: Math.min(max, MOST_PIPS) }, (_, n) =>
    h(n < left ? "i.full" : "i"),
  );
  const label = `${left} of ${max} left`;
  const count = h(
    "span.pips",
    { role: "img", "aria-label": label },
    max > MOST_PIPS ? `${left}/${max}` : pips,
  );
  const use = offer && button(offer, verb, { "aria-label": `${verb} ${name}` });
  return h("li", null, h("span", null, name), count, use);
}

export function own(frame) {
  if (frame.own === null) return [];
  const { name, figures, marks: all } = frame.creatures[frame.own];
  const find = (command, label) => offered(frame, command).find((offer) => offer.label === label);
  const stat = (title, value) =>
    (value || value === 0) && h("div", null, h("dt", null, title), h("dd", null, value));
  const pools = figures.pools.map((pool) => `${pool.name} ${pool.hp}/${pool.max}`).reverse();
  const explained = frame.effects.filter((effect) => effect.about);
  const effect = ({ name, about }) => h("div", null, h("dt", null, name), h("dd", null, about));
  const rows = [
    ...figures.abilities.map((each) => uses(each.name, each, "Use", find("use", each.name))),
    ...figures.hitDice.map((each) =>
      uses(`Hit Dice ${each.name}`, each, "Spend", find("spend", each.name)),
    ),
  ];
  return [
    h(
      "div.sheet",
      null,
      h("div", null, h("h2", null, name), h("p.hp", null, hitPoints(figures))),
      h("dl.stats", null, stat("AC", figures.ac), stat("Init", figures.initiative)),
    ),
    bar(figures),
    pools.length > 1 && h("p.quiet.pools", null, pools.join(" · ")),
    marks(all.filter(([text]) => !explained.some((each) => each.name === text))),
    explained.length > 0 && h("dl.effects", null, explained.map(effect)),
    rows.length > 0 && h("ul.uses", null, rows),
    !frame.round && offered(frame, "init").map((offer) => initiative(offer, false)),
  ];
}

export function dice(frame) {
  const [roll] = offered(frame, "roll");
  const rolls = frame.rolls.map((text) => {
    const [, sum, total] = text.match(/^(.*) = (-?\d+)\.$/) ?? [null, text];
    return h(
      "li",
      null,
      h("span", null, sum),
      total && [h("span.unseen", null, " = "), h("b", null, total)],
    );
  });
  const die = (name) => button(roll, name, { "data-typed": name, "aria-label": `Roll ${name}` });
  const formula = field("Dice to roll", { placeholder: "2d6+3, d20+dex", maxlength: 200 });
  if (!roll && !rolls.length) return [];
  return [
    h("h2", null, "Dice"),
    roll && h("div.quick", null, DICE.map(die)),
    roll &&
      h("form.fields", takes(roll, { "aria-label": "Roll" }), formula, h("button", null, "Roll")),
    rolls.length > 0 && h("ul.rolls", null, rolls.reverse()),
  ];
}

export function dock(frame) {
  const isDue = waiting(frame).length > 0;
  return [
    isDue && h("button.due", { type: "button", "data-key": "due" }, "A save is due"),
    offered(frame, "next").map((offer) => button(offer, offer.label, { class: "main" })),
  ];
}
