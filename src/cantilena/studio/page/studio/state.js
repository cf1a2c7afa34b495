// The open song, as the library stores it, with its history. Values are replaced, never changed.

const MOST_STEPS = 200;
const outlines = new WeakMap();
const watchers = [];

export const past = [];
export const future = [];
/** What the server offers, from /api/options. */
export const options = {};
export let work = { title: "", text: "", start: "words", settings: {}, tune: null, takes: [], current: 0 };
/** What is on screen. `line` is the one being reworked and `note` its chosen note, both from 0. */
export const view = { syllables: false, line: null, byHand: false, note: 0, everywhere: true };

export const take = () => work.takes[work.current];
export const outlineOf = (song) => outlines.get(song);
export const textEdited = () => !!take() && !!work.text.trim() && work.text.trim() !== take().text.trim();

/** The song and text in a reply, with the outline kept beside the song. `typed` stands if the words did not change. */
export function received({ song, outline, text }, typed) {
  outlines.set(song, outline);
  return { song, text: text ?? typed };
}

export function watch(watcher) {
  watchers.push(watcher);
}

export function redraw() {
  for (const watcher of watchers) watcher();
}

export function show(patch) {
  Object.assign(view, patch);
  redraw();
}

/** A change that undo leaves alone, such as typing. */
export function set(patch) {
  work = { ...work, ...patch };
  if (!take() || view.line >= outlineOf(take().song).lines.length) view.line = null;
  redraw();
}

/** A change that can be undone. */
export function commit(patch) {
  future.length = 0;
  step(patch, past);
  past.splice(0, past.length - MOST_STEPS);
}

export const undo = () => past.length && step(past.pop(), future);
export const redo = () => future.length && step(future.pop(), past);

export function chooseTake(current) {
  view.syllables = false;
  set({ current, ...followingText(work.takes[current]) });
}

/** A step holds only what it replaced, so undoing it keeps whatever was typed since. */
function step(patch, history) {
  history.push(Object.fromEntries(Object.keys(patch).map((key) => [key, work[key]])));
  if (patch.takes) view.syllables = false;
  set({ ...followingText(patch.takes?.[patch.current]), ...patch });
}

/** The text box follows the take on screen, unless it holds edits of its own. */
function followingText(next) {
  return next && (take() ? !textEdited() : !work.text.trim()) ? { text: next.text } : {};
}
