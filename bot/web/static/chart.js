// Activity over time, as bars that are stacked by topic.

import { element, shape, topicClass } from "./dom.js";
import { instant, say, sayTime } from "./strings.js";

const [WIDTH, HEIGHT, MOST_BARS, FEWEST_BARS] = [600, 72, 60, 12];
const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];
const STEPS = [1, 2, 5, 10, 15, 30].map((n) => n * MINUTE).concat([1, 2, 3, 6, 12, 24].map((n) => n * HOUR));

// Where each message lies: at its time, or at its index when the chat has no times.
function axisOf(messages) {
  let time = messages.find(([clock]) => clock)?.[0];
  const dated = Boolean(time) && time !== messages.at(-1)[0];
  const places = messages.map(([clock], index) => (dated ? instant((time = clock ?? time)) : index));
  const least = (places.at(-1) - places[0]) / MOST_BARS;
  const step = dated ? (STEPS.find((size) => size > least) ?? Math.ceil(least / DAY) * DAY) : Math.floor(least) + 1;
  return { dated, places, step, start: places[0] - (places[0] % Math.min(step, DAY)) };
}

export function chart(messages, reveal) {
  const { dated, places, step, start } = axisOf(messages);
  const bars = [];
  places.forEach((place, index) => {
    // When the clocks go back, a later message can have an earlier clock time.
    const bar = (bars[Math.max(0, Math.floor((place - start) / step))] ??= { first: index, total: 0, topics: [] });
    const topic = messages[index][3];
    bar.topics[topic] = (bar.topics[topic] ?? 0) + 1;
    bar.total += 1;
  });

  // An even number, so that the middle label falls between two bars.
  const slots = Math.max(bars.length + (bars.length % 2), FEWEST_BARS);
  const width = WIDTH / slots;
  const scale = HEIGHT / Math.max(...bars.filter(Boolean).map((bar) => bar.total));
  const format = step >= DAY ? "date" : slots * step > DAY ? "dayAndClock" : "clock";
  const label = (slot) => (dated ? sayTime(format, start + slot * step) : "");

  const drawn = bars.map((bar, slot) => {
    const stack = [...bar.topics.keys()].filter((topic) => bar.topics[topic]).sort((a, b) => (a || 99) - (b || 99));
    let y = HEIGHT;
    const parts = stack.map((topic) => {
      const height = bar.topics[topic] * scale;
      y -= height;
      const box = { x: (slot + 0.12) * width, y, width: 0.76 * width, height };
      return shape("rect", { ...box, class: topicClass(topic), "data-topic": topic });
    });
    return shape(
      "g",
      { onclick: () => reveal([bar.first]) },
      shape("title", {}, [label(slot), say("messages", bar.total)].filter(Boolean).join(" · ")),
      shape("rect", { class: "slot", x: slot * width, y: 0, width, height: HEIGHT }),
      ...parts,
    );
  });

  const caption = say(dated ? "chart" : "chartUndated");
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": caption };
  const ticks = [0, slots / 2, slots].map((slot) => element("span", {}, label(slot)));
  return element(
    "figure",
    { class: "chart" },
    shape("svg", frame, ...drawn),
    element("figcaption", { "aria-hidden": "true" }, ...(dated ? ticks : [caption])),
  );
}
