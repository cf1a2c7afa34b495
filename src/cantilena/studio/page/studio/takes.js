// The head of the page: the title, the takes, and the key, tempo and notation of the one shown.

import { $, fill, h, icon, tool } from "../common/dom.js";
import { t } from "../common/language.js";
import { deleteTake, edit } from "./actions.js";
import { compareTakes } from "./compare.js";
import { choices, keyName, signed } from "./form.js";
import { chooseTake, options, outlineOf, set, show, take, watch, work } from "./state.js";
import { showsSyllables } from "./syllables.js";

const phone = matchMedia("(max-width: 52rem)");
let drawnFor = [];

$("#title").addEventListener("input", ({ target }) => set({ title: target.value }));

/** On a phone the song lies below the form. */
export function goToSong() {
  if (phone.matches) $("main").scrollIntoView();
  else scrollTo(0, 0);
}

addEventListener("newtake", goToSong);

export const titleOf = () => work.title || take()?.song.title || work.tune?.name.replace(/\.\w+$/, "") || t("untitled");

watch(() => {
  const empty = !take() && !showsSyllables();
  $("#welcome").hidden = !empty;
  $("#head").hidden = empty;
  if ($("#title").value !== work.title) $("#title").value = work.title;
  $("#title").placeholder = titleOf();
  document.title = empty ? "Cantilena" : `${titleOf()} · Cantilena`;
  const wanted = [work.takes, work.current, work.start, work.settings, showsSyllables(), t("take")];
  if (wanted.every((value, index) => value === drawnFor[index])) return;
  drawnFor = wanted;
  fill($("#takes"), take() && tabs());
  fill($("#facts"), take() && !showsSyllables() && facts());
});

function tabs() {
  const tab = (key, label, on, onclick) => h("button.tab", { type: "button", "data-key": key, "aria-pressed": on, onclick }, label);
  return [
    work.start === "words" && tab("syllables", t("syllables"), showsSyllables(), () => show({ syllables: true })),
    work.takes.map((_, index) =>
      tab(`take-${index}`, t("take", { n: index + 1 }), index === work.current && !showsSyllables(), () => chooseTake(index))),
    tool("plus", t("newTake"), { "data-key": "new", onclick: () => $("#brief").requestSubmit($("#write")) }),
    work.takes.length > 1 && h("button.quiet.apart", { type: "button", "data-key": "compare", onclick: compareTakes }, icon("compare"), t("compare")),
  ];
}

function facts() {
  const { song } = take();
  const { key, meter, tempo, range } = outlineOf(song);
  const convert = async (fields) => {
    if (await edit("/api/convert", fields)) return;
    fill($("#facts"), facts());
  };
  const keys = new Set([...options.keys.filter((other) => other.endsWith(key.slice(-5))), key]);
  const notation = h("select", { "data-key": "notation", "aria-label": t("notation"), onchange: ({ target }) => choose("notation", target.value) }, choices("notation", options.notations));
  notation.value = work.settings.notation ?? options.notations[0];
  return [
    h("select", { "data-key": "key", "aria-label": t("transpose"), title: t("transpose"), onchange: ({ target }) => convert({ key: target.value }) },
      [...keys].map((value) => h("option", { value, selected: value === key }, keyName(value)))),
    h("label.inline", { title: t("tempo") }, "♩ =",
      h("input.tempo", { type: "number", min: 30, max: 300, value: Math.round(tempo), "data-key": "tempo", "aria-label": t("songTempo"), onchange: ({ target }) => convert({ tempo: +target.value }) })),
    h("span", {}, meter),
    h("span", { title: t("range") }, signed(range)),
    song.model && song.model !== "composer" && h("span", {}, song.model),
    h("span.apart"),
    song.language === "zh" && h("label.check", {},
      h("input", { type: "checkbox", "data-key": "pinyin", checked: !!work.settings.pinyin, onchange: ({ target }) => choose("pinyin", target.checked ? "true" : "") }), t("pinyin")),
    notation,
    tool("trash", t("deleteTake"), { "data-key": "delete", onclick: deleteTake }),
  ];
}

const choose = (name, value) => set({ settings: { ...work.settings, [name]: value } });
