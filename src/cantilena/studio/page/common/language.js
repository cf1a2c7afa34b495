// The page's own language: the browser's, until the user picks the other.

import en from "../strings/en.js";
import zh from "../strings/zh.js";

const STRINGS = { en, zh };
const STORED = "cantilena.language";

export let language = localStorage.getItem(STORED) ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/**
 * A string, with each `{name}` filled in. `one|many` goes by the value `n`, and a key such as
 * `band:brass` that has no string stands for its own last word.
 */
export function t(key, values = {}) {
  const forms = (STRINGS[language][key] ?? key.split(":").at(-1)).split("|");
  return forms.at(values.n === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Put the page into its language now, and again whenever `button` is pressed. */
export function speak(button, redraw) {
  const apply = () => {
    document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
    for (const element of document.querySelectorAll("[data-t], [data-label], [data-hint]")) {
      const { t: text, label, hint } = element.dataset;
      if (text) element.textContent = t(text);
      if (label) element.ariaLabel = element.title = t(label);
      if (hint) element.placeholder = t(hint);
    }
    [button.textContent, button.lang] = language === "zh" ? ["English", "en"] : ["中文", "zh-Hans"];
  };
  button.addEventListener("click", () => {
    language = language === "zh" ? "en" : "zh";
    localStorage.setItem(STORED, language);
    apply();
    redraw();
  });
  apply();
}
