// The controls for the chat, the period and the length.

import { byId, element } from "./dom.js";
import { instant, language, say, sayTime } from "./strings.js";

const LAST_COUNTS = [200, 1000];
const option = (value, text) => element("option", { value }, text);

export function chatButtons(chats, choose) {
  return chats.map(({ name, count, first, last }) => {
    const days = first ? [...new Set([first, last].map((clock) => sayTime("date", instant(clock))))] : [];
    const facts = [say("messages", count), days.join(" – ")].filter(Boolean).join(" · ");
    const parts = [element("bdi", {}, name), element("span", {}, facts)];
    return element("li", {}, element("button", { onclick: () => choose(name) }, ...parts));
  });
}

export class Choices {
  // `ask` is called with the options whenever the reader changes one.
  constructor(ask) {
    const submit = () => ask({ chat: this.chat, length: byId("length").value, ...this.window() });
    byId("chat").onchange = () => ask({ chat: byId("chat").value, length: byId("length").value, latest: true });
    byId("length").onchange = submit;
    byId("period").onchange = () => {
      this.showControls();
      if (byId("period").value !== "custom") submit();
    };
    byId("choices").onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
    for (const [id, step] of [["earlier", -1], ["later", 1]]) {
      byId(id).onclick = () => {
        byId("period").value = `period ${this.place() + step}`;
        byId("period").onchange();
      };
    }
  }

  place() {
    const [kind, place] = byId("period").value.split(" ");
    return kind === "period" ? Number(place) : this.periods.length;
  }

  window() {
    const [kind, number] = byId("period").value.split(" ");
    if (kind === "last") return { last: number };
    if (kind === "custom") return { since: byId("since").value, until: byId("until").value, custom: true };
    const { since, until } = this.periods[number] ?? {};
    return { since, until };
  }

  show(answer, options) {
    const { count, first, last } = answer.chats.find((chat) => chat.name === answer.chat);
    Object.assign(this, { chat: answer.chat, periods: answer.periods });
    byId("chat").replaceChildren(...answer.chats.map((chat) => option(chat.name, chat.name)));
    byId("chat").value = answer.chat;
    byId("chat").hidden = answer.chats.length === 1;
    byId("length").value = options.length;
    const periods = answer.periods.map((period, place) =>
      option(`period ${place}`, `${period.label} (${period.count.toLocaleString(language)})`),
    );
    byId("period").replaceChildren(
      option("whole", say("whole")),
      ...LAST_COUNTS.filter((n) => n < count).map((n) => option(`last ${n}`, say("last", n))),
      ...(first ? [option("custom", say("custom"))] : []),
      ...periods.reverse(),
    );
    byId("period").value = this.valueFor(options, answer.messages.length === count);
    if (!options.custom) [byId("since").value, byId("until").value] = [first, last];
    this.showControls();
  }

  valueFor(options, whole) {
    if (options.custom) return "custom";
    if (options.last) return `last ${options.last}`;
    if (options.since) return `period ${this.periods.findIndex((period) => period.since === options.since)}`;
    return whole ? "whole" : `period ${this.periods.length - 1}`;
  }

  showControls() {
    byId("range").hidden = byId("period").value !== "custom";
    byId("earlier").hidden = byId("later").hidden = this.periods.length === 0;
    byId("earlier").disabled = this.place() === 0;
    byId("later").disabled = this.place() >= this.periods.length - 1;
  }
}
