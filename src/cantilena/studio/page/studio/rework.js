// The panel under the open line: alternatives to audition, or the tools to change it by hand.

import { $, fill, h, icon, tool } from "../common/dom.js";
import { t } from "../common/language.js";
import { announce, attempt } from "../common/notices.js";
import { alternatives, chosenLines, useSong } from "./actions.js";
import { handwork } from "./handwork.js";
import { showScore } from "./scores.js";
import { singerOf, stage } from "./singer.js";
import { outlineOf, show, take, view } from "./state.js";

const WHATS = ["melody", "rhythm", "pitch", "chords", "words"];
const HOW_MANY = 3;
const shelf = h("ul.alternatives");
/** The alternatives on offer, the take and line that they were made from, and what differs. */
let offer = null;

/** They stay on offer after one is used, so that the user can change their mind. */
function stillFits() {
  const { song } = take() ?? {};
  return !view.byHand && offer?.line === view.line && [offer.base, ...offer.others].some((one) => one.song === song);
}

export async function tryAnother(what) {
  const asked = (offer = { base: take(), line: view.line, what, others: [] });
  show({ byHand: false });
  drawShelf();
  asked.others = (await attempt(t("trying"), () => alternatives(asked.base, chosenLines(), what, HOW_MANY))) ?? [];
  if (offer !== asked) return;
  if (!asked.others.length) offer = null;
  else announce(t("alternativesReady", { n: HOW_MANY }));
  drawShelf();
}

export function rework() {
  const repeats = outlineOf(take().song).lines[view.line].repeats;
  const onchange = ({ target }) => {
    const what = stillFits() && offer.what;
    show({ everywhere: target.checked });
    if (what) tryAnother(what);
  };
  queueMicrotask(drawShelf);
  return [
    h("div.row", { role: "group", "aria-label": t("tryAnother") },
      h("span.label", {}, t("tryAnother")),
      WHATS.map((what) => h("button.chip", { type: "button", "data-key": what, "data-what": what, onclick: () => tryAnother(what) }, t(`what:${what}`))),
      h("button.chip", { type: "button", "data-key": "by-hand", "aria-pressed": view.byHand, onclick: () => show({ byHand: true }) }, t("byHand")),
      repeats.length > 0 && h("label.check", {},
        h("input", { type: "checkbox", "data-key": "everywhere", checked: view.everywhere, onchange }),
        t("everywhere", { lines: repeats.slice(0, 6).join(", ") + (repeats.length > 6 ? "…" : "") }))),
    view.byHand ? handwork() : shelf,
  ];
}

let shelved = null;

function drawShelf() {
  const others = stillFits() ? offer.others : null;
  for (const chip of document.querySelectorAll("[data-what]")) chip.classList.toggle("on", !!others && chip.dataset.what === offer.what);
  shelf.ariaBusy = others?.length === 0;
  // While new ones are made, the old ones keep their place, so that the page does not jump.
  if (others?.length === 0 && shelved?.line === view.line) return;
  if (shelved?.others !== others) fill(shelf, others?.map(alternative));
  shelved = others && { others, line: view.line };
  others?.forEach(({ song }, index) => {
    const [item, used] = [shelf.children[index], song === take().song];
    const letter = "ABC"[index];
    const { text, notes, chords } = outlineOf(song).lines[view.line];
    const heard = { words: text, chords: chords.map(({ name }) => name).join(" ") }[offer.what];
    item.ariaLabel = `${letter}: ${heard ?? notes.map(({ name }) => name).join(" ")}`;
    Object.assign($(".tool", item), { ariaLabel: t("playAlternative", { letter }), title: t("playAlternative", { letter }) });
    Object.assign($(".use", item), { textContent: t(used ? "inUse" : "use"), ariaPressed: used });
    showScore($(".staff", item), song, view.line);
  });
}

function alternative(other, index) {
  const [{ line }, { song }] = [offer, other];
  const singer = singerOf(song);
  return h("li", {},
    h("div.gutter", {}, tool("play", "", { onclick: () => (singer.playing ? singer.pause() : singer.playLine(line)) })),
    h("div.staff", { "aria-hidden": true, "data-text": outlineOf(song).lines[line].text }),
    h("button.use", { type: "button", "data-key": `use-${index}`, onclick: () => useSong(take().song, song === take().song ? offer.base : other) }));
}

stage.addEventListener("state", () => {
  shelved?.others.forEach(({ song }, index) => {
    $(".tool", shelf.children[index]).replaceChildren(icon(singerOf(song).playing ? "pause" : "play"));
  });
});
