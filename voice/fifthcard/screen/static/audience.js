import { card, hintName, labelled, stamp, turn } from "./cards.js";
import { byId, clicked, fill, keepAwake, setText } from "./common.js";
import { Link } from "./link.js";
import { drawScene } from "./scenes.js";
import words from "./words.js";

const cards = words.nth_cards.map((label) => card(label));
byId("table").append(...cards);

// The performer's own window has the token, and must not show it on the wall.
const token = new URLSearchParams(location.search).get("token") ?? sessionStorage.getItem("token");
if (token) sessionStorage.setItem("token", token);
history.replaceState(null, "", location.pathname);

const NOTICE_LASTS = 4000; // Milliseconds.
let lostClick = null;
const link = new Link("audience", token, draw, drawLink);

function draw(state) {
  document.body.classList.toggle("scene", Boolean(state.scene));
  if (state.scene) drawScene(state.scene, state.hint);
  const codes = [...state.cards, state.fifth];
  cards.forEach((element, n) => turn(element, words.nth_cards[n], codes[n]));
  if (!state.fifth) stamp(cards.at(-1), state.hint);
  document.body.classList.toggle("revealed", Boolean(state.fifth));
  setText(byId("coin"), state.coin ? fill(words.coin_caption, { coin: words.coins[state.coin] }) : "");
  setText(byId("named"), state.fifth ? words.captions[state.fifth] : "");
  const named = codes.flatMap((code, n) => (code ? [`${labelled(words.nth_cards[n], code)}.`] : []));
  setText(byId("news"), [...named, ...(state.hint ? [hintName(state.hint)] : [])].join(" "));
}

// The audience can see this too, so it is small, and says nothing about the trick.
function drawLink() {
  const down = link.status !== "up" && words.wall_no_link;
  const notices = [down, lostClick && words.wall_not_sent, !down && link.asking && words.wall_asking];
  setText(byId("link"), notices.filter(Boolean).join(" · "));
}

function onLost() {
  clearTimeout(lostClick);
  lostClick = setTimeout(() => {
    lostClick = null;
    drawLink();
  }, NOTICE_LASTS);
}

document.onkeydown = (event) => {
  const command = token && clicked(event);
  if (command) link.send(command, onLost);
};

keepAwake();
document.ondblclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
