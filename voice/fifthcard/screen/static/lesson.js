// Draws the lessons that the server works out.

import { RANKS, card, rankSign } from "./cards.js";
import { byId, fill, html, setText, svg } from "./common.js";
import { address } from "./link.js";
import words from "./words.js";

const LINES_A_PIECE = 8;
const RETRY_AFTER = 1000; // Milliseconds.

function spread(cards) {
  const figures = cards.map(({ card: code, caption, faded }) =>
    html(
      "figure",
      { class: faded ? "faded" : "" },
      card(caption || words.any_card, code),
      html("figcaption", { "aria-hidden": true }, caption),
    ),
  );
  return html("div", { class: "spread" }, ...figures);
}

function clock(path) {
  const steps = path.length - 1;
  const at = (rank, radius) => {
    const angle = (rank / RANKS.length) * 2 * Math.PI;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const hours = [...RANKS].map((sign, n) => {
    const place = path.indexOf(n + 1);
    const role = place === 0 ? "from" : place === steps ? "to" : place > 0 ? "passed" : "";
    const attributes = { class: role, transform: `translate(${at(n + 1, 82)})` };
    return svg("g", attributes, svg("circle", { r: 15 }), svg("text", { y: 5.5 }, rankSign(sign)));
  });
  const hops = path.slice(1).map((rank, n) => `M${at(path[n], 64)}Q${at(rank - 0.5, 42)} ${at(rank, 64)}`);
  return svg(
    "svg",
    { id: "clock", viewBox: "-100 -100 200 200", role: "img", "aria-label": fill(words.clock, { steps }) },
    svg("path", { d: hops.join("") }),
    svg("text", { class: "count", y: 12 }, `+${steps}`),
    ...hours,
  );
}

function table(orders, chosen) {
  const rows = orders.map((order, n) =>
    html("tr", { "aria-current": n + 1 === chosen }, html("th", { scope: "row" }, `+${n + 1}`), html("td", {}, order)),
  );
  return html("table", { "aria-label": words.orders }, ...rows);
}

// Up to 24 signals must fit beside the row, so the table is cut into pieces.
function signals({ headings, signals: lines, chosen: [signal, column] }) {
  const pieces = [];
  for (let first = 0; first < lines.length; first += LINES_A_PIECE) {
    const rows = lines.slice(first, first + LINES_A_PIECE).map(([number, ...orders]) => {
      const cells = orders.map((order, n) => html("td", { "aria-current": number === signal && n + 1 === column }, order));
      return html("tr", {}, html("th", { scope: "row" }, number), ...cells);
    });
    const heading = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
    pieces.push(html("table", { "aria-label": words.orders }, heading, ...rows));
  }
  return html("div", { class: "signals" }, ...pieces);
}

function drawn(part) {
  if (part.spread) return spread(part.spread);
  if (part.signals) return signals(part);
  return part.clock ? clock(part.clock) : table(part.orders, part.chosen);
}

export class Lesson {
  ways = [];
  place = { way: 0, step: 0 }; // With the cards and the convention, it is all that a reload needs.

  constructor(token, save) {
    Object.assign(this, { token, save });
    byId("back").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("another").onclick = () => this.go((this.place.way + 1) % this.ways.length, 0);
  }

  async open(place) {
    clearTimeout(this.retry);
    if (place !== this.place) this.show({});
    this.place = place;
    const { cards, convention } = place;
    const found = await fetch(address("/lesson", this.token, { cards, ...(convention && { convention }) }))
      .then(async (reply) => {
        if (reply.ok) return reply.json();
        return { problem: reply.status === 400 ? await reply.text() : words.unpaired };
      })
      .catch(() => ({ problem: words.link_lost }));
    if (place !== this.place) return;
    this.show(found);
    if (found.problem === words.link_lost) this.retry = setTimeout(() => this.open(place), RETRY_AFTER);
  }

  show({ ways = [], understood = "", problem = "" }) {
    this.ways = ways;
    setText(byId("understood"), understood);
    setText(byId("problem"), problem);
    this.draw();
  }

  step(by) {
    const { way, step } = this.place;
    if (this.ways[way]?.[step + by]) this.go(way, step + by);
  }

  go(way, step) {
    Object.assign(this.place, { way, step });
    this.save();
    this.draw();
  }

  draw() {
    const { way, step } = this.place;
    const steps = this.ways[way] ?? [];
    const { text = "", rules = [], picture = [] } = steps[step] ?? {};
    byId("picture").replaceChildren(...picture.map(drawn));
    setText(byId("sentence"), text);
    setText(byId("rules"), rules.join(" "));
    setText(byId("progress"), text && fill(words.step, { step: step + 1, steps: steps.length }));
    byId("back").disabled = !steps[step - 1];
    byId("next").disabled = !steps[step + 1];
    byId("another").disabled = this.ways.length < 2;
  }
}
