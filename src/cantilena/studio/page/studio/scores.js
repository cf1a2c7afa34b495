// Each line's score. Lines are engraved as they come near the screen, and only when they change.

import { post } from "../common/http.js";
import { warn } from "../common/notices.js";
import { follow } from "/score/player.js";
import { singerOf } from "./singer.js";
import { outlineOf, work } from "./state.js";

const MOST_KEPT = 600;
const AT_ONCE = 6;
const UNITS_A_PIXEL = 2;

const drawn = new Map();
const boxes = new Map();
const near = new Set();
let busy = false;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
  engraveNear();
}, { rootMargin: "900px 0px" });

/** Show a song's line in `box`, following its singer. The old picture stays until the new is ready. */
export function showScore(box, song, index, ondraw = () => {}) {
  const old = boxes.get(box);
  boxes.set(box, { song, index, ondraw, key: old?.key, unfollow: old?.unfollow });
  if (!old) observer.observe(box);
  refresh();
}

function styleFor(box) {
  const width = Math.round((box.clientWidth * UNITS_A_PIXEL) / 100) * 100;
  const { notation, pinyin } = work.settings;
  return { width: Math.min(Math.max(width, 900), 2400), notation: notation ?? "sheet", pinyin: !!pinyin };
}

function keyOf({ song, index }, style) {
  const { lines } = outlineOf(song);
  const { repeats, heading, ...line } = lines[index];
  const neighbours = [lines[index - 1]?.chords.slice(-2), lines[index + 1]?.chords[0]];
  return JSON.stringify([line, neighbours, song.keys, song.meters, song.tempos[0], song.second_part.length, style]);
}

/** Put every picture that is ready in its place. Returns the boxes near the screen that lack one. */
function place() {
  const missing = [];
  const styles = new Map([...near].map((box) => [box, styleFor(box)]));
  for (const [box, shown] of boxes) {
    if (!box.isConnected) forget(box);
    if (!near.has(box) || !box.isConnected) continue;
    const style = styles.get(box);
    const key = keyOf(shown, style);
    if (!drawn.has(key)) missing.push({ ...shown, key, style });
    else if (!shown.done || shown.key !== key) {
      // The server's own markup, in which every word is escaped.
      if (shown.key !== key) box.innerHTML = drawn.get(key);
      shown.unfollow?.();
      Object.assign(shown, { key, done: true, unfollow: follow(box, singerOf(shown.song)) });
      shown.ondraw();
    }
  }
  return missing;
}

function forget(box) {
  boxes.get(box).unfollow?.();
  observer.unobserve(box);
  boxes.delete(box);
  near.delete(box);
}

async function engraveNear() {
  const missing = place();
  if (busy || !missing.length) return;
  const [{ song, style }] = missing;
  const batch = missing.filter((line) => line.song === song && line.style.width === style.width).slice(0, AT_ONCE);
  busy = true;
  try {
    const scores = await post("/api/score", { song, lines: batch.map(({ index }) => index + 1), ...style });
    batch.forEach(({ key }, place) => drawn.set(key, scores[place]));
  } catch (error) {
    warn(error.message);
    if (!error.status) return;
    for (const { key } of batch) drawn.set(key, "");
  } finally {
    busy = false;
  }
  for (const key of [...drawn.keys()].slice(0, -MOST_KEPT)) drawn.delete(key);
  engraveNear();
}

let waiting = false;
function refresh() {
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => {
    waiting = false;
    engraveNear();
  });
}

addEventListener("resize", refresh);
