// What the performer needs to be told: the link's troubles first, then the show's.

import { cardName } from "./cards.js";
import { byId, fill, html, setText } from "./common.js";
import words from "./words.js";

const MOST_TAPS_NAMED = 4;

export function drawStatus(link, state, { prompt, mayLock }) {
  const trouble = { down: words.no_link, refused: words.unpaired }[link.status];
  const faults = [
    trouble,
    tapsNamed(words.not_sent, link.unsent),
    trouble && tapsNamed(words.perhaps_not_sent, link.pending),
    ...(trouble ? [] : (state?.faults ?? [])),
  ];
  setText(byId("faults"), faults.filter(Boolean).join(" "));
  const asked = state?.prompt || prompt;
  const [said, instruction, answer] = state ? [message(state, mayLock), state.instruction, state.answer] : [[], [], []];
  write("message", trouble ? [] : asked ? [[asked]] : said);
  const shown = JSON.stringify(trouble || asked ? [] : said);
  const unseen = (sentences) => !sentences.every((each) => shown.includes(JSON.stringify(each)));
  write("instruction", unseen(instruction) ? instruction : []);
  write("answer", unseen(answer) ? [[words.last_answer], ...answer] : []);
  document.body.classList.toggle("cut-off", Boolean(trouble));
  drawCountdown(trouble ? null : state?.countdown);
}

// A sentence is its text, and whether it is a secret.
function write(id, sentences) {
  const element = byId(id);
  if (element.dataset.shown === JSON.stringify(sentences)) return;
  element.dataset.shown = JSON.stringify(sentences);
  const spans = sentences.map(([text, secret], n) => {
    const marks = secret ? { class: "secret", ...(!sentences[n - 1]?.[1] && { "data-mark": words.secret }) } : {};
    return html("span", marks, n + 1 < sentences.length ? `${text} ` : text);
  });
  element.replaceChildren(...spans);
}

function message(state, mayLock) {
  if (!state.message.length) return [[standing(state, mayLock)]];
  return state.phase === "reading_back" && !state.countdown ? [[words.reading_back], ...state.message] : state.message;
}

function standing(state, mayLock) {
  if (state.countdown) return state.hasRow ? words.counting_down : words.counting_down_rowless;
  if (state.waiting) return words.waiting;
  if (state.phase === "holding") return words.held;
  if (state.fifth && !state.revealed) return words.stopped;
  return mayLock && !state.places.length ? `${idle(state)} ${words.may_lock}` : idle(state);
}

function idle(state) {
  if (state.paused) return words.paused;
  if (state.phase === "asleep") return words.asleep;
  return state.hasRow ? words.idle : words.listening;
}

function tapsNamed(line, taps) {
  const named = (value) => (Number.isInteger(value) ? value : cardName(value));
  const names = taps.map(({ command: { card, values = [card].filter(Boolean), need, do: name } }) =>
    values.length ? values.map(named).join(" ") : (words.need_names[need] ?? words[name]),
  );
  const shown = names.length > MOST_TAPS_NAMED ? [...names.slice(0, MOST_TAPS_NAMED), "…"] : names;
  return taps.length ? fill(line, { taps: shown.join(", ") }) : "";
}

function drawCountdown(countdown) {
  const bar = byId("countdown");
  if (bar.dataset.from === String(countdown?.from)) return;
  bar.dataset.from = countdown?.from;
  bar.hidden = !countdown;
  for (const animation of bar.getAnimations()) animation.cancel();
  if (countdown) bar.animate({ width: ["100%", "0%"] }, countdown.seconds * 1000);
}
