// What the selected actor is thinking.

import { byId, element } from "./dom.js";
import { paintBadge, titleOf } from "./glyphs.js";

const STATUSES = ["running", "blocked", "waiting"];
const HERD_MOODS = ["travelling", "restless", "informed", "strayed"];

export function showPanel(actor, kind) {
  byId("panel").hidden = !actor;
  if (!actor) return;
  if (kind) paintBadge(byId("portrait"), kind);
  byId("name").textContent = actor.name;
  const place = actor.position.map(Math.floor).join(", ");
  byId("where").textContent = actor.name.toLowerCase() === titleOf(actor.kind).toLowerCase() ? place : `${titleOf(actor.kind)} at ${place}`;
  const notes = [...(actor.states ?? []), actor.needs?.hungry && "hungry", actor.dead && "dead", actor.gone && "gone", actor.simulated === false && "frozen"];
  byId("facts").replaceChildren(
    element("div", "chips", ...notes.filter(Boolean).map((note) => element("span", "", note))),
    element("section", "", ...vitals(actor)),
    ...(actor.goals?.length ? [goals(actor.goals)] : []),
  );
}

function* vitals({ health: [health, most], needs, target, path, herd, goals }) {
  yield row("Health", meter(health / most, "var(--danger)"), `${Math.ceil(health)} / ${most}`);
  if (needs) yield row("Satiety", meter(needs.satiety / 100, "var(--blocked)"), `${Math.round(needs.satiety)} %`);
  if (!goals) return;
  yield target ? row("Target", target.name, `${target.distance.toFixed(1)} blocks`) : row("Target", "None");
  if (path?.points.length) yield row("Path", `To ${path.points.at(-1).map(Math.floor).join(", ")}`, `${path.points.length} to go`);
  else yield row("Path", path ? "Steering" : "None");
  if (herd) {
    const moods = HERD_MOODS.filter((mood) => herd[mood]).join(", ") || "settled";
    yield row("Herd", titleOf(moods), `heeds ${herd.neighbours.length}`);
  }
}

function row(title, value, figure = "") {
  return element("div", "row", element("span", "", title), element("span", "", value), element("b", "", figure));
}

function meter(share, colour) {
  const bar = element("div", "meter");
  bar.style.setProperty("--share", `${100 * share}%`);
  bar.style.setProperty("--fill", colour);
  return bar;
}

function goals(all) {
  const groups = STATUSES.map((status) => all.filter((goal) => goal.status === status));
  const lines = groups.flat().map(({ name, priority, status, why }) =>
    element("div", `goal ${status}`, element("b", "", name), element("small", "", priority), element("p", "", why)));
  const summary = element("b", "", `${groups[0].length} of ${all.length} running`);
  return element("section", "", element("h2", "", "Goals", summary), ...lines);
}
