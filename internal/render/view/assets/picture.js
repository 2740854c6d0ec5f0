'use strict';
// The picture: folding, highlighting, and the camera. It comes already drawn.

const $ = id => document.getElementById(id);
const canvas = $('canvas'), drawing = $('drawing');

// A folded box keeps this much of its top and of its bottom.
const FOLD_TOP = 44, FOLD_BOTTOM = 14;
const TOGGLE = `<g class='toggle'><rect x='5' y='4' width='22' height='22' rx='5'/><path d='M12 13l4 4 4-4'/></g>`;

// Returns an item and those above it, by the given key.
function chain(items, key, start) {
  const all = [];
  for (let item = items[start]; item; item = items[item[key]]) all.push(item);
  return all;
}

class Picture {
  constructor({svg, width, height, blocks, boxes}) {
    Object.assign(this, {width, height, blocks, boxes, lit: [], place: y => y});
    // Text is most of a browser's work, so each block's or box's is held back until it is seen.
    const contents = [];
    drawing.innerHTML = svg.replace(/(<g class='(?:block|box).*?\/>)(.*)<\/g>\n/g, (_, frame, content) => {
      contents.push(content);
      return frame + '</g>';
    });
    this.unfilled = [];
    this.edges = [...drawing.querySelectorAll('.edge')].map(el => {
      const [from, to] = el.dataset.ends.split(' ').map(id => blocks[id]);
      return {el, from, to, path: el.getAttribute('d')};
    });
    for (const [i, el] of drawing.querySelectorAll('.box, .block').entries()) {
      const [x, y] = el.getAttribute('transform').match(/\d+/g).map(Number);
      const [w, h] = ['width', 'height'].map(name => +el.firstChild.getAttribute(name));
      this.unfilled.push(Object.assign(boxes[el.dataset.box] ?? blocks[el.dataset.block], {el, x, y, w, h, content: contents[i]}));
    }
    for (const box of boxes) box.panel = boxes[box.parent]?.panel ?? box;
    if (blocks.length <= 300) this.fill(0, 0, width, height); // so that the browser's own search finds it
  }

  // Gives their text to the blocks and boxes that start in a rectangle.
  fill(left, top, right, bottom) {
    this.unfilled = this.unfilled.filter(item => {
      const y = this.place(item.y), seen = !item.under && item.x < right && item.x + item.w > left && y < bottom && y + (item.kind ? FOLD_TOP : item.h) > top;
      if (!seen) return true;
      item.el.insertAdjacentHTML('beforeend', item.content + (item.kind ? TOGGLE : ''));
      if (item.cover) this.cover(item);
    });
  }

  // Returns the block or box that an element belongs to.
  itemAt(el) {
    const data = el.closest('.box, .block')?.dataset;
    return data && (this.boxes[data.box] ?? this.blocks[data.block]);
  }

  // Returns the boxes around a block or box, innermost first.
  around(item) { return chain(this.boxes, 'parent', item.box ?? item.parent); }

  // Shows the boxes as their "folded" says. Nothing is laid out again: a cover
  // hides each folded box, and the rows that hold nothing else close up.
  refold() {
    for (const box of this.boxes) { // parents come first
      const parent = this.boxes[box.parent];
      box.under = parent?.under ?? (parent?.folded ? parent : null);
    }
    for (const block of this.blocks) {
      const box = this.boxes[block.box];
      block.under = box.under ?? (box.folded ? box : null);
    }
    for (const edge of this.edges) edge.hidden = edge.from.under && edge.from.under === edge.to.under;
    const place = this.place = this.closeUp();
    for (const item of [...this.boxes, ...this.blocks].filter(item => item.el)) {
      item.el.classList.toggle('folded-away', !!item.under);
      item.el.setAttribute('transform', `translate(${item.x} ${place(item.y)})`);
      item.el.firstChild.setAttribute('height', this.bounds(item).h);
      if (item.kind) this.cover(item);
    }
    for (const edge of this.edges) {
      edge.el.classList.toggle('folded-away', !!edge.hidden);
      edge.el.setAttribute('d', edge.path.replace(/(M\d+ |V)(\d+)/g, (_, command, y) => command + place(+y)));
    }
  }

  // A folded box moves on top of the edges, and names what it hides.
  cover(box) {
    box.cover?.remove();
    box.cover = null;
    if (!box.folded || box.under) return;
    const el = box.cover = drawing.appendChild(box.el.cloneNode(true));
    const label = el.appendChild(document.createElementNS(el.namespaceURI, 'text'));
    const name = this.blocks[box.head].label, room = Math.floor((box.w - 24) / 7.3);
    const text = `${name} · ${box.summary}`;
    label.textContent = text.length <= room ? text : name.length <= room ? name : name.slice(0, room - 1) + '…';
    label.setAttribute('class', 'label');
    label.setAttribute('x', 12);
    label.setAttribute('y', FOLD_TOP - 2);
    el.classList.add('cover');
  }

  // Returns the function from a y of the layout to its y now.
  closeUp() {
    const events = []; // [y, change in folded boxes, change in things to keep]
    const keep = (top, bottom) => events.push([top, 0, 1], [bottom, 0, -1]);
    for (const block of this.blocks) if (!block.under) keep(block.y - 14, block.y + block.h + 14);
    for (const box of this.boxes.filter(box => box.el && !box.under)) {
      keep(box.y - 14, box.y + FOLD_TOP);
      keep(box.y + box.h - FOLD_BOTTOM, box.y + box.h + 14);
      if (box.folded) events.push([box.y, 1, 0], [box.y + box.h, -1, 0]);
    }
    for (const edge of this.edges.filter(edge => !edge.hidden)) {
      let x = 0;
      const covers = y => box => box && x >= box.x && x <= box.x + box.w && y >= box.y && y <= box.y + box.h;
      for (const [, command, value] of edge.path.matchAll(/([MHV])(\d+)/g)) {
        if (command !== 'V') x = +value;
        else if (![edge.from.under, edge.to.under].some(covers(+value))) keep(value - 9, +value + 16);
      }
    }
    const cuts = [{top: 0, bottom: 0, before: 0}];
    let folded = 0, kept = 0, top = 0, removed = 0;
    for (const [y, fold, hold] of events.sort((a, b) => a[0] - b[0])) {
      if (folded && !kept && y > top) {
        cuts.push({top, bottom: y, before: removed});
        removed += y - top;
      }
      [folded, kept, top] = [folded + fold, kept + hold, y];
    }
    return y => {
      let low = 0;
      for (let high = cuts.length; high - low > 1;) {
        const middle = (low + high) >> 1;
        if (cuts[middle].top <= y) low = middle; else high = middle;
      }
      return y - cuts[low].before - (Math.min(y, cuts[low].bottom) - cuts[low].top);
    };
  }

  bounds({x, y, w, h} = {x: 0, y: 0, w: this.width, h: this.height}) {
    return {x, y: this.place(y), w, h: this.place(y + h) - this.place(y)};
  }

  // Marks a box, or a block with its edges, dominators and post-dominators.
  light(item) {
    for (const el of this.lit.splice(0)) el.classList.remove('selected', 'dominator', 'postdominator');
    const mark = (name, items) => {
      for (const el of items.flatMap(item => [item.el, item.cover]).filter(Boolean)) {
        el.classList.add(name);
        this.lit.push(el);
      }
    };
    const isBlock = !!item && !item.kind;
    canvas.classList.toggle('lit', isBlock);
    $('keys').hidden = !isBlock;
    if (item) mark('selected', [item.kind === 'call' ? this.blocks[item.head] : item]);
    if (!isBlock) return;
    const edges = this.edges.filter(edge => edge.from === item || edge.to === item);
    for (const edge of edges) edge.el.parentNode.append(edge.el); // above those that share its lane
    mark('selected', edges);
    mark('dominator', chain(this.blocks, 'idom', item.idom));
    mark('postdominator', chain(this.blocks, 'ipdom', item.ipdom));
  }
}

const camera = {
  x: 0, y: 0, scale: 1,

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    canvas.classList.toggle('far', this.scale < 0.4);
    drawing.setAttribute('transform', `translate(${this.x} ${this.y}) scale(${this.scale})`);
    const s = this.scale;
    if (s > 0.15) current.picture?.fill(-this.x / s, -this.y / s, (innerWidth - this.x) / s, (innerHeight - this.y) / s);
  },

  zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
    factor = Math.min(Math.max(this.scale * factor, Math.min(this.scale, 0.01)), 4) / this.scale;
    this.scale *= factor;
    this.pan((x - this.x) * (1 - factor), (y - this.y) * (1 - factor));
  },

  // Shows all of a rectangle. If that takes a scale below least, it shows the
  // rectangle's top, around the given x.
  fit(r, least = 0, most = 1.25, x = r.x + r.w / 2) {
    const margin = 12, w = canvas.clientWidth - 2 * margin, h = canvas.clientHeight - 2 * margin;
    const s = this.scale = Math.max(Math.min(w / r.w, h / r.h, most), least, 1e-4);
    this.x = margin + w / 2 - s * (r.w * s > w + 1 ? x : r.x + r.w / 2);
    this.y = margin + Math.max(h - r.h * s, 0) / 2 - s * r.y;
    this.pan(0, 0);
  },

  // Brings a rectangle into view, at a scale that can be read.
  reveal(r, x) {
    const s = this.scale, left = this.x + s * r.x, top = this.y + s * r.y;
    if (s < 0.5 || left < 0 || top < 0 || left + s * r.w > canvas.clientWidth || top + s * r.h > canvas.clientHeight) {
      this.fit(r, 0.5, s < 0.5 ? 1 : s, x);
    }
  },

  // Pans and zooms by pointers and wheel, and calls back for a click that was no drag.
  listen(onClick) {
    const pointers = new Map();
    let travelled = 0;
    const zoomAt = (factor, e) => {
      const frame = canvas.getBoundingClientRect();
      this.zoom(factor, e.clientX - frame.left, e.clientY - frame.top);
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
      if (e.ctrlKey || e.metaKey) zoomAt(Math.exp(-Math.min(Math.max(e.deltaY, -25), 25) / 100), e);
      else this.pan(-e.deltaX, -e.deltaY);
    }, {passive: false});
  },
};
