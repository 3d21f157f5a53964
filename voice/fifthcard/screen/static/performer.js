import { RANKS, SUITS, card, cardName, ink, rankSign, suitSign, turn } from "./cards.js";
import { address, byId, follow, html, setText } from "./common.js";

const LOST = "The connection is lost. Trying again…";
let state = null;
let chosen = null; // The place being fixed, from 1. With none, a card goes to the next place.
let typedRank = null;
let sending = Promise.resolve(); // Taps must arrive in the order they were made.

function send(command) {
  sending = sending
    .then(() => fetch(address("/command"), { method: "POST", body: JSON.stringify(command) }))
    .then(async (reply) => reply.ok || setText(byId("faults"), await reply.text()))
    .catch(() => setText(byId("faults"), LOST));
  choose(null);
}

function choose(position) {
  chosen = position;
  if (state) draw(state);
}

const enter = (code) => send({ do: "card", card: code, position: chosen });
const togglePause = () => send({ do: state?.paused ? "resume" : "pause" });

const places = [1, 2, 3, 4].map((position) => {
  const button = html("button", { class: "place" }, card(`Place ${position}`));
  button.onclick = () => choose(chosen === position ? null : position);
  return button;
});
const fifth = card("Fifth card");
byId("row").append(...places, fifth);

const pad = Object.keys(SUITS).flatMap((suit) => {
  const buttons = [...RANKS].map((rank) => {
    const code = rank + suit;
    const attributes = { class: ink(code), "aria-label": cardName(code), "data-card": code };
    const button = html("button", attributes, rankSign(code), suitSign(suit));
    button.onclick = () => enter(code);
    return button;
  });
  byId("pad").append(html("div", { role: "group", "aria-label": SUITS[suit] }, ...buttons));
  return buttons;
});

function draw(next) {
  state = next;
  places.forEach((button, n) => {
    const place = state.places[n];
    turn(button.firstChild, `Place ${n + 1}${place?.doubtful ? ", doubtful" : ""}`, place?.card);
    button.classList.toggle("doubtful", Boolean(place?.doubtful));
    button.setAttribute("aria-pressed", chosen === n + 1);
  });
  turn(fifth, "Fifth card", state.fifth);
  for (const button of pad) {
    button.classList.toggle("used", state.places.some((place) => place.card === button.dataset.card));
  }
  const idle = state.held ? "The answer is held." : state.paused ? "Paused." : "Read or tap the cards.";
  setText(byId("message"), chosen ? `Tap the card for place ${chosen}.` : state.message || idle);
  setText(byId("faults"), state.faults.join(" "));
  setText(byId("pause"), state.paused ? "Resume" : "Pause");
  byId("pause").classList.toggle("lit", state.paused);
  byId("reveal").classList.toggle("lit", state.held);
  byId("level").value = state.level ?? -60;
  byId("no-level").hidden = state.level !== null;
  drawConvention();
}

function drawConvention() {
  const select = byId("convention");
  const names = Object.keys(state.conventions);
  if (select.length !== names.length) select.replaceChildren(...names.map((name) => new Option(name)));
  if (select.dataset.shown !== state.convention) select.value = select.dataset.shown = state.convention;
  const { suits, ace, sort, key, orders } = state.conventions[state.convention];
  setText(byId("rules"), `Suits ${suits}, ace ${ace}, ${sort} first, key ${key}; ${orders.join(" ")}`);
}

for (const name of ["undo", "start_over", "reveal"]) byId(name).onclick = () => send({ do: name });
byId("pause").onclick = togglePause;
byId("convention").onchange = (event) => send({ do: "convention", name: event.target.value });

const SHORTCUTS = {
  BACKSPACE: () => send({ do: "undo" }),
  ESCAPE: () => (chosen ? choose(null) : send({ do: "start_over" })),
  ARROWLEFT: () => choose(chosen ? chosen - 1 || null : 4),
  ARROWRIGHT: () => choose(chosen === 4 ? null : (chosen ?? 0) + 1),
  P: togglePause,
  R: () => send({ do: "reveal" }),
};

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.key === "Shift") return;
  if (event.target.tagName === "SELECT") return;
  const key = event.key === "0" ? "T" : event.key.toUpperCase();
  const rank = typedRank;
  typedRank = key.length === 1 && RANKS.includes(key) ? key : null;
  if (rank && key in SUITS) enter(rank + key);
  else if (!rank) SHORTCUTS[key]?.();
};

follow("performer", draw, () => setText(byId("faults"), LOST));
