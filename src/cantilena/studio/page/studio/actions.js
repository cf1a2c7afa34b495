// What the user can do to a song. Each is one call to the API and one step of undo.

import { post } from "../common/http.js";
import { t } from "../common/language.js";
import { announce, attempt } from "../common/notices.js";
import { commit, options, outlineOf, songIn, take, textEdited, view, work } from "./state.js";

const NUMBERS = ["tempo", "temperature", "seed"];
const COMPOSE = ["key", "meter", "tempo", "range", "style", "chords", "hook", "temperature", "language", "model", "seed"];
const WRITE = ["about", "rhyme", "draft", "language", "seed"];
let queue = Promise.resolve();

/** One at a time, each on the song that the one before left, so that quick presses add up. */
function inTurn(label, job) {
  queue = queue.then(() => attempt(t(label), job));
  return queue;
}

/** The named settings that are filled in, as a request's fields. */
export function settings(...names) {
  const values = { ...work.settings };
  if (values.range === "custom") values.range = values.notes;
  const filled = names.filter((name) => values[name]?.trim());
  return Object.fromEntries(filled.map((name) => [name, NUMBERS.includes(name) ? +values[name] : values[name]]));
}

export function newTake() {
  return inTurn(work.start === "tune" ? "writing" : "composing", async () => {
    checkRoom();
    addTake(take()?.locked.length ? await aroundLocks(take()) : await afresh());
  });
}

async function afresh() {
  const { text, title, tune, start } = work;
  if (start === "words") {
    if (!text.trim()) throw new Error(t("needWords"));
    const [made] = await post("/api/compose", { text, title: title || null, ...settings(...COMPOSE) });
    return { song: songIn(made), text, locked: [] };
  }
  if (!tune) throw new Error(t("needTune"));
  const [made] = await post("/api/lyrics", { song: tune.song, model: work.settings.lyricist, ...settings(...WRITE) });
  return { song: songIn(made), text: made.outline.sheet, locked: [] };
}

async function aroundLocks(old) {
  const base = work.start === "words" && textEdited() ? await reworded(old) : old;
  const lines = outlineOf(base.song).lines.map((_, index) => index + 1).filter((n) => !base.locked.includes(n));
  if (!lines.length) throw new Error(t("allLocked"));
  const [song] = await alternatives(base.song, lines, work.start === "tune" ? "words" : "melody", 1);
  return withSong(base, song);
}

export async function alternatives(song, lines, what, takes) {
  const made = await post("/api/revise", { song, lines, what, takes, ...settings("about", "temperature") });
  return made.map(songIn);
}

function checkRoom() {
  if (work.takes.length >= options.max_takes) throw new Error(t("tooManyTakes", { n: options.max_takes }));
}

function addTake(added, more = {}) {
  view.line = null;
  commit({ takes: [...work.takes, added], current: work.takes.length, ...more });
  announce(t("takeReady", { n: work.takes.length }));
  dispatchEvent(new Event("newtake"));
}

export function deleteTake() {
  commit({ takes: work.takes.toSpliced(work.current, 1), current: Math.max(work.current - 1, 0) });
  announce(t("takeDeleted"));
}

/** A take with another song. If the words changed, so does its text. */
function withSong(old, song) {
  const { sheet } = outlineOf(song);
  return { ...old, song, text: sheet === outlineOf(old.song).sheet ? old.text : sheet };
}

/** Change the take that holds a song, unless that has been undone or deleted meanwhile. */
function changeTake(song, change) {
  const index = work.takes.findIndex((other) => other.song === song);
  if (index >= 0) commit({ takes: work.takes.with(index, change(work.takes[index])), current: work.current });
}

export function useSong(old, song) {
  changeTake(old, (holder) => withSong(holder, song));
}

/** Call one of the verbs that change the current take's song. True if it worked. */
export function edit(path, fields) {
  const { current } = work;
  return inTurn("working", async () => {
    if (!work.takes[current]) return false;
    const { song } = work.takes[current];
    const [made] = [await post(path, { song, ...fields })].flat();
    useSong(song, songIn(made));
    return true;
  });
}

export function fitWords() {
  return inTurn("composing", async () => {
    const old = take();
    const fitted = await reworded(old);
    changeTake(old.song, () => fitted);
    announce(t("fitted"));
  });
}

async function reworded(old) {
  const { text } = work;
  const [made] = await post("/api/revise", { song: old.song, lyrics: text });
  // Lines may have moved, so a lock stays with its words.
  const kept = old.locked.map((number) => outlineOf(old.song).lines[number - 1].text);
  const locked = made.outline.lines.flatMap((line, index) => (kept.includes(line.text) ? index + 1 : []));
  return { song: songIn(made), text, locked };
}

/** A line and its repeats share a lock, so that a chorus stays one chorus. */
export function toggleLock(number) {
  const { song, locked } = take();
  const lines = [number, ...outlineOf(song).lines[number - 1].repeats];
  const others = locked.filter((n) => !lines.includes(n));
  changeTake(song, (old) => ({ ...old, locked: locked.includes(number) ? others : [...others, ...lines] }));
}

/** The numbers of the lines that a change to the one being reworked applies to. */
export function chosenLines() {
  const { song, locked } = take();
  const repeats = view.everywhere ? outlineOf(song).lines[view.line].repeats : [];
  return [view.line + 1, ...repeats.filter((n) => !locked.includes(n))];
}

function upload(path, file, query = {}) {
  if (file.size > options.max_megabytes * 2 ** 20) {
    throw new Error(t("tooBig", { name: file.name, n: options.max_megabytes }));
  }
  return post(`${path}?${new URLSearchParams({ name: file.name, ...query })}`, file);
}

/** A file with words opens as it is, and a bare tune is given some. */
export async function bringTune(file) {
  const wordless = await inTurn("reading", async () => {
    checkRoom();
    const made = await upload("/api/read", file, settings("track"));
    const brought = { tune: { name: file.name, song: songIn(made) }, start: "tune" };
    if (made.outline.lines.every((line) => !line.text)) commit(brought);
    else addTake({ song: made.song, text: made.outline.sheet, locked: [] }, brought);
    return take()?.song !== made.song;
  });
  if (wordless) await inTurn("writing", async () => addTake(await afresh()));
}

export function bringWords(file) {
  return inTurn("reading", async () => commit({ text: (await upload("/api/text", file)).text, start: "words" }));
}
