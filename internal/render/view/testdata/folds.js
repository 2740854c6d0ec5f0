// Folds the boxes of each function of a page at random, and checks each drawing against the
// rules of a picture, the slow and obvious way. Returns the faults, and how much it has seen.
(async () => {
  let seed = 1, labels = 0;
  const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
  const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
  const holds = (a, b) => a.x <= b.x && b.x + b.w <= a.x + a.w && a.y <= b.y && b.y + b.h <= a.y + a.h;
  const piece = (p, q) => ({x: Math.min(p.x, q.x), y: Math.min(p.y, q.y), w: Math.abs(p.x - q.x), h: Math.abs(p.y - q.y)});
  const pieces = ({points}) => points.slice(1).map((q, i) => piece(points[i], q));
  const shared = (a, b, start, length) => Math.min(a[start] + a[length], b[start] + b[length]) > Math.max(a[start], b[start]);
  const runTogether = (a, b) => a.y === b.y && shared(a, b, 'x', 'w') || a.x === b.x && shared(a, b, 'y', 'h');

  function* faults(panel) {
    const items = [...panel.boxes, ...panel.blocks].filter(item => !item.under);
    const solid = items.filter(item => item.kind === 'block' || item.folded);
    for (const item of items) {
      if (!holds(item.parent.at, item.at)) yield `${item.label} sticks out`;
      if (items.some(other => other !== item && other.parent === item.parent && overlap(item.at, other.at))) yield `${item.label} overlaps`;
      if (item.folded && (item.at.w > 300 || item.at.h > 50)) yield `${item.label} is more than a label`;
      labels += !!item.folded;
    }
    for (const edge of panel.edges) {
      const from = edge.from.under ?? edge.from, to = edge.to.under ?? edge.to;
      if (!(from === to && from.folded) && !panel.routes.some(route => route.from === from && route.to === to)) yield 'an edge is lost';
    }
    for (const route of panel.routes) {
      const {from, to, points} = route, name = `${from.label} to ${to.label}`;
      if (!holds(from.at, piece(points[0], points[0])) || !holds(to.at, piece(points.at(-1), points.at(-1)))) yield `${name} is loose`;
      if (!/z$/.test(pathData(points))) yield `${name} has no arrowhead`;
      const foreign = items.filter(item => solid.includes(item) || ![from, to].some(end => around(end).includes(item)));
      for (const part of pieces(route)) {
        if (part.w && part.h) yield `${name} slants`;
        if (foreign.some(item => overlap(part, item.at))) yield `${name} crosses something`;
        const others = panel.routes.filter(other => other.from !== from && other.to !== to);
        if (others.flatMap(pieces).some(other => runTogether(part, other))) yield `${name} runs with another`;
      }
    }
  }

  const found = [];
  for (const fn of functions) {
    const [panel] = (await load(fn)).panels;
    for (let round = 0; round < 6; round++) {
      for (const box of panel.boxes) box.folded = random() < 0.4;
      arrange(panel);
      for (const fault of faults(panel)) found.push(`${fn.name}, round ${round}: ${fault}`);
    }
  }
  return found.slice(0, 10).join('\n') || `sound, with ${labels > functions.length ? 'many' : 'few'} labels`;
})()
