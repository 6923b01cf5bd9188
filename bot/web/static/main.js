// Moves between the screens, and ties the parts together.

import { Choices, chatButtons } from "./choices.js";
import { Conversation } from "./conversation.js";
import { drawDigest } from "./digest.js";
import { byId } from "./dom.js";
import { connect, exampleFile, fetchDigest } from "./server.js";
import { language, say, switchLanguage, translatePage } from "./strings.js";
import { copyText, droppedFiles } from "./transfer.js";

// The files on show, their options, and the answers so far, by options. Nothing else holds the chat.
let shown = null;
let pending = null;
let citing = null;
const KEPT_ANSWERS = 12;

function showScreen(id) {
  const changed = byId(id).hidden;
  for (const screen of ["lock", "start", "choose", "result"]) byId(screen).hidden = screen !== id;
  byId("again").hidden = id === "lock" || id === "start";
  if (changed) byId(id).querySelector("#token, h1").focus({ preventScroll: true });
}

function showPane(name) {
  byId("result").dataset.pane = name;
  // On a phone the conversation covers the digest, and Back must return to it rather than leave the page.
  if (name === "conversation" && !history.state && document.querySelector(".panes").offsetParent) {
    history.pushState(name, "");
  }
  for (const button of document.querySelectorAll(".panes button")) {
    button.ariaPressed = String(button.dataset.pane === name);
  }
}

function showBusy(busy) {
  byId("busy").hidden = !busy;
  document.querySelector("main").ariaBusy = String(busy);
  byId("status").textContent = busy ? say("working") : "";
}

// Wraps what the reader asks for, so that a failure is shown in words.
const attempt = (action) => async (...given) => {
  byId("error").hidden = true;
  try {
    await action(...given);
  } catch (error) {
    if (error.name === "AbortError") return;
    if (error.kind === "token") showScreen("lock");
    byId("error").textContent = error.message;
    byId("error").hidden = error.kind === "token" && !sessionStorage.getItem("token");
  }
};

async function load(files, options = { length: "normal", latest: true }) {
  pending?.abort();
  const request = (pending = new AbortController());
  const answers = shown?.files === files ? shown.answers : new Map();
  const { custom, ...sent } = options;
  const key = JSON.stringify([language, sent]);
  showBusy(true);
  try {
    if (!answers.has(key)) answers.set(key, await fetchDigest(files, sent, request.signal));
  } finally {
    if (pending === request) showBusy(false);
  }
  shown = { files, options, answers, answer: answers.get(key) };
  if (answers.size > KEPT_ANSWERS) answers.delete(answers.keys().next().value);
  draw(shown.answer, options);
}

const reload = attempt((options) => load(shown.files, options));
const choices = new Choices(reload);

function draw(answer, options) {
  if (answer.chat === undefined) {
    byId("chats").replaceChildren(...chatButtons(answer.chats, (chat) => reload({ ...options, chat })));
    return showScreen("choose");
  }
  choices.show(answer, options);
  const conversation = new Conversation(byId("conversation"), answer.messages);
  drawDigest(byId("digest"), answer, (indexes, origin) => {
    citing?.classList.remove("current");
    citing = origin;
    citing?.classList.add("current");
    showPane("conversation");
    conversation.reveal(indexes);
  });
  showPane("digest");
  showScreen("result");
  // Only now, since a hidden pane does not scroll.
  byId("digest").scrollTop = byId("conversation").scrollTop = 0;
  byId("status").textContent = say("done");
}

function onSubmit(id, action) {
  byId(id).onsubmit = attempt((event) => {
    event.preventDefault();
    return action();
  });
}

async function enter(token) {
  await connect(token);
  showScreen("start");
}

onSubmit("lock", () => enter(byId("token").value.trim()));
onSubmit("paste", () => load([new File([byId("text").value], "paste.txt")]));
byId("example").onclick = attempt(async () => load([await exampleFile()]));
byId("files").onchange = attempt(({ target }) => {
  const files = [...target.files];
  target.value = "";
  return files.length && load(files);
});

byId("again").onclick = attempt(() => {
  pending?.abort();
  shown = null;
  byId("text").value = "";
  for (const id of ["digest", "conversation", "chats"]) byId(id).replaceChildren();
  showScreen("start");
});

byId("language").onclick = attempt(() => {
  switchLanguage();
  translatePage();
  return shown && load(shown.files, shown.options);
});

byId("copy").onclick = attempt(async () => {
  await copyText(shown.answer.plain);
  byId("copy").textContent = byId("status").textContent = say("copied");
  setTimeout(() => (byId("copy").textContent = say("copy")), 1600);
});

for (const button of document.querySelectorAll(".panes button")) {
  button.onclick = () => showPane(button.dataset.pane);
}

function backToDigest() {
  showPane("digest");
  citing?.focus();
}
byId("conversation").onkeydown = ({ key }) => {
  if (key === "Escape") backToDigest();
};
window.onpopstate = backToDigest;

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = attempt(async (event) => {
  document.body.classList.remove("dropping");
  if (!carriesFiles(event)) return;
  event.preventDefault();
  await load(await droppedFiles(event.dataTransfer));
});

translatePage();
attempt(enter)();
