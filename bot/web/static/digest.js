// The digest's sections, as the server laid them out.

import { chart } from "./chart.js";
import { element, topicClass } from "./dom.js";
import { say } from "./strings.js";

const spansOf = (line) => line.spans.map(([style, text]) => element("bdi", { class: style }, text));
const styled = (line, wanted) => line.spans.find(([style]) => style === wanted)?.[1];

function point(line, reveal) {
  const address = styled(line, "url");
  const generated = !address && !styled(line, "quote");
  const onclick = () => reveal(line.sources, cite);
  const cite = element(
    "button",
    { class: generated ? "point generated" : "point", title: say("source"), onclick },
    element("span", { class: "words" }, ...spansOf(line)),
    element("span", { class: "cite" }, line.label || "→"),
  );
  const outward = { class: "outward", href: address, target: "_blank", rel: "noopener noreferrer" };
  const link = /^https?:\/\//i.test(address) && element("a", { ...outward, "aria-label": say("openLink") }, "↗");
  return element("li", {}, cite, link);
}

function points(section, reveal) {
  return element("ul", {}, ...section.lines.slice(1).map((line) => point(line, reveal)));
}

function topic(section, number, messages, reveal) {
  const [[, title], [, people]] = section.lines[0].spans;
  const own = () => [...messages.keys()].filter((index) => messages[index][3] === number);
  const spotlight = (on) => () => {
    for (const part of document.querySelectorAll(".chart [data-topic]")) {
      part.classList.toggle("dimmed", on && Number(part.dataset.topic) !== number);
    }
  };
  const [on, off] = [spotlight(true), spotlight(false)];
  const heading = element(
    "button",
    { onclick: () => reveal(own(), heading), onfocus: on, onblur: off, onmouseenter: on, onmouseleave: off },
    element("span", { class: "number" }, String(number)),
    element("bdi", { class: "title" }, title.replace(/^\d+\. /, "")),
    element("bdi", { class: "people" }, people.trim().slice(1, -1)),
  );
  const attributes = { class: `topic ${topicClass(number)}` };
  return element("section", attributes, element("h2", {}, heading), points(section, reveal));
}

function highlights(section, reveal) {
  const heading = element("h2", {}, ...spansOf(section.lines[0]));
  return element("section", { class: "highlights" }, heading, points(section, reveal));
}

export function drawDigest(pane, answer, reveal) {
  const of = (kind) => answer.sections.filter((section) => section.kind === kind);
  const header = of("header")[0].lines;
  const found = of("highlights").map((section) => highlights(section, reveal));
  const notes = [
    say(answer.generated ? "generated" : "quoted"),
    answer.not_speech > 0 && say("notSpeech", answer.not_speech),
  ];
  pane.replaceChildren(
    element("h1", { tabindex: -1 }, ...(header.length > 1 ? spansOf(header[0]) : [say("digest")])),
    element("p", { class: "coverage" }, ...spansOf(header.at(-1))),
    ...answer.notes.map((note) => element("p", { class: "warning" }, note)),
    chart(answer.messages, reveal),
    ...of("topic").map((section, index) => topic(section, index + 1, answer.messages, reveal)),
    found.length ? element("div", { class: "card" }, ...found) : "",
    element("footer", {}, ...notes.map((note) => note && element("p", {}, note))),
  );
}
