// A badge for each kind of actor. A face is the left half of 8 by 8 pixels, row by row, in
// which a digit is an index into the colours. The first colour also stands for the kind.

const FACES = {
  sheep: ["#f4f1ea #d9b49a #26201e #f0a3ad", "0000 0000 0111 0211 0111 0013 0013 0000"],
  cow: ["#96643c #f2ece2 #1c1512 #e3b0a4", "1001 0001 0001 1200 0000 0033 0023 0033"],
  pig: ["#f6a9b2 #ffffff #2a1a1c #d6707f", "3000 0000 0000 2100 0033 0023 0033 0000"],
  chicken: ["#fff3c4 #f2a93b #201a16 #dd3b36", "0003 0000 0200 0000 0111 0011 0003 0003"],
  horse: ["#d08f4a #4a2f1c #16100c #f3e3c8", "1011 0001 0003 2003 0003 1000 1020 1000"],
  rabbit: ["#c9ab84 #f3c5c0 #201814 #faf3e6", "0100 0100 0000 0000 0200 0001 0033 0003"],
  wolf: ["#aab6c4 #414a57 #c62f2b #f2f4f6", "1100 1000 0000 0210 0033 0031 3333 0333"],
  fox: ["#f58230 #3a2418 #1a1210 #fdf3e4", "1100 3000 0000 0000 0200 3300 3331 3333"],
  cat: ["#e9bf6b #9a6a2a #3aa655 #fbeede", "1001 1000 0001 0000 0220 0001 0033 0033"],
  ocelot: ["#f3d35b #6d4c1c #2f8f48 #fbeede", "1000 0010 1000 0220 0000 1001 0033 0033"],
  parrot: ["#5b8cff #ffd84a #15151a #ef4444", "0001 0000 0000 1200 0002 0002 3000 3310"],
  cod: ["#8fe3e8 #3f97ad #10242c #e9fbfb", "0001 0001 0000 3200 0000 1000 1011 0333"],
  bat: ["#6b5566 #2c222b #f2d16b #ffffff", "1000 1100 0000 0200 0000 0011 0030 0000"],
  villager_v2: ["#d9a57c #4d3322 #2f9e4f #a8714d #ffffff", "1111 0000 0111 0420 0003 0013 0003 0003"],
  iron_golem: ["#ddd5cb #8c8178 #c2332b #b09a88", "0000 0000 1111 0120 0003 0003 0013 0000"],
  snow_golem: ["#ee9a2e #4a2608 #c9741a", "2020 0000 0110 0110 0000 0101 0111 2020"],
  zombie: ["#5fa34e #2f5c2a #101810", "1111 1000 0000 0220 0001 0010 0011 0000"],
  skeleton: ["#d5d5d0 #8a8a86 #222222", "0000 0000 0000 0220 0001 0000 0222 0000"],
  creeper: ["#6fdc63 #3f9b3c #0c140c", "0100 0001 0220 0220 1002 0022 0022 1020"],
  spider: ["#54463f #241d1a #ff3b30", "1001 0000 2020 0000 0202 0002 0000 0110"],
  witch: ["#a879d8 #241a30 #c8a488 #3f8f3a", "0001 0011 0013 1111 0222 0202 0222 0023"],
  wither: ["#4b4b55 #17171b #e8f0ff", "1000 0000 0000 0220 0001 0000 0222 1000"],
  player: ["#5cc8ff #3b2a1c #e0b08c #ffffff #27408f", "1111 1111 1222 2342 2222 2221 0222 0000"],
};
const LOOSE = { item: "#ffe08a", projectile: "#ffffff", other: "#c3ccd6" };

export function colourOf(kind) {
  return faceOf(kind)[0][0];
}

export function titleOf(id) {
  const words = id.replace(/^minecraft:|_v2$/g, "").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Fills the canvas, of which the face takes the middle two thirds. */
export function paintBadge(canvas, kind) {
  const pen = canvas.getContext("2d"), unit = canvas.width / 12;
  const [colours, rows] = faceOf(kind);
  const outline = (inset, radius) => {
    pen.beginPath();
    pen.roundRect(inset * unit, inset * unit, (12 - 2 * inset) * unit, (12 - 2 * inset) * unit, radius * unit);
  };
  pen.reset();
  Object.assign(pen, { shadowColor: "#0009", shadowBlur: unit, shadowOffsetY: unit / 3 });
  pen.fillStyle = kind.category === "monster" ? "#e5322b" : "#141c1c";
  outline(rows ? 1.3 : 3.3, 2.6);
  pen.fill();
  pen.shadowColor = "transparent";
  pen.fillStyle = colours[0];
  outline(rows ? 2 : 4, 2);
  pen.fill();
  pen.clip();
  const edge = (n) => Math.round((2 + n) * unit);
  rows?.forEach((row, y) => [...row, ...[...row].reverse()].forEach((digit, x) => {
    pen.fillStyle = colours[digit];
    pen.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
  }));
  return canvas;
}

function faceOf({ id, category }) {
  const name = id.replace("minecraft:", "");
  if (Object.hasOwn(FACES, name)) return FACES[name].map((text) => text.split(" "));
  if (category in LOOSE) return [[LOOSE[category]], null];
  // Plugins' and packs' mobs get a face of their own from their id.
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(), 16777619) >>> 0, 7);
  const marks = (n) => (hash >> 4 * n & 15).toString(2).padStart(4, "0");
  const colours = [`hsl(${hash % 360} 70% 68%)`, `hsl(${hash % 360} 55% 36%)`, "#141414"];
  return [colours, [marks(0), marks(1), "0000", "0220", "0000", marks(2), marks(3), "0000"]];
}
