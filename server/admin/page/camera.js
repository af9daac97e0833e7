// Which part of the world is in view, and the gestures that change it. North is up.

const FARTHEST = 0.25, NEAREST = 48; // pixels to a block
const CLICK_SLACK = 5, KEY_STEP = 80;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  x = 0;
  z = 0;
  zoom = 6;
  width = innerWidth;
  height = innerHeight;

  screenX(x) { return (x - this.x) * this.zoom + this.width / 2; }
  screenY(z) { return (z - this.z) * this.zoom + this.height / 2; }

  worldAt(left, top) {
    return [this.x + (left - this.width / 2) / this.zoom, this.z + (top - this.height / 2) / this.zoom];
  }

  pan(right, down) {
    this.x -= right / this.zoom;
    this.z -= down / this.zoom;
  }

  zoomAbout(factor, left = this.width / 2, top = this.height / 2) {
    const [x, z] = this.worldAt(left, top);
    this.zoom = Math.min(NEAREST, Math.max(FARTHEST, this.zoom * factor));
    this.pan(left - this.screenX(x), top - this.screenY(z));
  }

  listen(canvas, { onClick, onPan }) {
    const fingers = new Map();
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (!fingers.size) dragged = 0;
      fingers.set(event.pointerId, event);
    };
    canvas.onpointermove = (event) => {
      const before = fingers.get(event.pointerId);
      if (!before) return;
      fingers.set(event.pointerId, event);
      dragged += apart(before, event);
      this.pan((event.x - before.x) / fingers.size, (event.y - before.y) / fingers.size);
      const other = [...fingers.values()].find((finger) => finger !== event);
      if (other) this.zoomAbout(apart(event, other) / apart(before, other) || 1, other.x, other.y);
      if (dragged > CLICK_SLACK) onPan();
    };
    canvas.onpointerup = (event) => {
      if (fingers.delete(event.pointerId) && dragged <= CLICK_SLACK) onClick(event.x, event.y);
    };
    canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomAbout(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.x, event.y);
    }, { passive: false });
  }

  /** Returns whether the key panned. */
  press(key) {
    if (key === "+" || key === "=") this.zoomAbout(Math.SQRT2);
    if (key === "-") this.zoomAbout(Math.SQRT1_2);
    if (key in ARROWS) this.pan(...ARROWS[key].map((step) => step * KEY_STEP));
    return key in ARROWS;
  }
}

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
