// Panning and zooming.

const canvas = $('canvas');

const centre = ({x, y, w, h}) => ({x: x + w / 2, y: y + h / 2});

const camera = {
  x: 0, y: 0, scale: 1,
  readable: 1, // the least scale that is chosen for the reader
  onmove: null, // is told which rectangle of the picture is in view

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    const s = this.scale;
    canvas.classList.toggle('far', s < 0.4);
    $('drawing').setAttribute('transform', `translate(${this.x} ${this.y}) scale(${s})`);
    this.onmove({x: -this.x / s, y: -this.y / s, w: canvas.clientWidth / s, h: canvas.clientHeight / s});
  },

  toScreen({x, y}) { return {x: this.x + this.scale * x, y: this.y + this.scale * y}; },

  sees(point) {
    const {x, y} = this.toScreen(point);
    return x >= 0 && y >= 0 && x <= canvas.clientWidth && y <= canvas.clientHeight;
  },

  // Zooms around a point of the screen.
  zoom(factor, {x, y} = {x: canvas.clientWidth / 2, y: canvas.clientHeight / 2}) {
    factor = clamp(this.scale * factor, Math.min(this.scale, 0.01), 4) / this.scale;
    this.scale *= factor;
    this.pan((x - this.x) * (1 - factor), (y - this.y) * (1 - factor));
  },

  // Shows all of a rectangle. If that takes a scale below least, it shows the part
  // around a point.
  fit(r, least = 0, most = 1.25, focus = centre(r)) {
    const margin = 12, top = margin + $('sides').offsetHeight;
    const w = canvas.clientWidth - 2 * margin, h = canvas.clientHeight - margin - top;
    const s = this.scale = Math.max(Math.min(w / r.w, h / r.h, most), least, 1e-4);
    const middle = (start, length, room, wanted) =>
      length * s <= room + 1 ? start + length / 2 : clamp(wanted, start + room / s / 2, start + length - room / s / 2);
    this.x = margin + w / 2 - s * middle(r.x, r.w, w, focus.x);
    this.y = top + h / 2 - s * middle(r.y, r.h, h, focus.y);
    this.pan(0, 0);
  },

  // Brings a rectangle into view, at a scale that can be read.
  reveal(r, focus) {
    const isReadable = this.scale >= this.readable;
    if (isReadable && this.sees(r) && this.sees({x: r.x + r.w, y: r.y + r.h})) return;
    this.fit(r, this.readable, isReadable ? this.scale : 1, focus);
  },

  // Pans and zooms by pointers and wheel, and calls back for a click that was no drag.
  listen(onClick) {
    const pointers = new Map();
    let travelled = 0;
    const zoomAt = (factor, e) => {
      const frame = canvas.getBoundingClientRect();
      this.zoom(factor, {x: e.clientX - frame.left, y: e.clientY - frame.top});
    };
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    canvas.onpointerdown = e => {
      if (e.button === 0) pointers.set(e.pointerId, e);
      travelled = 0;
    };
    window.onpointerup = window.onpointercancel = e => { pointers.delete(e.pointerId); };
    window.onpointermove = e => {
      const last = pointers.get(e.pointerId), other = [...pointers.values()].find(p => p !== last);
      if (!last) return;
      pointers.set(e.pointerId, e);
      travelled += apart(e, last);
      if (other) zoomAt(apart(e, other) / (apart(last, other) || 1), other);
      else this.pan(e.clientX - last.clientX, e.clientY - last.clientY);
    };
    canvas.onclick = e => { if (travelled < 5) onClick(e.target); };
    canvas.addEventListener('wheel', e => {
      e.preventDefault();
      if (e.ctrlKey || e.metaKey) zoomAt(Math.exp(-clamp(e.deltaY, -25, 25) / 100), e);
      else this.pan(-e.deltaX, -e.deltaY);
    }, {passive: false});
  },
};
