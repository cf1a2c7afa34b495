// Playing a song sung. The server renders one line at a time, with the band under its bars, and the
// lines are laid over each other here: so a changed song sounds at once, and a loop has no seam.

import { send } from "../common/http.js";
import { warn } from "../common/notices.js";
import { Player } from "/score/player.js";
import { settings } from "./actions.js";
import { outlineOf } from "./state.js";

const AHEAD = 8; // seconds of sound to have ready
const BREATH = 0.2; // a word's consonants come before its note
const RING = 1.2;
const MOST_CLIPS = 24;

const singers = new WeakMap();
const clips = new Map();
let context;
let count = 0;

/** The one that plays, or did last. */
export let active = null;
/** Fires `state` and `frame` for whichever is active. */
export const stage = new EventTarget();

export function singerOf(song) {
  if (!singers.has(song)) singers.set(song, new Singer(song));
  return singers.get(song);
}

class Singer extends Player {
  /** The index of the only line that plays, or null. */
  only = null;
  looping = false;
  #id = count++;
  #lines;
  #from = 0;
  #began;
  #output = null;
  #run = null;

  constructor(song) {
    const { tempos, lines, seconds } = outlineOf(song);
    super({ tempos, parts: [] });
    this.song = song;
    this.duration = seconds;
    this.#lines = lines.map(({ start, end, notes }) => {
      const [first, last, downbeat] = [notes[0].start, notes.at(-1).end, start].map((tick) => this.secondsAt(tick));
      const period = Math.max(this.secondsAt(end) - downbeat, last - first);
      return { first, last, downbeat, period, opens: Math.min(first - BREATH, downbeat) };
    });
  }

  get waiting() {
    return this.playing && !this.#output;
  }

  get time() {
    if (!this.looping) return this.#elapsed;
    const { first, period } = this.#lines[this.only];
    return this.#elapsed < first ? this.#elapsed : first + ((this.#elapsed - first) % period);
  }

  /** Around a line that plays alone, its neighbours are silent and must not light up. */
  get tick() {
    const { first = -Infinity, last = Infinity } = this.#lines[this.only] ?? {};
    return first <= this.time && this.time < last ? super.tick : NaN;
  }

  /** The index of the line that is being sung, or comes next. */
  get line() {
    const time = this.time;
    return this.only ?? Math.max(this.#lines.findLastIndex(({ opens }) => opens <= time), 0);
  }

  get #elapsed() {
    const heard = this.#output ? context.currentTime - (context.outputLatency || 0) - this.#began : 0;
    return this.#from + Math.max(heard, 0);
  }

  /** On from a moment. A loop goes on only if the moment is in its line. */
  play(seconds = this.time) {
    const looped = this.looping && this.#lines[this.only];
    const stays = looped && (seconds === this.time || (looped.opens <= seconds && seconds < looped.last));
    return this.#start(seconds, stays ? this.only : null, !!stays);
  }

  playFrom(index) {
    return this.#start(this.#lines[index].opens, null, false);
  }

  playLine(index, looping = false) {
    return this.#start(this.#lines[index].opens, index, looping);
  }

  pause() {
    this.#from = this.time;
    this.playing = false;
    this.#hush();
    this.#announce("state");
  }

  seek(seconds) {
    if (this.playing) return void this.play(seconds);
    [this.#from, this.only, this.looping] = [seconds, null, false];
    this.#announce("state");
  }

  /** A line's sound and the seconds at which it begins. */
  #clip(index) {
    const sound = settings("voice", "band", "harmony");
    const key = JSON.stringify([this.#id, index, sound]);
    const clip = clips.get(key) ?? fetchClip({ song: this.song, line: index + 1, ...sound });
    clips.delete(key);
    clips.set(key, clip);
    clip.catch(() => clips.delete(key));
    if (clips.size > MOST_CLIPS) clips.delete(clips.keys().next().value);
    return clip;
  }

  async #start(seconds, only, looping) {
    if (active !== this) active?.stop();
    active = this;
    this.#hush();
    const run = (this.#run = new AbortController());
    [this.only, this.looping, this.playing] = [only, looping, true];
    this.#from = Math.max(seconds - BREATH * (only === null), this.#lines[only ?? 0].opens);
    this.#announce("state");
    // Without this, an iPhone's silent switch mutes the page.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    try {
      await this.#perform(run.signal);
    } catch (error) {
      if (run.signal.aborted) return;
      this.pause();
      warn(error.message);
    }
  }

  stop() {
    this.pause();
    this.seek(0);
  }

  /** Each line to lay down, with the seconds by which a loop has moved it. */
  *#cues() {
    for (let round = 0; this.only !== null && (this.looping || !round); round++) {
      yield { index: this.only, shift: round * this.#lines[this.only].period };
    }
    if (this.only !== null) return;
    // Under a pickup, the band still plays the bars of the line before.
    const first = Math.max(this.#lines.findLastIndex(({ downbeat }) => downbeat <= this.#from), 0);
    for (let index = first; index < this.#lines.length; index++) yield { index, shift: 0 };
  }

  async #perform(signal) {
    const output = new GainNode(audio());
    const ready = [];
    const lay = () => {
      if (!this.#output) this.#open(output, signal);
      for (const { buffer, at } of ready.splice(0)) {
        const source = new AudioBufferSourceNode(context, { buffer });
        const when = this.#began + at - this.#from;
        const start = Math.max(when, this.#began, context.currentTime);
        source.connect(output);
        source.start(start, start - when);
      }
    };
    await context.resume();
    for (const { index, shift } of this.#cues()) {
      const opens = this.#lines[index].opens + shift;
      if (ready.length && opens > this.#from + 1) lay();
      while (this.#output && opens - this.#elapsed > AHEAD && !signal.aborted) await sleep();
      if (signal.aborted) return;
      const { buffer, at } = await this.#clip(index);
      if (signal.aborted) return;
      // On a slow machine a line can come late. Go back to it rather than lose its first words.
      if (this.#output && !this.looping && this.#elapsed > opens + BREATH) return void this.playFrom(index);
      ready.push({ buffer, at: at + shift });
      if (this.#output) lay();
    }
    lay();
  }

  #open(output, signal) {
    this.#output = output;
    this.#began = context.currentTime + 0.05;
    output.connect(context.destination);
    const end = this.looping ? Infinity : (this.#lines[this.only]?.last ?? this.duration + RING) + RING;
    const timer = setInterval(() => this.#elapsed > end && this.stop(), 50);
    signal.addEventListener("abort", () => clearInterval(timer));
    const draw = () => {
      if (signal.aborted) return;
      this.#announce("frame");
      requestAnimationFrame(draw);
    };
    this.#announce("state");
    draw();
  }

  #hush() {
    const output = this.#output;
    this.#run?.abort();
    this.#output = null;
    output?.gain.setTargetAtTime(0, context.currentTime, 0.02);
    setTimeout(() => output?.disconnect(), 300);
  }

  #announce(event) {
    for (const target of [this, stage]) {
      if (event === "state") target.dispatchEvent(new Event("state"));
      target.dispatchEvent(new Event("frame"));
    }
  }
}

const audio = () => (context ??= new AudioContext());
const sleep = () => new Promise((wake) => setTimeout(wake, 250));

async function fetchClip(request) {
  const response = await send("POST", "/api/sound", request);
  const buffer = await audio().decodeAudioData(await response.arrayBuffer());
  return { buffer, at: +response.headers.get("starts-at") };
}
