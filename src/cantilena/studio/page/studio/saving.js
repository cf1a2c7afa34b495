// Keeping the open song in the library.
//
// Each change gets a new revision name and waits in localStorage until the server has it, so
// neither a reload nor a stopped server loses it. If another tab saved first, ours becomes a copy.

import { $, h } from "../common/dom.js";
import { get, post, send } from "../common/http.js";
import { t } from "../common/language.js";
import { warn } from "../common/notices.js";
import { received, set, watch, work } from "./state.js";

const UNSAVED = "cantilena.unsaved.";
const PAUSE_MS = 400;
const RETRY_MS = 3000;
const MOST_REVISIONS = 200;

export let songId;
let seen = work;
let stored = null;
let unconfirmed = [];
let status = "";
let sending = false;
let timer;

const newName = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
export const addressOf = (id = newName()) => `/?song=${id}`;
const put = (id, save) => send("PUT", `/api/library/${id}`, save);

/** Open the song that the address names, or else the latest. */
export async function openSong() {
  await sendLeftovers();
  const listings = await get("/api/library");
  const asked = new URLSearchParams(location.search).get("song");
  rename(/^[\w-]{1,40}$/.test(asked ?? "") ? asked : listings[0]?.id ?? newName());
  if (listings.some(({ id }) => id === songId)) {
    const saved = await get(`/api/library/${songId}`);
    for (const { song } of saved.work.takes) received({ song, outline: await post("/api/outline", { song }) });
    [stored, status] = [saved.revision, "saved"];
    set(saved.work);
  }
  seen = work;
  watch(changed);
}

/** What an earlier page could not send. */
async function sendLeftovers() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(UNSAVED))) {
    const save = JSON.parse(localStorage.getItem(key));
    const id = key.slice(UNSAVED.length);
    try {
      await put(id, save).catch(async (error) => {
        if (error.status !== 409) throw error;
        const copy = newName();
        await put(copy, save);
        warn(t("recovered"), h("a.button", { href: addressOf(copy) }, t("openCopy")));
      });
      localStorage.removeItem(key);
    } catch (error) {
      warn(error.message);
    }
  }
}

function rename(id) {
  songId = id;
  history.replaceState(null, "", addressOf(id));
}

function changed() {
  if (work !== seen) {
    seen = work;
    unconfirmed = [...unconfirmed.slice(-MOST_REVISIONS), newName()];
    keepLocally();
    status = "saving";
    schedule(PAUSE_MS);
  }
  showStatus();
}

const pending = () => ({ revision: unconfirmed.at(-1), replaces: [stored, ...unconfirmed].filter(Boolean), work });

function keepLocally() {
  try {
    localStorage.setItem(UNSAVED + songId, JSON.stringify(pending()));
  } catch {
    // Too big for the browser to hold; the warning on leaving the page covers it.
    localStorage.removeItem(UNSAVED + songId);
  }
}

function schedule(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(save, milliseconds);
}

async function save() {
  if (sending || !unconfirmed.length) return;
  const sent = pending();
  sending = true;
  try {
    await put(songId, sent);
    stored = sent.revision;
    unconfirmed = unconfirmed.slice(unconfirmed.indexOf(stored) + 1);
    if (unconfirmed.length) schedule(0);
    else forget();
    status = unconfirmed.length ? "saving" : "saved";
  } catch (error) {
    if (error.status === 409) becomeCopy();
    else failed(error);
  }
  sending = false;
  showStatus();
}

function forget() {
  const kept = localStorage.getItem(UNSAVED + songId);
  // Another tab's unsent change may be there in place of ours.
  if (kept?.includes(stored)) localStorage.removeItem(UNSAVED + songId);
}

function becomeCopy() {
  warn(t("conflict"), h("a.button", { href: addressOf(songId) }, t("openOther")));
  localStorage.removeItem(UNSAVED + songId);
  rename(newName());
  keepLocally();
  schedule(0);
}

function failed(error) {
  if (error.status) warn(`${t("unsaved")}: ${error.message}`);
  else schedule(RETRY_MS);
  status = "unsaved";
}

function showStatus() {
  $("#saved").textContent = status && t(status);
  $("#saved").dataset.status = status;
}

/** Leave without saving, as the open song has just been deleted. */
export function abandon() {
  unconfirmed = [];
  localStorage.removeItem(UNSAVED + songId);
  location.assign(addressOf());
}

addEventListener("beforeunload", (event) => {
  if (unconfirmed.length && !localStorage.getItem(UNSAVED + songId)) event.preventDefault();
});
