// What the projector shows for a trick without a row. The cards are decoration, never the real deck.

import { card, stamp, turn } from "./cards.js";
import { byId, fill, html, setText } from "./common.js";
import words from "./words.js";

const SMALLEST = 0.1;
const FAN = Array(9).fill(null);
const FANS = {
  "water-and-wine": [null, "7H", null, null, "QD", null, "3H", null, "9D"],
  "whispering-jokers": ["BJ", "RJ"],
};
const found = card(words.any_card);
found.id = "found";

export function drawScene({ trick, text, card: code, position }, hint) {
  if (byId("fan").dataset.trick !== trick) {
    byId("fan").dataset.trick = trick;
    byId("fan").replaceChildren(html("div", { "aria-hidden": true }, ...fanned(FANS[trick] ?? FAN)), found);
  }
  turn(found, words.any_card, code);
  if (!code) stamp(found, hint);
  const caption = code && (position ? fill(words.found_captions[code], { position }) : words.captions[code]);
  setText(byId("title"), caption || (words[`${trick.replaceAll("-", "_")}_title`] ?? ""));
  setText(byId("instructions"), text);
  fitInstructions();
}

function fitInstructions() {
  const box = byId("instructions");
  for (let shrink = 1; shrink > SMALLEST; shrink *= 0.94) {
    box.style.setProperty("--shrink", shrink);
    if (box.scrollHeight <= box.clientHeight) return;
  }
}
addEventListener("resize", fitInstructions);

function fanned(codes) {
  const degrees = Math.min(80 / (codes.length - 1), 34);
  return codes.map((code, n) => {
    const element = card(words.any_card, code);
    element.style.transform = `rotate(${(n - (codes.length - 1) / 2) * degrees}deg)`;
    return element;
  });
}
