// A run's event log over its socket: every event once and in order, whatever happens to the line.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000; // a restarted server is back in about this long
const DOWN_AFTER_MS = 10_000; // of reconnecting: longer than a restart takes
const SILENCE_MS = 7000; // three missed heartbeats: a dead line does not always close

const WORDS = { connected: "Connected", reconnecting: "Reconnecting", down: "Connection down" };
const TONES = { connected: "good", reconnecting: "waiting", down: "bad" };

export class Feed {
  #socket;
  #timer;
  #after = 0;
  #failures = 0;
  #lostAt = null;

  // `hear` gets each of the socket's messages, and `tell` each state of the line.
  constructor(page, hear, tell = () => {}) {
    Object.assign(this, { page, hear, tell });
    this.#connect();
  }

  close() {
    this.#hangUp();
    this.#say("");
  }

  get path() {
    return `${this.page}after/${this.#after}/`;
  }

  #connect() {
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#later(() => this.#lose(), SILENCE_MS);
  }

  #receive(message) {
    this.#socket.send("read");
    this.#after = message.events?.at(-1)?.seq ?? this.#after;
    this.#failures = 0;
    this.#lostAt = null;
    this.#later(() => this.#lose(), SILENCE_MS);
    this.#say("connected");
    this.hear(message);
  }

  #lose() {
    this.#hangUp();
    this.#lostAt ??= Date.now();
    this.#say(Date.now() - this.#lostAt < DOWN_AFTER_MS ? "reconnecting" : "down");
    this.#later(() => this.#connect(), Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #later(act, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #say(state) {
    if (state === this.state) return;
    this.state = state;
    const indicator = document.getElementById("connection");
    indicator.textContent = WORDS[state] ?? "";
    indicator.className = state && `status ${TONES[state]}`;
    this.tell(state);
  }
}
