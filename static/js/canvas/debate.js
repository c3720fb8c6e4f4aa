// A debate as it stands, folded from its log. It knows no format: docs/live.md lists the events that it reads.

import { Progress } from "../stage/progress.js";
import { readDraft } from "./drafts.js";

class Seat {
  speeches = new Map(); // by step: what it last said or is saying, which may be several things at once
  confidences = new Map(); // by round
  target = null; // the seat that it now challenges
  challenge = "";
  flags = [];

  constructor(key) {
    this.key = key;
  }

  get confidence() {
    return [...this.confidences.values()].at(-1) ?? null;
  }

  get change() {
    return this.confidences.size > 1 ? this.confidence - [...this.confidences.values()].at(-2) : 0;
  }

  say(step, speech) {
    const moment = (of) => of.slice(0, of.lastIndexOf(`.${this.key}`));
    for (const earlier of this.speeches.keys())
      if (moment(earlier) !== moment(step)) this.speeches.delete(earlier);
    this.speeches.set(step, { step, ...speech });
  }
}

// Two letters that no earlier seat has: "MP", "St", "Sk"; "Au" for Audience, and then "Ar" for Auditor.
function initialsOf(name, taken) {
  const [[first, ...rest], ...laterWords] = name.split(" ").map((word) => [...word]);
  const seconds = [...laterWords.map(([letter]) => letter), ...rest.slice(0, 1), ...rest.toReversed()];
  return seconds.map((second) => first + second).find((pair) => !taken.has(pair)) ?? first;
}

export class Debate {
  progress = new Progress();
  seats = new Map(); // all who have sat
  sitting = [];
  challenges = new Map(); // every pair so far
  calls = new Map(); // the outcome of each step's call in this phase
  note = "";
  boards = new Map();
  outcome = null;
  #stages = new Set();
  #seatOfStep = new Map();
  #cued = new Set(); // steps not yet sent, as when they wait for the first to fill the vendor's cache

  take(event) {
    this.progress.take(event);
    this.#readers[event.kind]?.(event.data);
  }

  // "speaking", "thinking" or "".
  activityOf(seat) {
    const steps = [...this.progress.inFlight, ...this.#cued].filter(
      (step) => this.#seatOfStep.get(step) === seat.key,
    );
    if (steps.some((step) => seat.speeches.get(step)?.raw)) return "speaking";
    return steps.length ? "thinking" : "";
  }

  // Those in which somebody gave a confidence.
  get rounds() {
    return [...this.#stages].filter((stage) =>
      [...this.seats.values()].some((seat) => seat.confidences.has(stage)),
    );
  }

  // The calls in flight that are no seat's, such as a document's sections.
  get backstage() {
    return [...this.progress.inFlight.keys()].filter((step) => !this.#seatOfStep.has(step));
  }

  #readers = {
    roster: ({ seats }) => {
      this.sitting = seats.map(({ seat: key, name, argues }) => {
        if (!this.seats.has(key)) this.seats.set(key, new Seat(key));
        return Object.assign(this.seats.get(key), { name, argues });
      });
      const taken = new Set();
      for (const seat of this.sitting) taken.add((seat.initials = initialsOf(seat.name, taken)));
    },
    status: () => this.#cued.clear(),
    phase: () => {
      this.#cued.clear();
      this.calls.clear();
      this.note = "";
    },
    cues: ({ steps, note }) => {
      for (const [step, seat] of Object.entries(steps)) this.#seatOfStep.set(step, seat);
      this.#cued = new Set(Object.keys(steps));
      this.note = note;
    },
    sent: ({ step }) => {
      this.#cued.delete(step);
      this.calls.set(step, "sent");
    },
    call: ({ step, outcome }) => this.calls.set(step, outcome),
    drafts: ({ steps }) => {
      for (const [step, { speaker, text, afresh }] of Object.entries(steps)) {
        const seat = this.seats.get(speaker.seat);
        if (!seat) continue;
        const raw = (afresh ? "" : (seat.speeches.get(step)?.raw ?? "")) + text;
        seat.say(step, { raw });
        if (raw.includes("CHALLENGE")) this.#overhear(seat, readDraft(raw).challenge);
      }
    },
    turn: (turn) => {
      const seat = this.seats.get(turn.seat);
      if (!seat) return; // a member's own words are for the transcript
      seat.say(turn.step, turn);
      seat.target = this.seats.get(turn.challenged_seat) ?? null;
      seat.challenge = turn.challenge;
      if (seat.target) this.challenges.set(`${seat.key} ${seat.target.key}`, [seat, seat.target]);
      // A seat that argues both sides at once has no one confidence in that round.
      if (seat.speeches.size > 1) seat.confidences.delete(turn.stage);
      else if (turn.confidence !== null) seat.confidences.set(turn.stage, turn.confidence);
      this.#stages.add(turn.stage);
    },
    absent: ({ seat, step, reason }) => this.seats.get(seat)?.say(step, { absence: reason }),
    flag: (flag) => this.seats.get("auditor")?.flags.push(flag),
    board: (board) => this.boards.set(board.title, board),
    outcome: (outcome) => {
      this.outcome = outcome;
      const seat = this.seats.get(outcome.seat);
      seat?.speeches.clear();
      seat?.say("", { position: outcome.word, reasoning: outcome.text });
    },
  };

  // A guess, so that the edge appears as the challenge is spoken. The finished turn settles it.
  #overhear(speaker, challenge) {
    const named = this.sitting.filter(
      (seat) => seat !== speaker && seat.confidences.size && challenge.includes(seat.name),
    );
    const [target] = named.sort((a, b) => challenge.indexOf(a.name) - challenge.indexOf(b.name));
    if (target) Object.assign(speaker, { target, challenge });
  }
}
