import { card, turn } from "./cards.js";
import { byId, clicked, fill, html, isDouble, keepAwake, setText } from "./common.js";
import { Link } from "./link.js";
import { Needs } from "./needs.js";
import { Pad } from "./pad.js";
import { drawStatus } from "./status.js";
import words from "./words.js";

const POSITIONS = [1, 2, 3, 4];
const QUIETEST = -60;
const NEVER_TWICE = "#go, #back, #repeat, #act, #needs, .rowless #pad";
let state = null;
let chosen = null; // The place being fixed, from 1. With none, a card goes to the next place.
let mayLock = false;

const token = new URLSearchParams(location.search).get("token");
const link = new Link("performer", token, follow, draw);
const needs = new Needs(send, draw);

function follow(next) {
  const moved = next.number !== state?.number;
  state = next;
  if (moved) chosen = null;
  if (moved) needs.choose(null);
  draw();
}

function send(command, onLost) {
  chosen = null;
  link.send(command, onLost);
}

function choose(position) {
  // A fix takes two taps, and the first must already stop the reveal.
  if (position) send({ do: "wait", position });
  chosen = position;
  draw();
}

function enter(value) {
  const position = chosen;
  if (state && !state.hasRow) needs.enter(value);
  else if (position) send({ do: "fix", card: value, position }, () => (chosen = position));
  else send({ do: "card", card: value });
}

const pressed = (name) => () => send({ do: name });
const togglePause = () => send({ do: state?.paused ? "resume" : "pause" });
const ROW_KEYS = {
  BACKSPACE: pressed("undo"),
  ESCAPE: () => (chosen ? choose(null) : send({ do: "start_over" })),
  ARROWLEFT: () => choose(chosen ? chosen - 1 || null : POSITIONS.length),
  ARROWRIGHT: () => choose(POSITIONS[chosen ?? 0] ?? null),
};
const KEYS = { BACKSPACE: pressed("undo"), ESCAPE: () => needs.choose(null), R: pressed("reveal"), P: togglePause };

const pad = new Pad(enter, (key, event) => {
  const own = (state?.hasRow && ROW_KEYS[key]) || KEYS[key];
  const command = !own && clicked(event);
  if (command) send(command);
  else if (own) own();
});

const places = POSITIONS.map((position) => {
  const button = html("button", { class: "place" }, card(fill(words.place, { position })));
  button.onclick = () => choose(chosen === position ? null : position);
  return button;
});
const fifth = card(words.nth_cards[POSITIONS.length]);
fifth.append(html("span", { id: "coin" }));
byId("row").append(...places, fifth);

function draw() {
  if (state) needs.draw(state.needs);
  const prompt = chosen ? fill(words.choose_card, { position: chosen }) : needs.prompt;
  drawStatus(link, state, { prompt, mayLock });
  if (!state) return;
  const takes = state.hasRow ? "card" : needs.takes;
  document.body.classList.toggle("rowless", !state.hasRow);
  document.body.classList.toggle("no-pad", !state.hasRow && !state.needs.length);
  pad.draw(takes, [...state.places.map((place) => place.card), ...needs.values], state.jokers);
  drawRow();
  drawFooter();
  setText(byId("pause"), state.paused ? words.resume : words.pause);
  byId("pause").classList.toggle("lit", state.paused);
}

function drawRow() {
  POSITIONS.forEach((position, n) => {
    const place = state.places[n];
    turn(places[n].firstChild, fill(place?.doubtful ? words.doubtful_place : words.place, { position }), place?.card);
    places[n].classList.toggle("doubtful", Boolean(place?.doubtful));
    places[n].setAttribute("aria-pressed", chosen === position);
  });
  turn(fifth, state.hasRow ? words.nth_cards[POSITIONS.length] : words.any_card, state.fifth);
  setText(byId("coin"), words.coins[state.coin] ?? "");
  const unrevealed = Boolean(state.fifth) && !state.revealed;
  fifth.classList.toggle("private", unrevealed);
  byId("reveal").classList.toggle("lit", unrevealed || state.waiting);
  byId("go").classList.toggle("lit", state.phase === "holding" || state.waiting);
}

function drawFooter() {
  const { level, tricks, number, conventions, convention } = state;
  byId("level").value = level ?? QUIETEST;
  byId("level").hidden = level === null;
  byId("no-level").hidden = level !== null || tricks.length > 1;

  byId("act").hidden = tricks.length < 2;
  setText(byId("trick"), fill(words.trick_in_hand, { number, trick: tricks[number - 1] }));
  byId("previous-trick").disabled = number === 1;
  byId("next-trick").disabled = number === tricks.length;
  byId("next-trick").classList.toggle("lit", state.finished);

  const select = byId("convention");
  if (select.length !== conventions.length) select.replaceChildren(...conventions.map((name) => new Option(name)));
  if (select.value !== convention) select.value = convention;
  setText(byId("rules"), state.rules);
}

for (const name of ["undo", "start_over", "reveal", "back", "go", "repeat"]) byId(name).onclick = pressed(name);
byId("pause").onclick = togglePause;
byId("previous-trick").onclick = () => send({ do: "trick", number: state.number - 1 });
byId("next-trick").onclick = () => send({ do: "trick", number: state.number + 1 });
byId("convention").onchange = (event) => send({ do: "convention", name: event.target.value });
document.addEventListener("click", (event) => event.target.closest(NEVER_TWICE) && isDouble(event) && event.stopPropagation(), true);

keepAwake((awake) => {
  mayLock = !awake && matchMedia("(pointer: coarse)").matches;
  draw();
});
