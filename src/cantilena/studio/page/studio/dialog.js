// The one modal dialog.

import { $, fill, h, tool } from "../common/dom.js";
import { t } from "../common/language.js";

const dialog = $("#dialog");
const frame = $("#dialog-frame");

export function showDialog(title, content, wide = false) {
  dialog.classList.toggle("wide", wide);
  fill(frame, h("h2", { id: "dialog-title" }, title), content, tool("close", t("close"), { onclick: closeDialog }));
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => dialog.close();

dialog.addEventListener("pointerdown", ({ target }) => target === dialog && closeDialog());
dialog.addEventListener("close", () => document.body.append($("#alert")));
