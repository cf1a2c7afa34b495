// Downloading the take on screen, in any format.

import { h } from "../common/dom.js";
import { send } from "../common/http.js";
import { t } from "../common/language.js";
import { attempt } from "../common/notices.js";
import { settings } from "./actions.js";
import { closeDialog, showDialog } from "./dialog.js";
import { options, take } from "./state.js";
import { titleOf } from "./takes.js";

const GROUPS = {
  listen: ["mp3", "wav", "flac", "ogg", "html"],
  print: ["pdf", "png", "svg"],
  music: ["mid", "musicxml", "mxl", "abc", "ustx", "svp"],
  words: ["cho", "lrc", "json"],
};
const OTHER_SPELLINGS = ["midi", "xml", "chordpro"];

export function offerDownloads() {
  const listed = [...Object.values(GROUPS).flat(), ...OTHER_SPELLINGS];
  const groups = { ...GROUPS, words: [...GROUPS.words, ...options.writes.filter((format) => !listed.includes(format))] };
  showDialog(t("download"), h("div.stack", {},
    Object.entries(groups).map(([name, formats]) => h("section", {},
      h("h3.heading", {}, t(`formats:${name}`)),
      h("div.formats", {}, formats.map((format) =>
        h("button", { type: "button", "data-format": format, onclick: () => download(format) }, t(`format:${format}`), h("small", {}, `.${format}`)))))),
    h("p.hint", {}, t("downloadHint"))));
}

function download(format) {
  const title = titleOf();
  const request = { song: { ...take().song, title }, ...settings("voice", "band", "harmony", "notation", "pinyin") };
  if (format === "html") request.voice ??= options.voices[0];
  closeDialog();
  return attempt(t("making", { name: `.${format}` }), async () => {
    const href = URL.createObjectURL(await (await send("POST", `/api/files/${format}`, request)).blob());
    h("a", { href, download: `${title.slice(0, 60)}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
