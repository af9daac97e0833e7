// Strings only ever become text nodes, so no name can be markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A pen that counts in CSS pixels, on a canvas that has as many as the screen. */
export function penFor(canvas, width, height) {
  const [across, down] = [width, height].map((n) => Math.round(n * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}
