// The terrain, kept as a picture for each region of 8 by 8 chunks.

import { getParcel } from "./api.js";
import { DETAIL, shade } from "./relief.js";

const REGION_BLOCKS = 128, SHADING_MS = 6;

export class Land {
  #revision = 0;
  #tiles = new Map();
  #regions = new Map();
  #unshaded = new Set();
  #drawnAs = "";

  /** Returns whether the server has more. */
  async update(camera) {
    const near = `x=${Math.round(camera.x)}&z=${Math.round(camera.z)}`;
    const { heading, take } = await getParcel(`api/terrain?since=${this.#revision}&${near}`);
    for (let n = 0; n < heading.tiles; n++) {
      const [x, z] = take(Int32Array, 2);
      const tile = { x, z, heights: take(Int16Array, 256).slice(), pixels: take(Uint8Array, 1024).slice() };
      this.#tiles.set(`${x},${z}`, tile);
      for (const dx of [0, -1, 1]) for (const dz of [0, -1, 1]) this.#unshaded.add(`${x + dx},${z + dz}`);
    }
    this.#keepOnly(new Set(heading.regions.map(String)));
    this.#revision = heading.revision;
    return heading.more;
  }

  draw(pen, camera) {
    this.#shadeSome();
    const view = [camera.x, camera.z, camera.zoom, pen.canvas.width, pen.canvas.height].join();
    if (view === this.#drawnAs) return;
    this.#drawnAs = view;
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.imageSmoothingEnabled = camera.zoom < 2 * DETAIL;
    const snap = (n) => Math.round(n * devicePixelRatio) / devicePixelRatio; // or seams show
    for (const { x, z, canvas } of this.#regions.values()) {
      const [left, right] = [x, x + 1].map((n) => snap(camera.screenX(n * REGION_BLOCKS)));
      const [top, bottom] = [z, z + 1].map((n) => snap(camera.screenY(n * REGION_BLOCKS)));
      pen.drawImage(canvas, left, top, right - left, bottom - top);
    }
  }

  #shadeSome() {
    const until = performance.now() + SHADING_MS;
    for (const key of this.#unshaded) {
      if (performance.now() > until) return;
      this.#unshaded.delete(key);
      if (!this.#tiles.has(key)) continue;
      const { x, z } = this.#tiles.get(key);
      const image = shade((dx, dz) => this.#tiles.get(`${x + dx},${z + dz}`));
      this.#region(x >> 3, z >> 3).putImageData(image, (x & 7) * image.width, (z & 7) * image.height);
      this.#drawnAs = "";
    }
  }

  #region(x, z) {
    if (!this.#regions.has(`${x},${z}`)) {
      const side = REGION_BLOCKS * DETAIL;
      this.#regions.set(`${x},${z}`, { x, z, canvas: new OffscreenCanvas(side, side) });
    }
    return this.#regions.get(`${x},${z}`).canvas.getContext("2d");
  }

  #keepOnly(loaded) {
    for (const [key, { x, z }] of this.#tiles) if (!loaded.has(`${x >> 3},${z >> 3}`)) this.#tiles.delete(key);
    for (const key of this.#regions.keys()) if (!loaded.has(key) && this.#regions.delete(key)) this.#drawnAs = "";
  }
}
