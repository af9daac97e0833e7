// The server's state, the legend and the tick graph.

import { byId, element, penFor } from "./dom.js";
import { paintBadge, titleOf } from "./glyphs.js";

const BUDGET_MS = 50, GRAPH_TICKS = 400, GRAPH_WIDTH = 194, GRAPH_HEIGHT = 60;
const entries = new Map();
let only = null; // The kind that was shift-clicked. Those that turn up later are hidden too.

export function showTrouble(text) {
  Object.assign(byId("status"), { textContent: text, className: "" });
}

export function showSidebar(heading, kinds) {
  const minutes = Math.floor(((heading.time + 6000) % 24000) * 0.06);
  const clock = [minutes / 60 | 0, minutes % 60].map((n) => String(n).padStart(2, "0")).join(":");
  const when = heading.frozen ? "frozen" : `day\u00a0${heading.day + 1},\u00a0${clock}`;
  byId("server").textContent = heading.server;
  Object.assign(byId("status"), { textContent: `${heading.level} · ${when}`, className: "live" });
  byId("tps").textContent = `${heading.tps.toFixed(1)} a second`;
  showLegend(kinds);
  showGraph(heading.tickMs);
}

function showLegend(kinds) {
  byId("population").textContent = kinds.reduce((sum, kind) => sum + kind.rows.length, 0).toLocaleString();
  for (const kind of kinds) {
    if (!entries.has(kind)) entries.set(kind, byId("legend").appendChild(entryFor(kind, kinds)));
    const entry = entries.get(kind);
    entry.hidden = !kind.rows.length;
    entry.style.order = -kind.rows.length;
    entry.lastChild.textContent = kind.rows.length.toLocaleString();
  }
}

function entryFor(kind, kinds) {
  const badge = paintBadge(Object.assign(element("canvas", ""), { width: 48, height: 48 }), kind);
  const entry = element("button", "", badge, element("span", "", titleOf(kind.id)), element("b", ""));
  entry.title = "Click to hide or show. Shift-click to show only these.";
  entry.ariaPressed = kind.shown = !only;
  entry.onclick = ({ shiftKey }) => {
    only = shiftKey && only !== kind ? kind : null;
    if (shiftKey) for (const other of kinds) other.shown = !only || other === only;
    else kind.shown = !kind.shown;
    for (const [other, button] of entries) button.ariaPressed = other.shown;
  };
  return entry;
}

function showGraph(ticks) {
  const sorted = ticks.toSorted((a, b) => a - b), worst = sorted.at(-1) ?? 0;
  byId("median").textContent = `${(sorted[sorted.length >> 1] ?? 0).toFixed(1)} ms`;
  byId("worst").textContent = `${worst.toFixed(0)} ms`;
  const pen = penFor(byId("graph"), GRAPH_WIDTH, GRAPH_HEIGHT);
  const ceiling = [5, 10, 25].find((ms) => ms >= worst) ?? BUDGET_MS, step = GRAPH_WIDTH / GRAPH_TICKS;
  pen.clearRect(0, 0, GRAPH_WIDTH, GRAPH_HEIGHT);
  pen.fillStyle = "#ffffff14";
  for (const share of [0, 0.5]) pen.fillRect(0, share * GRAPH_HEIGHT, GRAPH_WIDTH, 1);
  ticks.forEach((ms, n) => {
    pen.fillStyle = ms > BUDGET_MS ? "#ff6b62" : ms > BUDGET_MS / 2 ? "#ffb35c" : "#8fe388";
    pen.fillRect(GRAPH_WIDTH - (ticks.length - n) * step, GRAPH_HEIGHT, 1.5 * step, -GRAPH_HEIGHT * ms / ceiling);
  });
  pen.clearRect(0, 1, 34, 14);
  Object.assign(pen, { fillStyle: "#9aaba6", font: "10px Inter, system-ui, sans-serif" }).fillText(`${ceiling} ms`, 0, 12);
}
