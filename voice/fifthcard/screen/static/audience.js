import { card, cardName, turn } from "./cards.js";
import { byId, follow, setText } from "./common.js";

const LABELS = ["First card", "Second card", "Third card", "Fourth card", "Fifth card"];
const cards = LABELS.map((label) => card(label));
byId("table").append(...cards);

follow("audience", (state) => {
  const codes = [...state.cards, state.fifth];
  cards.forEach((element, n) => turn(element, LABELS[n], codes[n]));
  document.body.classList.toggle("revealed", Boolean(state.fifth));
  setText(byId("caption"), state.fifth ? `The ${cardName(state.fifth)}` : "");
  const named = codes.flatMap((code, n) => (code ? `${LABELS[n]}: ${cardName(code)}.` : []));
  setText(byId("news"), named.join(" "));
});

document.ondblclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
