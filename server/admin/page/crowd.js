// Every actor, row for row with the server's table, gliding from one frame to the next.

import { colourOf } from "./glyphs.js";
import { findHerds, LINKS } from "./herds.js";

export const FRAME_MS = 200, HURT = 1, FROZEN = 2;
const STEPS_IN_A_BLOCK = 32, TELEPORT = 16, TRAIL_MS = 700;

export class Crowd {
  rows = 0;
  ids = [];
  kinds = [];
  herds = [];
  players = [];
  #arrivedAt = 0;
  #glidedAt = 0;

  receive({ heading, take }) {
    const before = { ...this }, rows = (this.rows = heading.rows);
    const places = () => Float64Array.from(take(Int32Array, rows)).map((n) => n / STEPS_IN_A_BLOCK);
    this.ids = take(Uint32Array, rows);
    this.toX = places();
    this.toZ = places();
    this.targets = take(Int32Array, rows);
    this.links = take(Int32Array, rows * LINKS);
    this.kindOf = take(Uint16Array, rows);
    this.yaws = take(Uint8Array, rows);
    this.widths = take(Uint8Array, rows);
    this.flags = take(Uint8Array, rows);
    this.players = heading.players;
    for (const [id, category, width] of heading.kinds.slice(this.kinds.length)) {
      this.kinds.push({ id, category, width, shown: true, colour: colourOf({ id, category }) });
    }
    for (const name of ["fromX", "x", "trailX"]) this[name] = this.toX.slice();
    for (const name of ["fromZ", "z", "trailZ"]) this[name] = this.toZ.slice();
    for (const kind of this.kinds) kind.rows = [];
    for (let row = 0; row < rows; row++) {
      if (!this.ids[row]) continue;
      this.kind(row).rows.push(row);
      if (before.ids[row] === this.ids[row]) this.#carryOn(row, before);
    }
    this.herds = findHerds(this);
    this.#arrivedAt = performance.now();
  }

  glide(now) {
    // A little slower than frames come, so that a late one causes no halt.
    const share = Math.min(1, Math.max(0, now - this.#arrivedAt) / (1.25 * FRAME_MS));
    const pull = 1 - Math.exp((this.#glidedAt - now) / TRAIL_MS);
    const { x, z, fromX, fromZ, toX, toZ, trailX, trailZ } = this;
    for (let row = 0; row < this.rows; row++) {
      x[row] = fromX[row] + (toX[row] - fromX[row]) * share;
      z[row] = fromZ[row] + (toZ[row] - fromZ[row]) * share;
      trailX[row] += (x[row] - trailX[row]) * pull;
      trailZ[row] += (z[row] - trailZ[row]) * pull;
    }
    this.#glidedAt = now;
  }

  kind(row) { return this.kinds[this.kindOf[row]]; }
  isSmall(row) { return this.widths[row] < 0.75 * this.kind(row).width * STEPS_IN_A_BLOCK; }

  /** The row of the nearest that is shown, or -1. */
  nearest(x, z, within) {
    let best = -1;
    for (const kind of this.kinds) for (const row of kind.shown ? kind.rows : []) {
      const distance = Math.hypot(this.x[row] - x, this.z[row] - z);
      if (distance < within) [best, within] = [row, distance];
    }
    return best;
  }

  #carryOn(row, before) {
    if (Math.abs(before.x[row] - this.x[row]) + Math.abs(before.z[row] - this.z[row]) > TELEPORT) return;
    this.x[row] = this.fromX[row] = before.x[row];
    this.z[row] = this.fromZ[row] = before.z[row];
    this.trailX[row] = before.trailX[row];
    this.trailZ[row] = before.trailZ[row];
  }
}
