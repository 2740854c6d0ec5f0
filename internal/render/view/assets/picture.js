// The picture of one function: what is drawn, and what is lit.

const PANEL_GAP = 48;

class Picture {
  constructor(graph) {
    Object.assign(this, graph);
    for (const block of this.blocks) block.starts = [];
    for (const panel of this.panels) {
      for (const {from, points} of panel.edges) from.starts.push(points[0]);
    }
    this.draw();
  }

  // Draws the panels side by side, with their boxes folded or not.
  draw() {
    Object.assign(this, {lit: [], unfilled: [], items: new Map(), width: 0, height: 0});
    $('drawing').replaceChildren();
    for (const panel of this.panels) {
      arrange(panel);
      panel.left = this.width && this.width + PANEL_GAP;
      this.width = panel.left + panel.at.w;
      this.height = Math.max(this.height, panel.at.h);
      $('drawing').append(this.drawPanel(panel));
    }
    if (this.unfilled.length <= 300) this.fill(this.bounds()); // so that the browser's own search finds it
  }

  drawPanel(panel) {
    const group = shape('g', {transform: `translate(${panel.left} 0)`}), edges = shape('g', {});
    const drawItems = items => {
      for (const item of items.filter(item => !item.under)) {
        item.el = group.appendChild(drawFrame(item));
        this.items.set(item.el, item);
        this.unfilled.push(item);
      }
    };
    drawItems(panel.boxes);
    group.append(edges);
    for (const kind of [...EDGE_KINDS].reverse()) { // where routes share a lane, the plain ones lie on top
      for (const route of panel.routes.filter(route => route.kind === kind)) {
        const paths = drawRoute(route);
        route.el = paths[0];
        for (const path of paths) this.items.set(edges.appendChild(path), this.meaning(route));
      }
    }
    drawItems(panel.blocks);
    return group;
  }

  // An edge that closes a cycle stands for its loop or region, and any other for where it starts.
  meaning({kind, from, to}) {
    if (kind === 'back') return to.parent;
    return kind === 'retreat' && around(from).find(box => box.kind === 'region') || from;
  }

  // Text is most of a browser's work, so an item gets its own when it is first in view.
  fill(view) {
    this.unfilled = this.unfilled.filter(item => {
      const {x, y, w, h} = this.bounds(item);
      const seen = x < view.x + view.w && x + w > view.x && y < view.y + view.h && y + h > view.y;
      if (seen) item.el.append(...drawContents(item));
      return !seen;
    });
  }

  itemAt(el) { return this.items.get(el.closest('.box, .block, .edge, .reach')); }

  // Returns what is drawn for an item: itself, the block of a call, or the folded box that hides it.
  drawn(item) {
    const own = item.kind === 'call' ? item.head : item;
    return own.under ?? own;
  }

  // Returns the rectangle of an item, or of everything.
  bounds(item) {
    if (!item) return {x: 0, y: 0, w: this.width, h: this.height};
    const {x, y, w, h} = this.drawn(item).at;
    return {x: x + item.panel.left, y, w, h};
  }

  // Marks a box and its counterpart, or a block with its edges, dominators and post-dominators.
  light(item) {
    for (const [el, name] of this.lit.splice(0)) el.classList.remove(name);
    const mark = (name, things) => {
      for (const {el} of things) {
        el.classList.add(name);
        this.lit.push([el, name]);
      }
    };
    const isBlock = item?.kind === 'block' && !item.under;
    $('canvas').classList.toggle('lit', isBlock);
    $('keys').hidden = !isBlock;
    if (item) mark('selected', [this.drawn(item)]);
    if (item?.twin) mark('selected', [this.drawn(item.twin)]);
    if (!isBlock) return;
    const routes = item.panel.routes.filter(route => route.from === item || route.to === item);
    for (const {el} of routes) el.parentNode.append(el); // above those that share its lane
    mark('selected', routes);
    mark('dominator', chain(item.idom, 'idom').filter(block => !block.under));
    mark('postdominator', chain(item.ipdom, 'ipdom').filter(block => !block.under));
  }
}
