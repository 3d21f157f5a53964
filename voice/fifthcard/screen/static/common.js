// What every view needs: making elements, and following the show's state.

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

export function address(path, parameters = {}) {
  const token = new URLSearchParams(location.search).get("token");
  return `${path}?${new URLSearchParams({ ...parameters, ...(token && { token }) })}`;
}

// Every message is the whole state, so reconnecting is all that recovery takes.
export function follow(view, onState, onLost = () => {}) {
  const socket = new WebSocket(`ws://${location.host}${address(`/state/${view}`)}`);
  socket.onmessage = (message) => onState(JSON.parse(message.data));
  socket.onclose = () => {
    onLost();
    setTimeout(() => follow(view, onState, onLost), 700);
  };
}
