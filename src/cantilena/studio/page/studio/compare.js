// The takes side by side: each line's contour, to look at and to play.

import { $$, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { closeDialog, showDialog } from "./dialog.js";
import { keyName } from "./form.js";
import { active, singerOf, stage } from "./singer.js";
import { chooseTake, outlineOf, work } from "./state.js";

export function compareTakes() {
  const outlines = work.takes.map(({ song }) => outlineOf(song));
  const shown = outlines[work.current];
  const count = Math.max(...outlines.map(({ lines }) => lines.length));
  const head = outlines.map(({ key, tempo }, index) => {
    const onclick = () => {
      chooseTake(index);
      closeDialog();
    };
    return h("th", { scope: "col" },
      h("button", { type: "button", "aria-pressed": index === work.current, title: t("openTake"), onclick }, t("take", { n: index + 1 })),
      h("small", {}, `${keyName(key)} · ♩ ${Math.round(tempo)}`));
  });
  // A line that only repeats an earlier one, in every take, adds nothing.
  const fresh = [...Array(count).keys()].filter((index) => outlines.some(({ lines }) => lines[index]?.repeats.every((n) => n > index)));
  const rows = fresh.map((index) => h("tr", {},
    h("th", { scope: "row" }, index + 1),
    outlines.map((outline, column) => h("td", {}, outline.lines[index] && cell(column, index, outline, shown)))));
  const table = h("table.compare", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, rows));
  showDialog(t("compareTakes"), h("div", {}, h("p.hint", {}, t("compareHint")), h("div.scrolls", {}, table)), true);
}

function cell(column, index, outline, shown) {
  const line = outline.lines[index];
  const essence = (of) => JSON.stringify(of?.notes.map(({ start, pitch, syllable }) => [start - of.start, pitch, syllable]));
  const same = outline !== shown && essence(line) === essence(shown.lines[index]);
  const singer = singerOf(work.takes[column].song);
  const onclick = () => (singer.playing && singer.line === index ? singer.pause() : singer.playLine(index));
  const label = `${t("take", { n: column + 1 })}, ${t("playLine", { n: index + 1 })}${same ? `, ${t("same")}` : ""}`;
  return h(same ? "button.contour.same" : "button.contour", { type: "button", "aria-label": label, "data-cell": `${column} ${index}`, onclick },
    contour(line, outline), h("span", {}, line.text));
}

/** A small piano roll. Its height is the take's whole range, so a chorus is seen to lift. */
function contour({ notes }, { lines }) {
  const pitches = lines.flatMap((line) => line.notes.map(({ pitch }) => pitch));
  const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
  const [from, length] = [notes[0].start, notes.at(-1).end - notes[0].start];
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  return h("div.roll", {}, notes.map(({ start, end, pitch }) => {
    const bar = h("i");
    Object.assign(bar.style, {
      left: percent((start - from) / length), width: percent((end - start) / length), bottom: percent((pitch - low) / (high - low || 1)),
    });
    return bar;
  }));
}

stage.addEventListener("state", () => {
  const playing = active?.playing && `${work.takes.findIndex(({ song }) => song === active.song)} ${active.line}`;
  for (const button of $$("[data-cell]")) button.classList.toggle("playing", button.dataset.cell === playing);
});
