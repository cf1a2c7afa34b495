// The side panel: the words or the tune to start from, the settings, and the button that writes.

import { $, $$, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { bringTune, bringWords, fitWords, newTake } from "./actions.js";
import { commit, options, set, take, textEdited, watch, work } from "./state.js";

// A .txt dropped on "I have a tune" is an UltraStar song.
const LYRIC_FILES = { words: /\.(txt|lrc|cho|chordpro)$/i, tune: /\.(lrc|cho|chordpro)$/i };
const form = $("#brief");
const fields = $$("[name]", form);
let lastFile = null;

export const choices = (group, values) =>
  values.map((value) => h("option", { value, "data-t": `${group}:${value}` }, t(`${group}:${value}`)));

export const keyName = (key) => t(`keyOf:${key.split(" ")[1]}`, { tonic: signed(key.split(" ")[0]) });
export const signed = (name) => name.replaceAll("#", "♯").replace(/(?<=[A-G\d]b?)b/g, "♭");

export function setUpForm() {
  const { elements } = form;
  elements.key.append(...options.keys.map((key) => h("option", { value: key, "data-key-name": key })));
  elements.meter.append(...choices("meter", options.meters));
  elements.style.append(...choices("style", options.styles));
  elements.range.append(...choices("range", [...options.ranges, "custom"]));
  elements.model.append(...choices("model", options.composers));
  elements.lyricist.append(...choices("model", options.lyricists));
  $("#file").accept = options.reads.join();

  form.addEventListener("input", ({ target }) => {
    if (target.id === "text") set({ text: target.value });
    else if (target.name) set({ settings: { ...work.settings, [target.name]: target.value } });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.id === "fit") fitWords();
    else newTake();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit($("button[type=submit]:not([hidden])", form));
  });
  form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
  for (const button of $$("[data-start-from]")) {
    button.addEventListener("click", () => set({ start: button.dataset.startFrom }));
  }
  $("#example").addEventListener("click", () => commit({ text: t("exampleLyric"), start: "words" }));
  $("#file").addEventListener("change", ({ target }) => {
    if (target.files[0]) bringTune((lastFile = target.files[0]));
    target.value = "";
  });
  elements.track.addEventListener("change", () => lastFile && bringTune(lastFile));
  acceptDrops();
  watch(draw);
}

function acceptDrops() {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (LYRIC_FILES[work.start].test(file.name)) bringWords(file);
    else bringTune((lastFile = file));
  });
}

function draw() {
  const fromWords = work.start === "words";
  if ($("#text").value !== work.text) $("#text").value = work.text;
  for (const field of fields) {
    const value = work.settings[field.name] ?? field.defaultValue ?? field.options[0].value;
    if (field.value !== value) field.value = value;
  }
  for (const option of $$("[data-key-name]")) option.textContent = keyName(option.value);
  for (const button of $$("[data-start-from]")) button.ariaPressed = button.dataset.startFrom === work.start;
  for (const part of $$("[data-from]", form)) part.disabled = part.hidden = part.dataset.from !== work.start;
  $("#own-range").hidden = work.settings.range !== "custom";
  $("#tune-name").textContent = work.tune?.name ?? t("dropTune");

  const locks = take()?.locked.length ?? 0;
  $("#fit").hidden = $("#fit").disabled = !(fromWords && textEdited());
  $("#write").classList.toggle("primary", $("#fit").hidden);
  $("#write").textContent = t(take() ? (fromWords ? "newTake" : "newWords") : fromWords ? "writeTune" : "writeWords");
  $("#locks").textContent = locks ? t(fromWords ? "keepsLocked" : "keepsLockedWords", { n: locks }) : "";
}
