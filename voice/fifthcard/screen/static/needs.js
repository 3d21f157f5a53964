// What a trick without a row needs from the pad. The show lists it, so no trick has code here.

import { rankSign, suitSign } from "./cards.js";
import { byId, fill, html } from "./common.js";
import words from "./words.js";

const sign = (value) => (Number.isInteger(value) ? [value] : [rankSign(value), suitSign(value[1])]);

export class Needs {
  all = [];
  chosen = null; // The name of the need that the performer has picked. With none, the trick picks.
  values = []; // What has been tapped for it so far.

  constructor(send, redraw) {
    Object.assign(this, { send, redraw });
  }

  get current() {
    const withKeys = this.all.filter((need) => need.takes.length);
    const picked = withKeys.find((need) => need.name === this.chosen);
    return picked ?? withKeys.find((need) => need.wanted) ?? withKeys[0];
  }

  get takes() {
    return this.current?.takes[this.values.length] ?? "";
  }

  get prompt() {
    return this.chosen && this.takes && fill(words.choose_for, { need: this.label(this.current), slot: words.slots[this.takes] });
  }

  label(need) {
    return words.need_names[need.name] ?? need.name;
  }

  choose(name, values = []) {
    Object.assign(this, { chosen: name, values });
    this.redraw();
  }

  enter(value) {
    const need = this.current;
    const values = [...this.values, value];
    if (values.length < need.takes.length) this.choose(need.name, values);
    else this.give(need, values);
  }

  give({ name }, values) {
    this.choose(null);
    this.send({ do: "give", need: name, values }, () => values.length && this.choose(name, values.slice(0, -1)));
  }

  draw(all) {
    if (JSON.stringify(all) !== JSON.stringify(this.all)) {
      if (!all.some((need) => need.name === this.chosen)) Object.assign(this, { chosen: null, values: [] });
      this.all = all;
      byId("needs").replaceChildren(...all.map((need) => this.button(need)));
    }
    all.forEach((need, n) => {
      if (need.takes.length) byId("needs").children[n].setAttribute("aria-pressed", need.name === this.current.name);
    });
  }

  button(need) {
    const known = need.known ? [html("b", {}, ...sign(need.known))] : [];
    const button = html("button", { "data-need": need.name }, html("span", {}, this.label(need)), ...known);
    button.onclick = () => (need.takes.length ? this.choose(need.name) : this.give(need, []));
    return button;
  }
}
