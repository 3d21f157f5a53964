// What every view needs: making elements, filling in words, and keeping the display on.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);
export const html = (tag, ...rest) => filled(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => filled(document.createElementNS(SVG, tag), ...rest);

function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children); // Strings become text, never markup.
  return element;
}

// Setting the same text again would make a screen reader repeat it.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Put values into the {fields} of a line from words.js.
export const fill = (line, values) => line.replace(/{(\w+)}/g, (_, field) => values[field]);

export const isPlainKey = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);

// What a presentation clicker's keys mean.
export const CLICKER = {
  PageDown: "go",
  ArrowRight: "go",
  ArrowDown: "go",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  b: "toggle_pause",
  B: "toggle_pause",
  ".": "toggle_pause",
};

const DOUBLE_TAP = 500; // Milliseconds.
const SAME_SPOT = 22; // Pixels.
let lastPress = null;

// The second of two quick presses is a slip, even if another key has come under the thumb meanwhile.
export function isDouble({ timeStamp, key, clientX = 0, clientY = 0 }) {
  const last = lastPress;
  const near = last && last.key === key && Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_SPOT;
  if (near && timeStamp - last.timeStamp < DOUBLE_TAP) return true;
  lastPress = { timeStamp, key, clientX, clientY };
  return false;
}

// Return the command that a clicker's key gives, if any.
export function clicked(event) {
  const name = CLICKER[event.key];
  return name && isPlainKey(event) && (name === "toggle_pause" || !isDouble(event)) ? { do: name } : null;
}

// A browser grants the lock only at a secure or local address, and drops it when the page is hidden.
export function keepAwake(onChange = () => {}) {
  let lock = null;
  async function request() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    onChange(Boolean(lock));
    if (lock) lock.onrelease = () => onChange(false);
  }
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request); // Safari wants a touch first.
  request();
}
