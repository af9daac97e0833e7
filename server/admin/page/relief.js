// Lighting one chunk from the north-west: slopes, edges, cast shadows and the depth of water.

export const DETAIL = 4; // pixels to a block
const MARGIN = 6, SPAN = 16 + 2 * MARGIN, SIDE = 16 * DETAIL;
const SUN_RISE = 1.7; // blocks up for each block along the diagonal
const SHALLOW = [58, 172, 196], DEEP = [20, 66, 122], SHADE = [0.6, 0.67, 0.8];

/** `tileAt(dx, dz)` gives the chunk and its neighbours, where they are known. */
export function shade(tileAt) {
  const { pixels, x: chunkX, z: chunkZ } = tileAt(0, 0);
  const heights = heightsAround(tileAt);
  const image = new ImageData(SIDE, SIDE);
  for (let cell = 0; cell < 256; cell++) {
    const x = cell >> 4, z = cell & 15, at = (x + MARGIN) * SPAN + z + MARGIN;
    const depth = pixels[4 * cell + 3], height = heights[at];
    const grain = noise(16 * chunkX + x, 16 * chunkZ + z);
    const colour = [...pixels.subarray(4 * cell, 4 * cell + 3)];
    if (depth) flood(colour, depth);
    const light = depth ? 1 + 0.02 * grain : hillshade(heights, at) + 0.035 * grain;
    const overhung = isOverhung(heights, at);
    for (let i = 0; i < DETAIL; i++) for (let j = 0; j < DETAIL; j++) {
      let lit = light;
      if (!depth) {
        if ((i === 0 && heights[at - SPAN] < height) || (j === 0 && heights[at - 1] < height)) lit += 0.07;
        if ((i === DETAIL - 1 && heights[at + SPAN] < height) || (j === DETAIL - 1 && heights[at + 1] < height)) lit -= 0.04;
      }
      const shadow = overhung ? shadowOn(heights, (x + MARGIN) * DETAIL + i, (z + MARGIN) * DETAIL + j, height) : 0;
      const out = 4 * ((z * DETAIL + j) * SIDE + x * DETAIL + i);
      for (let c = 0; c < 3; c++) image.data[out + c] = colour[c] * lit * (1 - shadow * (1 - SHADE[c]));
      image.data[out + 3] = 255;
    }
  }
  return image;
}

function heightsAround(tileAt) {
  const heights = new Int16Array(SPAN * SPAN), own = tileAt(0, 0);
  const tiles = [-1, 0, 1].map((dx) => [-1, 0, 1].map((dz) => tileAt(dx, dz)));
  const inside = (n) => Math.min(15, Math.max(0, n));
  for (let x = -MARGIN; x < 16 + MARGIN; x++) for (let z = -MARGIN; z < 16 + MARGIN; z++) {
    const tile = tiles[(x >> 4) + 1][(z >> 4) + 1];
    heights[(x + MARGIN) * SPAN + z + MARGIN] =
      tile ? tile.heights[(x & 15) << 4 | z & 15] : own.heights[inside(x) << 4 | inside(z)];
  }
  return heights;
}

function hillshade(heights, at) {
  let slope = 0;
  for (let reach = 1; reach <= 4; reach++) {
    const rise = heights[at + reach * SPAN] - heights[at - reach * SPAN] + heights[at + reach] - heights[at - reach];
    slope += rise / (8 * reach);
  }
  return 0.95 + 0.24 * Math.tanh(slope);
}

function isOverhung(heights, at) {
  for (let step = 1; step < MARGIN; step++) {
    const far = at - step * (SPAN + 1);
    if (Math.max(heights[far], heights[far + 1], heights[far + SPAN]) > heights[at]) return true;
  }
  return false;
}

function shadowOn(heights, left, top, height) {
  let cover = 0;
  for (let step = 1; step <= (MARGIN - 1) * DETAIL; step++) {
    const blocker = heights[((left - step) / DETAIL | 0) * SPAN + ((top - step) / DETAIL | 0)];
    cover = Math.max(cover, blocker - height - SUN_RISE * step / DETAIL);
  }
  return Math.min(1, 0.5 * cover);
}

function flood(colour, depth) {
  const murk = 1 - 0.6 * Math.exp(-depth / 2.2), deep = 1 - Math.exp(-depth / 7);
  for (let c = 0; c < 3; c++) colour[c] += (SHALLOW[c] + (DEEP[c] - SHALLOW[c]) * deep - colour[c]) * murk;
}

function noise(x, z) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(z, 0x7feb352d);
  return (Math.imul(mixed ^ mixed >>> 15, 0x846ca68b) >>> 24) / 255 - 0.5;
}
