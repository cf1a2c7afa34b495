// What the user can do to a song. Each is one call to the API and one step of undo.

import { post } from "../common/http.js";
import { t } from "../common/language.js";
import { announce, attempt, tell } from "../common/notices.js";
import { commit, options, outlineOf, received, take, textEdited, view, work } from "./state.js";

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
    if (take()?.locked.length) addTake(await aroundLocks(take()));
    else addTake(await (work.start === "words" ? tuneFor(work) : wordsFor((take() ?? work.tune)?.song)));
  });
}

async function tuneFor({ text, title }) {
  if (!text.trim()) throw new Error(t("needWords"));
  const [made] = await post("/api/compose", { text, title: title || null, ...settings(...COMPOSE) });
  return { ...received(made, text), locked: [] };
}

async function wordsFor(song) {
  if (!song) throw new Error(t("needTune"));
  const [made] = await post("/api/lyrics", { song, model: work.settings.lyricist, ...settings(...WRITE) });
  return { ...received(made), locked: [] };
}

async function aroundLocks(old) {
  const base = work.start === "words" && textEdited() ? await reworded(old) : old;
  const lines = outlineOf(base.song).lines.map((_, index) => index + 1).filter((n) => !base.locked.includes(n));
  if (!lines.length) throw new Error(t("allLocked"));
  const [other] = await alternatives(base, lines, work.start === "tune" ? "words" : "melody", 1);
  return { ...base, ...other };
}

export async function alternatives({ song, text }, lines, what, takes) {
  const made = await post("/api/revise", { song, lines, what, takes, ...settings("about", "temperature") });
  return made.map((one) => received(one, text));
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

/** Change the take that holds a song, unless that has been undone or deleted meanwhile. */
function changeTake(song, change) {
  const index = work.takes.findIndex((other) => other.song === song);
  if (index >= 0) commit({ takes: work.takes.with(index, change(work.takes[index])), current: work.current });
}

export function useSong(old, { song, text }) {
  changeTake(old, (holder) => ({ ...holder, song, text }));
}

/** Call one of the verbs that change the current take's song. True if it worked. */
export function edit(path, fields) {
  const { current } = work;
  return inTurn("working", async () => {
    if (!work.takes[current]) return false;
    const { song, text } = work.takes[current];
    const [made] = [await post(path, { song, ...fields })].flat();
    useSong(song, received(made, text));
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
  return { ...received(made), text, locked };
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
  const read = await inTurn("reading", async () => {
    checkRoom();
    const made = await upload("/api/read", file, settings("track"));
    const brought = { tune: { name: file.name, song: made.song }, start: "tune" };
    if (made.outline.lines.every((line) => !line.text)) commit(brought);
    else addTake({ ...received(made), locked: [] }, brought);
    return made;
  });
  if (!read) return;
  if (take()?.song !== read.song) await inTurn("writing", async () => addTake(await wordsFor(read.song)));
  tell(read.remarks);
}

export function bringWords(file) {
  return inTurn("reading", async () => commit({ text: (await upload("/api/text", file)).text, start: "words" }));
}
