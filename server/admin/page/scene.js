// Drawing what moves. With many in view, badges give way to dots.

import { FROZEN, HURT } from "./crowd.js";
import { paintBadge, titleOf } from "./glyphs.js";

const MOST_BADGES = 900, MOST_HERDS = 80, MOST_LABELS = 24, MOST_TARGETS = 300, BADGES_FROM_ZOOM = 2;
const DANGER = "#ff4d45", CHOSEN = "#ffe066", DARK = "#111a1e";

export class Scene {
  #badges = new Map();

  constructor(pen, camera, crowd) {
    Object.assign(this, { pen, camera, crowd });
  }

  /** In pixels. It changes in steps, so that few sizes are ever painted. */
  get badgeSize() {
    return 3 * Math.round(Math.min(16, 4.6 + 0.42 * this.camera.zoom));
  }

  draw(now, selected) {
    const { pen, camera, crowd } = this;
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.lineCap = pen.lineJoin = "round";
    const seen = crowd.kinds.map((kind) => (kind.shown ? kind.rows.filter((row) => this.#inView(row)) : []));
    const count = seen.reduce((sum, rows) => sum + rows.length, 0);
    const detailed = count <= MOST_BADGES && camera.zoom >= BADGES_FROM_ZOOM;
    const herds = crowd.herds
      .filter(({ kind, outline }) => kind.shown && outline.some((row) => this.#inView(row)))
      .sort((a, b) => b.size - a.size);
    if (detailed) for (const herd of herds.slice(0, MOST_HERDS)) this.#herd(herd);
    if (detailed) seen.forEach((rows, n) => this.#trails(rows, crowd.kinds[n]));
    this.#targets(seen, now);
    const row = selected ? crowd.ids.indexOf(selected.id) : -1;
    if (row >= 0) this.#intentions(row, selected);
    seen.forEach((rows, n) => {
      if (detailed) for (const each of rows) this.#badge(each);
      else this.#dots(rows, crowd.kinds[n], count);
    });
    if (detailed && herds.length <= MOST_LABELS) for (const herd of herds) this.#herdLabel(herd, row);
    for (const [player, name] of crowd.players) {
      if (crowd.ids[player] && crowd.kind(player).shown) this.#callOut(player, name, "#5cc8ff");
    }
    if (row >= 0) {
      const doing = selected.goals?.find((goal) => goal.status === "running");
      const prey = crowd.ids.indexOf(selected.target?.id);
      if (prey >= 0) this.#ring(prey, DANGER);
      this.#ring(row, CHOSEN);
      this.#callOut(row, doing ? `${selected.name} · ${doing.name}` : selected.name, CHOSEN);
    }
  }

  #left(row) { return this.camera.screenX(this.crowd.x[row]); }
  #top(row) { return this.camera.screenY(this.crowd.z[row]); }
  #at(row) { return [this.#left(row), this.#top(row)]; }

  #inView(row) {
    const left = this.#left(row), top = this.#top(row);
    return left > -30 && top > -30 && left < this.camera.width + 30 && top < this.camera.height + 30;
  }

  #stroke(colour, width, alpha = 1) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha }).stroke();
    this.pen.globalAlpha = 1;
  }

  #herd({ kind, outline }) {
    const { pen } = this, points = outline.map((row) => this.#at(row));
    const outwards = ([ax, ay], [bx, by]) => Math.atan2(ax - bx, by - ay);
    pen.beginPath();
    points.forEach((point, n) => {
      const from = outwards(points.at(n - 1), point), to = outwards(point, points[(n + 1) % points.length]);
      // Gliding can dent the outline for a moment, which must not draw a whole circle.
      const bend = (to - from + 2 * Math.PI) % (2 * Math.PI);
      pen.arc(...point, 0.8 * this.badgeSize, from, bend > 1.2 * Math.PI ? from : from + bend);
    });
    pen.closePath();
    Object.assign(pen, { fillStyle: kind.colour, globalAlpha: 0.22 }).fill();
    this.#stroke(kind.colour, 1.5, 0.85);
  }

  /** Above the herd, or below if that keeps it farther from the selected row. */
  #herdLabel({ kind, size, outline }, selected) {
    const points = outline.map((row) => this.#at(row));
    const side = selected >= 0 && this.#top(selected) < points[0][1] ? 1 : -1;
    const [left, top] = points.reduce((a, b) => (side * a[1] > side * b[1] ? a : b));
    this.#label(`${titleOf(kind.id)} × ${size}`, left, top + side * (0.8 * this.badgeSize + 6), `${DARK}cc`, "#eef3f0", 10.5);
  }

  #trails(rows, kind) {
    const { pen, camera, crowd } = this;
    for (const row of rows) {
      const [left, top] = this.#at(row);
      const dx = camera.screenX(crowd.trailX[row]) - left, dy = camera.screenY(crowd.trailZ[row]) - top;
      const length = Math.hypot(dx, dy), girth = 0.26 * this.badgeSize / length;
      if (length < 4) continue;
      pen.beginPath();
      pen.moveTo(left - dy * girth, top + dx * girth);
      pen.lineTo(left + 2 * dx, top + 2 * dy);
      pen.lineTo(left + dy * girth, top - dx * girth);
      Object.assign(pen, { fillStyle: kind.colour, globalAlpha: 0.55 }).fill();
    }
    pen.globalAlpha = 1;
  }

  #targets(seen, now) {
    const { pen, crowd } = this;
    const hunters = seen.flatMap((rows) => rows.filter((row) => crowd.targets[row] >= 0 && crowd.ids[crowd.targets[row]]));
    pen.beginPath();
    for (const row of hunters.slice(0, MOST_TARGETS)) {
      pen.moveTo(...this.#at(row));
      pen.lineTo(...this.#at(crowd.targets[row]));
    }
    if (hunters.length > MOST_LABELS) return this.#stroke(DANGER, 1, 0.7);
    this.#stroke(DARK, 4.5, 0.45);
    pen.setLineDash([6, 6]);
    pen.lineDashOffset = -now / 40;
    this.#stroke(DANGER, 2.5);
    pen.setLineDash([]);
  }

  #intentions(row, { path, herd }) {
    const { pen, camera, crowd } = this;
    pen.beginPath();
    for (const other of (herd?.neighbours ?? []).map((id) => crowd.ids.indexOf(id))) {
      if (other < 0) continue;
      pen.moveTo(...this.#at(row));
      pen.lineTo(...this.#at(other));
    }
    this.#stroke("#ffffff", 1.25, 0.85);
    if (path?.points.length) {
      const points = path.points.map(([x, z]) => [camera.screenX(x), camera.screenY(z)]);
      pen.beginPath();
      for (const point of [this.#at(row), ...points]) pen.lineTo(...point);
      pen.moveTo(...points.at(-1));
      pen.arc(...points.at(-1), 2.5, 0, 2 * Math.PI);
      this.#stroke(DARK, 5, 0.5);
      this.#stroke(CHOSEN, 2.5);
    }
  }

  #dots(rows, kind, count) {
    const { pen } = this, size = Math.max(count > MOST_BADGES ? 3 : 5, Math.min(8, 0.9 * this.camera.zoom)) | 0;
    pen.fillStyle = kind.category === "monster" ? DANGER : kind.colour;
    for (const row of rows) pen.fillRect(this.#left(row) - size / 2 | 0, this.#top(row) - size / 2 | 0, size, size);
  }

  #badge(row, scale = 1) {
    const { pen, crowd } = this, kind = crowd.kind(row), [left, top] = this.#at(row);
    const size = Math.round(this.badgeSize * scale * (crowd.isSmall(row) ? 0.72 : 1));
    const pixels = Math.round(size * devicePixelRatio), key = `${pixels} ${kind.id}`;
    if (!this.#badges.has(key)) this.#badges.set(key, paintBadge(new OffscreenCanvas(pixels, pixels), kind));
    if (crowd.flags[row] & HURT) this.#ring(row, DANGER);
    pen.globalAlpha = crowd.flags[row] & FROZEN && kind.category !== "player" ? 0.45 : 1;
    pen.drawImage(this.#badges.get(key), left - size / 2, top - size / 2, size, size);
    pen.globalAlpha = 1;
  }

  /** With a point on the side that it faces. */
  #ring(row, colour) {
    const { pen } = this, [left, top] = this.#at(row), radius = 0.78 * this.badgeSize;
    const facing = (this.crowd.yaws[row] / 128 + 0.5) * Math.PI;
    pen.beginPath();
    pen.arc(left, top, radius, facing + 0.35, facing - 0.35);
    pen.lineTo(left + 1.35 * radius * Math.cos(facing), top + 1.35 * radius * Math.sin(facing));
    pen.closePath();
    this.#stroke(DARK, 5, 0.5);
    this.#stroke(colour, 2.5);
  }

  #callOut(row, text, colour) {
    this.#badge(row, 1.25);
    const goesNorth = this.crowd.trailZ[row] - this.crowd.z[row] > 1; // Then its path lies above it.
    const top = this.#top(row) + (goesNorth ? 1 : -1) * (this.badgeSize + 14);
    this.#label(text, this.#left(row), top, colour, DARK, 12);
  }

  #label(text, left, top, paper, ink, size) {
    const { pen } = this;
    Object.assign(pen, { font: `600 ${size}px Inter, system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    const width = Math.min(240, pen.measureText(text).width);
    pen.beginPath();
    pen.roundRect(left - width / 2 - 7, top - 0.82 * size, width + 14, 1.64 * size, size);
    Object.assign(pen, { fillStyle: paper }).fill();
    Object.assign(pen, { fillStyle: ink }).fillText(text, left, top + 0.5, width);
  }
}
