// A listener's way through the test. Their place is kept by the server, so a reload resumes it.

import { $, fill, h, icon } from "../common/dom.js";
import { get, post } from "../common/http.js";
import { language, speak, t } from "../common/language.js";
import { attempt, warn } from "../common/notices.js";

const STORED = "cantilena.listener";
const audio = h("audio", { preload: "auto" });
let turn = null;
let scores = {};
let heard = false;

const path = () => `/api/listeners/${localStorage.getItem(STORED)}`;

function move(next, plays) {
  [turn, scores, heard] = [next, {}, false];
  if (turn && turn.position <= turn.total) {
    audio.src = `${path()}/clips/${turn.position}`;
    if (plays) audio.play().catch(() => {});
  } else audio.pause();
  draw();
  $("main h2").focus();
}

function begin() {
  return attempt(t("working"), async () => {
    localStorage.setItem(STORED, (await post("/api/listeners")).secret);
    move(await get(path()), true);
  });
}

function leave() {
  localStorage.removeItem(STORED);
  move(null);
}

function submit(event) {
  event.preventDefault();
  return attempt(t("saving"), async () => move(await post(`${path()}/ratings`, { position: turn.position, scores }), true));
}

const heading = (text) => h("h2", { tabindex: -1 }, text);

function draw() {
  if (!turn) {
    fill($("main"), heading(t("listenIntro")), h("p", {}, t("listenAdvice")), h("button.primary", { onclick: begin }, t("begin")));
  } else if (turn.position > turn.total) {
    fill($("main"), heading(t("thanks")), h("p", {}, t("finished")), h("button", { onclick: leave }, t("nextListener")));
  } else {
    fill($("main"), clip());
    showPlayer();
  }
}

function clip() {
  const { position, total, practice_clips: practice } = turn;
  const place = position <= practice
    ? t("practiceOf", { n: position, total: practice })
    : t("clipOf", { n: position - practice, total: total - practice });
  return [
    heading(place),
    practice > 0 && position === practice + 1 && h("p", {}, t("practiceOver")),
    h("div.player", {},
      h("button.tool.primary", { id: "play", onclick: () => (audio.paused ? audio.play() : audio.pause()) }),
      h("progress", { value: 0, "aria-label": t("position") })),
    h("p.lyric", {}, turn.words),
    h("form.stack", { onsubmit: submit }, turn.questions.map(question),
      h("div.row", {}, h("span.hint.grows", { id: "todo" }, t("listenFirst")), h("button.primary.apart", { id: "next" }, t("next")))),
  ];
}

function question({ name, ...wording }) {
  const points = [...Array(turn.scale).keys()].map((index) => index + 1);
  const choose = (score) => {
    scores[name] = score;
    showPlayer();
  };
  return h("fieldset", {}, h("legend", {}, wording[language]),
    h("div.scale", {}, points.map((score) =>
      h("label", {}, h("input", { type: "radio", name, value: score, checked: scores[name] === score, onchange: () => choose(score) }), score))),
    h("div.ends.hint", {}, h("span", {}, `1 ${t("worst")}`), h("span", {}, `${turn.scale} ${t("best")}`)));
}

function showPlayer() {
  if (!$("#play")) return;
  heard ||= audio.ended;
  const [name, label] = audio.paused ? ["play", heard ? "replay" : "play"] : ["pause", "pause"];
  if (!$(`#play .icon-${name}`)) $("#play").replaceChildren(icon(name));
  $("#play").ariaLabel = $("#play").title = t(label);
  $("progress").value = audio.currentTime / audio.duration || 0;
  $("#todo").hidden = heard && turn.questions.every((asked) => scores[asked.name]);
  $("#next").disabled = !$("#todo").hidden;
}

for (const event of ["play", "pause", "ended", "timeupdate"]) audio.addEventListener(event, showPlayer);
audio.addEventListener("error", () => warn(t("offline")));
document.body.append(audio);
speak($("#language"), draw);
// A secret from another test, served here earlier, is unknown to this one.
const resumed = localStorage.getItem(STORED) && get(path()).catch((error) => error.status === 404 ? null : warn(error.message));
move(await resumed, false);
