// The link to the show. Every state that arrives is whole, so reconnecting is all that recovery takes.
// The show takes a tap only in time and in turn, and its receipts say which tap it took last.

const PING_EVERY = 0.3; // All in seconds.
const DEAD_AFTER = 2;
const TAP_LASTS = 1.5;
const NOTICE_LASTS = 10; // Further taps must not hide that one went missing.
const REFUSED = 403;

const now = () => performance.now() / 1000;

export const address = (path, token, parameters = {}) =>
  `${path}?${new URLSearchParams({ ...parameters, ...(token && { token }) })}`;

export class Link {
  status = "opening"; // Then "up", "down" or "refused".
  pending = []; // Taps that may or may not have arrived.
  unsent = []; // Taps that never will.
  asking = false; // The show wants the last tap again before it obeys.

  page = String(Math.random());
  taps = 0;
  receipt = null;
  socket = null;
  knocking = null; // Ends the request that asks whether the show is back.
  askedAt = null; // When the oldest unanswered ping, or the request to connect, was sent.

  constructor(view, token, onState, onChange = () => {}) {
    Object.assign(this, { view, token, onState, onChange });
    this.connect();
    setInterval(() => this.watch(), PING_EVERY * 1000);
  }

  // `onLost` is called if the tap turns out not to have been sent.
  send(command, onLost = () => {}) {
    this.unsent = this.unsent.filter((tap) => JSON.stringify(tap.command) !== JSON.stringify(command));
    if (this.status === "up") {
      const after = this.pending[this.pending.length - 1]?.number ?? this.receipt.last;
      const tap = { number: ++this.taps, at: now(), after, until: this.clock() + TAP_LASTS, command, onLost };
      this.pending.push(tap);
      this.ping(tap);
    } else {
      this.lose([{ number: ++this.taps, at: now(), command, onLost }]);
    }
    this.onChange();
  }

  lose(taps) {
    this.unsent.push(...taps);
    taps[0]?.onLost();
  }

  // The time on the show's clock, or a little before.
  clock() {
    return this.receipt ? this.receipt.clock + now() - this.receipt.cameAt : undefined;
  }

  connect() {
    this.askedAt = now();
    this.socket = new WebSocket(`ws://${location.host}${address(`/state/${this.view}`, this.token)}`);
    this.socket.onopen = () => this.ping();
    this.socket.onclose = () => this.drop();
    this.socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.receipt) this.settle(message.receipt);
      else this.onState(message);
    };
  }

  ping(tap) {
    this.askedAt = this.askedAt ?? now();
    this.socket.send(JSON.stringify({ page: this.page, tap, taps: this.taps, at: this.clock() }));
  }

  watch() {
    if (!this.socket && !this.knocking) this.knock();
    else if (this.askedAt === null) this.ping();
    else if (now() - this.askedAt < DEAD_AFTER) return;
    else if (this.knocking) this.knocking.abort();
    else this.drop();
  }

  settle({ clock, last, asking = false }) {
    const before = this.summary();
    const clockWasReset = clock < this.receipt?.clock;
    this.receipt = { clock, last, cameAt: now() };
    this.asking = asking;
    this.askedAt = null;
    this.status = "up";
    this.pending = this.pending.filter((tap) => tap.number > last);
    // Each tap follows the one before, so if the first is too late, none will be taken.
    if (clockWasReset || clock > this.pending[0]?.until) this.lose(this.pending.splice(0));
    this.unsent = this.unsent
      .filter((tap) => tap.number > last || now() - tap.at < NOTICE_LASTS)
      .sort((one, other) => one.number - other.number);
    if (this.summary() !== before) this.onChange();
  }

  summary() {
    return [this.status, this.asking, this.pending.length, this.unsent.length].join();
  }

  drop() {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    this.status = "down";
    this.onChange();
  }

  // A WebSocket does not say why it failed, and after many failures a browser makes it wait.
  async knock() {
    this.knocking = new AbortController();
    this.askedAt = now();
    const reply = await fetch(location.href, { method: "HEAD", signal: this.knocking.signal }).catch(() => null);
    this.knocking = null;
    this.status = reply?.status === REFUSED ? "refused" : "down";
    this.onChange();
    if (reply?.ok) this.connect();
  }
}
