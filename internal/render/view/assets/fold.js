// Where things are once some boxes are folded. A folded box shrinks to a label, and the
// rest of the layout closes up around it: first downward, then sideways.

const TITLE_HEIGHT = 28, LABEL_HEIGHT = 42, COLUMN = 7.32, SMALL_COLUMN = 6.71;

// Sets each item's "under", the folded box that hides it, and if there is none its
// rectangle "at". Gives the panel its "at" and its "routes".
function arrange(panel) {
  for (const item of [...panel.boxes, ...panel.blocks]) { // parents come first
    item.under = item.parent.under ?? (item.parent.folded ? item.parent : null);
    item.at = {x: item.x, y: item.y, w: item.w, h: item.h, captionAt: item.captionAt};
  }
  panel.at = {x: 0, y: 0, w: panel.w, h: panel.h};
  panel.routes = panel.edges;
  if (!panel.boxes.some(box => box.folded)) return;
  const boxes = panel.boxes.filter(box => !box.under), blocks = panel.blocks.filter(block => !block.under);
  panel.routes = visibleRoutes(panel.edges);
  closeRows(panel, boxes, blocks);
  closeColumns(panel, boxes, blocks);
  panel.routes.forEach(joinLabels);
}

// Cuts the edges off at the borders of folded boxes, which they leave at the bottom and enter
// at the top. Those from one box to one block are the same from there on.
function visibleRoutes(edges) {
  const routes = new Map();
  const isIn = box => ({x, y}) => x > box.x && x < box.x + box.w && y > box.y && y < box.y + box.h;
  for (const edge of edges) {
    const from = edge.from.under ?? edge.from, to = edge.to.under ?? edge.to;
    if (from === to && from.folded) continue;
    let points = edge.points.map(point => ({...point}));
    if (from.folded) {
      points = points.slice(points.findLastIndex(isIn(from)));
      points[0].y = from.y + from.h;
    }
    if (to.folded) {
      points = points.slice(0, points.findIndex(isIn(to)) + 1);
      points.at(-1).y = to.y;
    }
    routes.set(`${from.kind} ${from.id} ${edge.to.id}`, {from, to, kind: edge.kind, points});
  }
  return [...routes.values()];
}

// Removes the heights that hold nothing but folded boxes and upright lines.
function closeRows(panel, boxes, blocks) {
  const events = []; // [y, change in folded boxes, change in things to keep]
  const keep = (top, bottom) => events.push([top, 0, 1], [bottom, 0, -1]);
  for (const {y, h} of blocks) keep(y - 14, y + h + 14);
  for (const {y, h, folded} of boxes) {
    keep(y - 14, y + LABEL_HEIGHT + 14);
    keep(y + h - (folded ? 4 : 14), y + h + 14);
    if (folded) events.push([y, 1, 0], [y + h, -1, 0]);
  }
  for (const {points} of panel.routes) {
    for (const {y} of points.slice(1, -1)) keep(y - 9, y + 16);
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
  const place = y => {
    let low = 0;
    for (let high = cuts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (cuts[middle].top <= y) low = middle;
      else high = middle;
    }
    return y - cuts[low].before - (Math.min(y, cuts[low].bottom) - cuts[low].top);
  };
  for (const {at, y, h} of [panel, ...boxes, ...blocks]) Object.assign(at, {y: place(y), h: place(y + h) - place(y)});
  for (const point of panel.routes.flatMap(route => route.points)) point.y = place(point.y);
}

// What a folded box says, in two lines.
const labelLines = box => [box.label, [box.heat?.text, box.line && 'line ' + box.line, box.role, box.summary].filter(Boolean).join(' · ')];

// Places a folded box's label within its old frame, under the edge that enters it.
function labelRect(box, entry) {
  const [name, more] = labelLines(box), {x, y} = box.at;
  const w = Math.min(Math.ceil(Math.max(Math.min(name.length, 32) * COLUMN + 52, more.length * SMALL_COLUMN + 20)), box.w - 2);
  return {x: clamp((entry ?? x) - (w >> 1), x + 1, x + box.w - w - 1), y, w, h: LABEL_HEIGHT};
}

function closeColumns(panel, boxes, blocks) {
  const compaction = new Compaction(), barOf = new Map(); // of each point and rectangle
  const entries = new Map(panel.routes.map(route => [route.to, route.points.at(-1).x]));
  for (const {at} of blocks) barOf.set(at, compaction.bar(at, 12));
  for (const {points} of panel.routes) addRoute(compaction, points, barOf);
  const frames = [panel, ...boxes].map(box => addFrame(compaction, box));
  const middles = new Map();
  for (const box of boxes.filter(box => box.folded)) {
    box.at = labelRect(box, entries.get(box));
    barOf.set(box.at, compaction.bar(box.at, 4));
    middles.set(box, compaction.upright(box.at.x + (box.at.w >> 1), box.at.y + 2 * NEAR + 1, 0, 0));
  }
  for (const {from, points} of panel.routes) {
    if (from.folded) compaction.pull(middles.get(from), barOf.get(points[0]));
  }
  compaction.solve();
  const origin = frames[0].left.shift;
  for (const [thing, bar] of barOf) thing.x += bar.shift - origin;
  for (const {box: {at, folded}, left, right, caption} of frames) {
    if (folded) continue;
    at.x += left.shift - origin;
    at.w += right.shift - left.shift;
    if (caption) at.captionAt += caption.shift - left.shift;
  }
}

// Each upright piece of a route is a bar, and the level ones pull those together.
function addRoute(compaction, points, barOf) {
  for (let start = 0, end, last; start < points.length; start = end) {
    end = start + 1;
    while (points[end]?.x === points[start].x) end++;
    const piece = points.slice(start, end), heights = piece.map(point => point.y), top = Math.min(...heights);
    const bar = compaction.upright(piece[0].x, top, Math.max(...heights) - top, 7);
    for (const point of piece) barOf.set(point, bar);
    if (last) compaction.pull(last, bar);
    last = bar;
  }
}

// A folded box keeps its sides too, unseen, so that nothing comes between its label and its edges.
function addFrame(compaction, box) {
  const {x, y, w, h} = box.at, margin = box.folded ? 3 : 8;
  const frame = {box, left: compaction.upright(x, y, h, margin), right: compaction.upright(x + w, y, h, margin)};
  compaction.pull(frame.left, frame.right);
  if (box.folded || box.kind === 'panel') return frame;
  const title = (x, w) => compaction.bar({x, y: y + NEAR + 1, w: Math.floor(w), h: TITLE_HEIGHT - 2 * NEAR - 2}, 2);
  title(x, wordOf(box).length * COLUMN + 34); // which touches the left side
  frame.caption = title(x + box.captionAt, [box.caption, box.flaw].filter(Boolean).join('  ').length * SMALL_COLUMN);
  compaction.pull(frame.left, frame.caption);
  return frame;
}

// Continues a route from the old frame of a folded box to its label.
function joinLabels({from, to, points}) {
  if (from.folded) {
    const {x, y, w, h} = from.at, [first] = points, start = {x: clamp(first.x, x + 8, x + w - 8), y: y + h};
    if (start.x === first.x) points[0] = start;
    else points.splice(0, 1, start, {x: start.x, y: start.y + 10}, {x: first.x, y: start.y + 10});
  }
  if (to.folded) {
    const {x, y, w, h} = to.at, last = points.at(-1), side = clamp(last.x, x, x + w);
    if (side === last.x) return;
    last.y = y + h / 2;
    points.push({x: side, y: last.y});
  }
}
