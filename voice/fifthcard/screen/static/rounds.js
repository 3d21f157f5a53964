// The rounds so far, for pupils to hunt through. Turning or removing one changes this page alone.

import { card, turn } from "./cards.js";
import { byId, fill, html, setText } from "./common.js";
import words from "./words.js";

const FIFTH = words.nth_cards[4];
const MOST_IN_ONE_COLUMN = 4;
const idOf = (round) => `${round.show} ${round.serial}`;
const shownCards = (codes) => codes.map((code, n) => card(words.nth_cards[n], code));

function button(attributes, content, onclick) {
  return Object.assign(html("button", attributes, content), { onclick });
}

export class Rounds {
  all = [];
  items = new Map();

  constructor(saved, save, explain) {
    Object.assign(this, { saved, save, explain });
    byId("restore").onclick = () => this.change("removed", []);
  }

  get listed() {
    return this.all.filter((round) => !this.saved.removed.includes(idOf(round)));
  }

  follow(state) {
    const known = this.all.map(idOf);
    this.all = state.rounds.map((round) => ({ ...round, show: state.show }));
    const underWay = !state.fifth && state.cards.some(Boolean);
    const label = html("span", { class: "number" }, words.now);
    byId("current").replaceChildren(...(underWay ? [label, ...shownCards(state.cards)] : []));
    this.draw();
    if (underWay || this.all.some((round) => !known.includes(idOf(round)))) {
      byId("hunt").scrollTop = byId("hunt").scrollHeight;
    }
  }

  // A clicker turns up the oldest fifth card that is face down, or turns the last one back.
  step(by) {
    const { turned } = this.saved;
    const ids = this.listed.map(idOf);
    const id = by > 0 ? ids.find((each) => !turned.includes(each)) : turned.filter((each) => ids.includes(each)).pop();
    if (!id) return;
    this.toggle("turned", id);
    this.items.get(id).scrollIntoView({ block: "nearest" });
  }

  toggle(list, id) {
    const ids = this.saved[list];
    this.change(list, ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
  }

  change(list, ids) {
    this.saved[list] = ids;
    this.save();
    this.draw();
  }

  // Rounds that stay keep their elements, so that a card can be seen turning.
  draw() {
    const rounds = new Map(this.listed.map((round) => [idOf(round), round]));
    for (const [id, item] of this.items) {
      if (!rounds.has(id) && this.items.delete(id)) item.remove();
    }
    [...rounds].forEach(([id, round], n) => {
      if (!this.items.has(id)) {
        this.items.set(id, this.item(id, round));
        byId("rounds").insertBefore(this.items.get(id), byId("rounds").children[n] ?? null);
      }
      const shown = this.saved.turned.includes(id) ? round : {};
      turn(this.items.get(id).querySelector(".fifth .card"), FIFTH, shown.card);
      setText(this.items.get(id).querySelector(".coin"), words.coins[shown.coin] ?? "");
    });
    byId("rounds").classList.toggle("mixed", new Set(this.listed.map((round) => round.convention)).size > 1);
    byId("hunt").classList.toggle("many", rounds.size > MOST_IN_ONE_COLUMN);
    byId("no-rounds").hidden = rounds.size > 0 || byId("current").hasChildNodes();
    byId("restore").hidden = rounds.size === this.all.length;
  }

  item(id, round) {
    return html(
      "li",
      {},
      html("span", { class: "number" }, round.number),
      ...shownCards(round.shown),
      button({ class: "fifth", title: fill(words.turn_fifth, round) }, card(FIFTH), () => this.toggle("turned", id)),
      html(
        "div",
        { class: "beside" },
        html("span", { class: "coin" }),
        html("span", { class: "convention" }, round.convention),
        button({}, words.explain, () => this.explain(round)),
        button({}, words.remove, () => this.toggle("removed", id)),
      ),
    );
  }
}
