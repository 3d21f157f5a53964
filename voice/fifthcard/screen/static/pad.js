// The keys of the pad, on the screen and on a keyboard: cards, or the numbers of their places.

import { RANKS, SUITS, cardName, ink, jokerSign, rankSign, suitSign } from "./cards.js";
import { byId, html, isPlainKey } from "./common.js";
import words from "./words.js";

// Each suit has a fourteenth cell, so the jokers come and go without moving a key.
const JOKERS = { H: "RJ", S: "BJ" };
const NUMBERS = Array.from({ length: RANKS.length * SUITS.length }, (_, n) => n + 1);

export class Pad {
  keys = new Map();
  takes = null; // "card", "number" or nothing.
  typed = ""; // A rank that waits for its suit, or digits that wait for Enter.

  constructor(enter, shortcut) {
    Object.assign(this, { enter, shortcut });
    for (const suit of SUITS) {
      const keys = [...RANKS].map((rank) => this.cardKey(rank + suit, rankSign(rank), suitSign(suit)));
      keys.push(suit in JOKERS ? this.cardKey(JOKERS[suit], jokerSign()) : html("span"));
      byId("pad").append(html("div", { class: "suit", role: "group", "aria-label": words.suits[suit] }, ...keys));
    }
    const numbers = NUMBERS.map((number) => this.key(number, { class: "black", "data-number": number }, number));
    byId("pad").append(html("div", { id: "numbers", role: "group", "aria-label": words.numbers }, ...numbers));
    this.draw("card", []);
    document.onkeydown = (event) => this.press(event);
  }

  cardKey(code, ...signs) {
    return this.key(code, { class: ink(code), "aria-label": cardName(code), "data-card": code }, ...signs);
  }

  key(value, attributes, ...signs) {
    const button = html("button", attributes, ...signs);
    button.onclick = () => this.enter(value);
    this.keys.set(value, button);
    return button;
  }

  draw(takes, used, jokers = false) {
    if (takes !== this.takes) this.typed = "";
    this.takes = byId("pad").dataset.takes = takes;
    for (const [value, button] of this.keys) {
      button.classList.toggle("used", used.includes(value));
      button.disabled = value in words.jokers && !jokers;
    }
  }

  press(event) {
    const key = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey || key === "SHIFT") return;
    // The list of conventions would take these keys as a choice, and a button would take Enter.
    const ours = /^(\S|ARROW.*|PAGE.*|BACKSPACE)$/.test(key) || (key === "ENTER" && this.typed);
    if (ours) event.preventDefault();
    if (!isPlainKey(event)) return;
    const typed = this.typed;
    const value = this.takes === "number" ? this.number(key) : this.card(words.typed_keys[key] ?? key);
    if (this.takes && this.keys.get(value)?.disabled === false) this.enter(value);
    // A letter after a rank is a mistyped suit, and must not reveal or pause.
    else if (!typed || key.length > 1) this.shortcut(key, event);
  }

  card(key) {
    const rank = this.typed;
    this.typed = key.length === 1 && RANKS.includes(key) ? key : "";
    return rank === "J" && key + rank in words.jokers ? key + rank : rank + key; // J B is the black joker.
  }

  number(key) {
    const digits = this.typed;
    this.typed = /^\d$/.test(key) ? (digits + key).slice(-2) : "";
    return key === "ENTER" ? Number(digits) : null;
  }
}
