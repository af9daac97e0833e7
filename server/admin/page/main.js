// Joins the parts: three slow polls bring news, and each animation frame draws it.

import { get, getParcel, poll } from "./api.js";
import { Camera } from "./camera.js";
import { Crowd, FRAME_MS } from "./crowd.js";
import { byId, penFor } from "./dom.js";
import { Land } from "./land.js";
import { showPanel } from "./panel.js";
import { Scene } from "./scene.js";
import { showSidebar, showTrouble } from "./sidebar.js";

const TERRAIN_MS = 1500, RULER_PIXELS = 90, FOLLOW_PULL = 0.15;

export const camera = new Camera(), crowd = new Crowd();
const land = new Land(), map = byId("map");
const scene = new Scene(map.getContext("2d"), camera, crowd);
let run = null, selectedId = 0, selected = null, following = false, pointer = null;

async function fetchFrame() {
  const parcel = await getParcel("api/frame"), { heading } = parcel;
  if (run && run !== heading.run) return location.reload(); // A restart numbers everything anew.
  crowd.receive(parcel);
  showSidebar(heading, crowd.kinds);
  if (run) return;
  run = heading.run;
  const [player] = heading.players[0] ?? [];
  [camera.x, camera.z] = player === undefined ? heading.spawn : [crowd.x[player], crowd.z[player]];
}

async function fetchSelected() {
  const id = selectedId;
  if (!id) return;
  const actor = await (await get(`api/actors/${id}`)).json();
  if (id !== selectedId) return;
  if (!actor) selectedId = 0;
  selected = actor ?? (selected && { ...selected, gone: true });
  showPanel(selected, crowd.kinds.find((kind) => kind.id === selected?.kind));
}

function select(row) {
  selectedId = crowd.ids[row] ?? 0;
  follow(false);
  if (!selectedId) showPanel((selected = null));
}

function selectNext() {
  const rows = crowd.kinds.flatMap((kind) => (kind.shown ? kind.rows : []));
  select(rows[(rows.findIndex((row) => crowd.ids[row] === selectedId) + 1) % rows.length]);
  follow(true);
}

function follow(on) {
  byId("follow").ariaPressed = following = on;
}

function showScale() {
  const blocks = 2 ** Math.floor(Math.log2(RULER_PIXELS / camera.zoom));
  const [x, z] = pointer ? camera.worldAt(pointer.x, pointer.y) : [camera.x, camera.z];
  const texts = { scale: `${blocks} block${blocks > 1 ? "s" : ""}`, cursor: `x ${Math.floor(x)}   z ${Math.floor(z)}` };
  for (const [id, text] of Object.entries(texts)) if (byId(id).textContent !== text) byId(id).textContent = text;
  byId("ruler").style.width = `${blocks * camera.zoom}px`;
}

function draw(now) {
  requestAnimationFrame(draw);
  Object.assign(camera, { width: innerWidth, height: innerHeight });
  crowd.glide(now);
  const row = following && selectedId ? crowd.ids.indexOf(selectedId) : -1;
  if (row >= 0) {
    camera.x += (crowd.x[row] - camera.x) * FOLLOW_PULL;
    camera.z += (crowd.z[row] - camera.z) * FOLLOW_PULL;
  }
  land.draw(penFor(byId("land"), innerWidth, innerHeight), camera);
  penFor(map, innerWidth, innerHeight);
  scene.draw(now, selected);
  showScale();
}

camera.listen(map, {
  onClick: (left, top) => select(crowd.nearest(...camera.worldAt(left, top), scene.badgeSize / camera.zoom)),
  onPan: () => follow(false),
});
map.addEventListener("pointermove", (event) => (pointer = event));
byId("close").onclick = () => select(-1);
byId("follow").onclick = () => follow(!following);
// On the window, so that the keys still work after a click has given some button the focus.
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (altKey || ctrlKey || metaKey || byId("gate").open) return;
  if (camera.press(key)) follow(false);
  if (key === "Escape") select(-1);
  if (key === "f" || key === "F") follow(!following);
  if (key === "n" || key === "N") selectNext();
});

poll(FRAME_MS, fetchFrame, (error) => showTrouble(error instanceof TypeError ? "No connection" : error.message));
poll(FRAME_MS, fetchSelected);
poll(TERRAIN_MS, () => land.update(camera));
map.focus();
requestAnimationFrame(draw);
