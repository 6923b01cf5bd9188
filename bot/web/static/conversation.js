// The messages. Only a stretch of them is in the document at once, so a year of chat opens as fast as a day.

import { element, topicClass } from "./dom.js";
import { instant, say, sayTime } from "./strings.js";

const STRETCH = 150;
const BURST = 5 * 60e3;

export class Conversation {
  constructor(pane, messages) {
    Object.assign(this, { pane, messages, cited: new Set() });
    this.draw(0);
  }

  // Marks the messages, and brings the first one into view.
  reveal(indexes) {
    const [index] = indexes;
    this.cited = new Set(indexes);
    const near = this.from <= index && index < this.to;
    if (!near) this.draw(Math.max(0, index - STRETCH / 2));
    for (const row of this.list.querySelectorAll(".message")) {
      row.classList.toggle("cited", this.cited.has(Number(row.dataset.index)));
    }
    const row = this.list.querySelector(`[data-index="${index}"]`);
    const calm = matchMedia("(prefers-reduced-motion: reduce), (max-width: 860px)").matches;
    const margin = Math.max(48, (this.pane.clientHeight - row.offsetHeight) / 2.5);
    this.pane.scrollTo({ top: row.offsetTop - margin, behavior: near && !calm ? "smooth" : "instant" });
    row.focus({ preventScroll: true });
  }

  draw(from) {
    [this.from, this.to] = [from, Math.min(this.messages.length, from + STRETCH)];
    this.list = element("ol", {}, ...this.rows(this.from, this.to));
    this.earlier = element("button", { class: "quiet more", onclick: () => this.extendUp() }, say("showEarlier"));
    this.later = element("button", { class: "quiet more", onclick: () => this.extendDown() }, say("showLater"));
    this.pane.replaceChildren(this.earlier, this.list, this.later);
    this.pane.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.pane;
      if (scrollHeight - scrollTop - clientHeight < clientHeight) this.extendDown();
      else if (scrollTop < 50) this.extendUp();
    };
    this.showEnds();
  }

  extendUp() {
    if (this.from === 0) return;
    const [from, anchor] = [Math.max(0, this.from - STRETCH), this.list.firstChild];
    const before = anchor.offsetTop;
    this.list.prepend(...this.rows(from, this.from));
    this.from = from;
    this.showEnds();
    this.pane.scrollTop += anchor.offsetTop - before;
  }

  extendDown() {
    const to = Math.min(this.messages.length, this.to + STRETCH);
    this.list.append(...this.rows(this.to, to));
    this.to = to;
    this.showEnds();
  }

  showEnds() {
    this.earlier.hidden = this.from === 0;
    this.later.hidden = this.to === this.messages.length;
  }

  *rows(from, to) {
    for (let index = from; index < to; index++) {
      const [clock, speaker, text, topic] = this.messages[index];
      const [lastClock, lastSpeaker] = this.messages[index - 1] ?? [];
      const newDay = clock && clock.slice(0, 10) !== lastClock?.slice(0, 10);
      if (newDay) yield element("li", { class: "day" }, sayTime("fullDay", instant(clock)));
      const opens = newDay || speaker !== lastSpeaker || instant(clock) - instant(lastClock) > BURST;
      const classes = ["message", topicClass(topic), opens && "opens", this.cited.has(index) && "cited"];
      yield element(
        "li",
        { class: classes.filter(Boolean).join(" "), "data-index": index, tabindex: -1 },
        element("bdi", { class: opens ? "speaker" : "unseen" }, speaker),
        element("p", { dir: "auto" }, text),
        clock && element("time", { datetime: clock }, clock.slice(11)),
      );
    }
  }
}
