// Drawing cards. A code is a rank and a suit, such as "TH"; "?" stands for either one unknown.
// "BJ" and "RJ" are the jokers, and a card from a deck of numbers is its digits.

import { fill, html, svg } from "./common.js";
import words from "./words.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

const STEM = "M-3 14C-3 32-8 43-19 50H19C8 43 3 32 3 14Z";
const leaf = (x, y) => `M${x - 22} ${y}a22 22 0 1 0 44 0a22 22 0 1 0-44 0Z`;
const bell = (x, y) => `M${x - 9} ${y}a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z`;
const SHAPES = {
  C: `${leaf(0, -28)}${leaf(-25, 11)}${leaf(25, 11)}M-8-10-10 16H10L8-10Z${STEM}`,
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  H: "M0 50C-12 26-47 6-47-22C-47-50-9-56 0-24C9-56 47-50 47-22C47 6 12 26 0 50Z",
  S: `M0-52C-12-29-45-11-45 12C-45 37-12 41 0 17C12 41 45 37 45 12C45-11 12-29 0-52Z${STEM}`,
};

// Pips lie in three columns; each height runs from -1 at the top to 1 at the bottom.
const sides = (...heights) => heights.flatMap((y) => [[-1, y], [1, y]]);
const centre = (...heights) => heights.map((y) => [0, y]);
const PIPS = {
  2: centre(-1, 1),
  3: centre(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...centre(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...centre(-0.5)],
  8: [...sides(-1, 0, 1), ...centre(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...centre(0)],
  T: [...sides(-1, -1 / 3, 1 / 3, 1), ...centre(-2 / 3, 2 / 3)],
};
const CROWNS = {
  J: "M-30 18-36-14-16 0 0-24 16 0 36-14 30 18Z",
  Q: "M-32 18-42-12-24 2-20-22-8-1 0-28 8-1 20-22 24 2 42-12 32 18Z",
  K: "M-36 18-42-18-20-2-5-16V-21H-11V-28H-5V-35H5V-28H11V-21H5V-16L20-2 42-18 36 18Z",
};

const CAP = "M-44 34-52-4Q-66-18-72 6Q-70-44-22-14Q-20-62 22-66Q4-46 22-14Q70-44 72 6Q66-18 52-4L44 34Z";
const BELLS = `${bell(-72, 14)}${bell(30, -66)}${bell(72, 14)}`;

const isNumber = (code) => /^\d+$/.test(code);
export const rankSign = (code) => words.rank_signs[RANKS.indexOf(code[0])] ?? "?";
export const ink = (code) => (code === "RJ" || /[DH]$/.test(code) ? "red" : "black");

export function cardName(code) {
  if (isNumber(code)) return code;
  if (code in words.jokers) return words.jokers[code];
  const [rank, suit] = code;
  return fill(words.card, {
    rank: words.ranks[RANKS.indexOf(rank)] ?? words.unknown_rank,
    suit: words.suits[suit] ?? words.unknown_suit,
  });
}

export const labelled = (label, code) => fill(words.labelled, { label, card: code ? cardName(code) : words.face_down });

function pip(suit, x, y, size, turned = false) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${turned ? 180 : 0})`;
  return svg("path", { d: SHAPES[suit] ?? "", transform });
}

export function suitSign(suit) {
  return svg("svg", { viewBox: "-55 -55 110 110", "aria-hidden": true }, pip(suit, 0, 0, 100));
}

export function jokerSign() {
  return svg("svg", { class: "cap", viewBox: "-85 -85 170 130", "aria-hidden": true }, svg("path", { d: CAP + BELLS }));
}

function corner(code, turn) {
  const squeezed = code[0] === "T" ? { textLength: 56, lengthAdjust: "spacingAndGlyphs" } : {};
  const rank = svg("text", { x: -91, y: -111, "font-size": 62, ...squeezed }, rankSign(code));
  return svg("g", { transform: `rotate(${turn})` }, rank, pip(code[1], -93, -76, 40));
}

function middle(code) {
  const [rank, suit] = code;
  if (code.includes("?")) return [svg("text", { y: 45, "font-size": 130 }, "?")];
  if (rank === "A") return [pip(suit, 0, 0, 135)];
  if (rank in PIPS) {
    const size = "23".includes(rank) ? 68 : "9T".includes(rank) ? 41 : 46;
    return PIPS[rank].map(([x, y]) => pip(suit, x * 40, y * 112, size, y > 0));
  }
  return [
    svg("rect", { class: "frame", x: -60, y: -135, width: 120, height: 270, rx: 10 }),
    svg("path", { class: "crown", d: CROWNS[rank], transform: "translate(0 -90)" }),
    svg("text", { y: 22, "font-size": 104 }, rankSign(code)),
    pip(suit, 0, 86, 70),
  ];
}

function marks(code) {
  if (isNumber(code)) return [svg("text", { y: 36, "font-size": 100 }, code)];
  if (code in words.jokers) {
    const cap = svg("path", { d: CAP + BELLS, transform: "translate(0 -25) scale(1.3)" });
    return [cap, svg("text", { y: 100, "font-size": 54 }, words.joker_sign)];
  }
  return [corner(code, 0), corner(code, 180), ...middle(code)];
}

function outline(className, ...children) {
  const paper = svg("rect", { class: "paper", x: -125, y: -175, width: 250, height: 350, rx: 18 });
  const attributes = { class: className, viewBox: "-125 -175 250 350", "aria-hidden": true };
  return svg("svg", attributes, paper, ...children);
}

function back() {
  const petals = Array.from({ length: 12 }, (_, n) =>
    svg("ellipse", { rx: 26, ry: 84, transform: `rotate(${n * 15})` }),
  );
  const border = svg("rect", { x: -109, y: -159, width: 218, height: 318, rx: 9 });
  const studs = [-122, 122].map((y) => svg("circle", { cy: y, r: 9 }));
  return outline("back", svg("g", {}, border, ...petals, ...studs));
}

// A card that can turn over. Until `turn` gives it a code, its face does not exist.
export function card(label, code = null) {
  const element = html("div", { class: "card", role: "img" }, html("div", { class: "sides" }, back()));
  return turn(element, label, code);
}

// What has been said of a card is stamped on its back, so that it still turns at the end.
export function stamp(element, hint) {
  element.querySelector(".stamp")?.remove();
  element.classList.toggle("stamped", Boolean(hint));
  if (!hint) return;
  const { colour, suit, rank } = hint;
  const [rankAt, suitAt, size] = rank && suit ? [-8, 42, 72] : [38, 0, 125];
  const marks = [
    svg("circle", { r: 98, class: suit || rank ? "paper" : "" }),
    ...(rank ? [svg("text", { y: rankAt, "font-size": size * 0.9 }, rankSign(rank))] : []),
    ...(suit ? [pip(suit, 0, suitAt, size)] : []),
  ];
  element.querySelector(".back").append(svg("g", { class: `stamp ${colour ?? ink(suit ?? "")}` }, ...marks));
}

// The same in words, for a screen reader.
export function hintName({ colour, suit, rank }) {
  return [words.colours[colour], words.suits[suit], words.ranks[RANKS.indexOf(rank)]].filter(Boolean).join(", ");
}

export function turn(element, label, code) {
  if (code && code !== element.dataset.card) {
    element.querySelector(".face")?.remove();
    element.firstChild.append(outline(`face ${ink(code)}`, ...marks(code)));
  }
  element.dataset.card = code ?? "";
  element.classList.toggle("up", Boolean(code));
  element.setAttribute("aria-label", labelled(label, code));
  return element;
}
