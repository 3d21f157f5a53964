// Draws the lessons that the server works out.

import { RANKS, card, cardName, ink, rankSign, suitSign } from "./cards.js";
import { address, byId, follow, html, setText, svg } from "./common.js";

let ways = [];
let step = 0;
let rounds = "";

function spread(codes, caption = () => "", faded = () => false) {
  const figures = codes.map((code, n) =>
    html(
      "figure",
      { class: faded(code) ? "faded" : "" },
      card(caption(code, n) || "Card", code),
      html("figcaption", { "aria-hidden": true }, caption(code, n)),
    ),
  );
  return html("div", { class: "spread" }, ...figures);
}

function clock({ path, steps }) {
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
  const attributes = { id: "clock", viewBox: "-100 -100 200 200", role: "img" };
  return svg(
    "svg",
    { ...attributes, "aria-label": `A clock of thirteen ranks, with ${steps} steps marked` },
    svg("path", { d: hops.join("") }),
    svg("text", { class: "count", y: 12 }, `+${steps}`),
    ...hours,
  );
}

function table({ orders, steps }) {
  const rows = orders.map((order, n) =>
    html("tr", { "aria-current": n + 1 === steps }, html("th", { scope: "row" }, `+${n + 1}`), html("td", {}, order)),
  );
  return html("table", { "aria-label": "The table of orders" }, ...rows);
}

const role = (way) => (code) => ({ [way.key]: "key", [way.hidden]: "hidden" })[code] ?? "";
const heights = (way) => (code) => way.heights[way.rising.indexOf(code)] ?? role(way)(code);
const STEPS = {
  pair: (way) => [spread(way.hand, undefined, (code) => !role(way)(code))],
  clock: (way) => [spread([way.key], role(way)), clock(way), spread([way.hidden], role(way))],
  sort: (way) => [spread(way.rising, heights(way))],
  signal: (way) => [spread(way.shown.filter((code) => code !== way.key), heights(way)), table(way)],
  row: (way) => [spread([...way.shown, way.hidden], heights(way), (code) => code === way.hidden)],
};
const NAMES = Object.keys(STEPS);

function go(to) {
  if (!ways.length) return;
  step = Math.max(0, Math.min(to, NAMES.length - 1));
  byId("picture").replaceChildren(...STEPS[NAMES[step]](ways[0]));
  setText(byId("sentence"), ways[0].text[NAMES[step]]);
  setText(byId("progress"), `Step ${step + 1} of ${NAMES.length}`);
  byId("another").hidden = ways.length < 2;
}

async function teach(parameters) {
  const reply = await fetch(address("/lesson", parameters)).catch(() => null);
  const problem = reply?.ok ? "" : ((await reply?.text()) ?? "The connection is lost.");
  setText(byId("problem"), problem);
  if (problem) return;
  ways = await reply.json();
  go(0);
}

function chips(codes) {
  return codes.map((code) =>
    html("span", { class: `chip ${ink(code)}`, role: "img", "aria-label": cardName(code) }, rankSign(code), suitSign(code[1])),
  );
}

function teachRound({ shown, card: hidden, convention }) {
  byId("cards").value = [...shown, hidden].join(" ");
  teach({ cards: byId("cards").value, convention });
}

follow("class", (state) => {
  const heard = state.fifth ? [] : state.cards.filter(Boolean);
  const idle = state.rounds.length ? "Choose a round to work through it." : "None yet.";
  byId("current").replaceChildren(...(heard.length ? ["Now: ", ...chips(heard)] : [idle]));
  if (rounds === JSON.stringify(state.rounds)) return;
  rounds = JSON.stringify(state.rounds);
  const items = state.rounds.map((round) => {
    const button = html("button", {}, ...chips(round.shown), " → ", ...chips([round.card]));
    button.onclick = () => teachRound(round);
    return html("li", { value: round.number }, button);
  });
  byId("rounds").replaceChildren(...items.reverse());
  const latest = state.rounds.at(-1);
  if (!step && document.activeElement !== byId("cards")) {
    latest ? teachRound(latest) : teach({ cards: byId("cards").value });
  }
});

byId("hand").onsubmit = (event) => {
  event.preventDefault();
  teach({ cards: byId("cards").value });
};
byId("back").onclick = () => go(step - 1);
byId("next").onclick = () => go(step + 1);
byId("another").onclick = () => {
  ways.push(ways.shift());
  go(0);
};
document.onkeydown = ({ key, target }) => {
  if (target.tagName !== "INPUT" && key.startsWith("Arrow")) go(step + (key === "ArrowLeft" ? -1 : 1));
};
