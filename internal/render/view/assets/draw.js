// The shapes of a picture. svg.go draws the same for a file of its own.

const TAGS = ['dead', 'new', 'range', 'entry', 'exiting', 'latch', 'preheader']; // from right to left
const ARROWS = {'0 1': 'm0 0l-2.2-5.5h4.4z', '1 0': 'm0 0l-5.5-2.2v4.4z', '-1 0': 'm0 0l5.5-2.2v4.4z'};

const wordOf = box => box.kind === 'region' ? 'irreducible' : 'loop';
const text = (className, x, y, words) => shape('text', {class: className, x, y}, words);

// Shortens a name as words.Clip does.
function clip(name, limit) {
  const letters = [...name], tail = Math.floor(limit / 3);
  return letters.length <= limit ? name : letters.slice(0, limit - tail - 1).join('') + '…' + letters.slice(-tail).join('');
}

// Returns a group with only the outline of a block or box.
function drawFrame(item) {
  const {x, y, w, h} = item.at;
  const classes = item.kind === 'block'
    ? ['block', ...['header', 'entry', 'new', 'dead'].filter(word => item.marks & MARKS[word]).map(word => 'is-' + word)]
    : ['box', item.kind, 'shade' + (item.level - 1) % 4, item.folded ? 'folded' : 'open'];
  if (item.kind === 'block' && item.heat) classes.push('is-heat' + item.heat.level);
  return shape('g', {class: classes.join(' '), transform: `translate(${x} ${y})`},
    shape('rect', {width: w, height: h, rx: item.kind === 'block' ? 5 : 10}));
}

// Returns what stands inside the frame of a block or box.
function drawContents(item) {
  if (item.kind === 'block') return blockContents(item);
  const toggle = shape('g', {class: 'toggle'},
    shape('rect', {x: 5, y: 4, width: 22, height: 22, rx: 5}), shape('path', {d: item.folded ? 'M14 9l4 4-4 4' : 'M12 13l4 4 4-4'}));
  return [toggle, ...item.folded ? labelContents(item) : titleContents(item)];
}

function titleContents(box) {
  const {caption, flaw, at: {captionAt}} = box, parts = [text('word', 28, 19, wordOf(box))];
  if (caption) parts.push(text('faint', captionAt, 19, caption));
  if (flaw) parts.push(text('flaw', captionAt + (caption ? caption.length * SMALL_COLUMN + 12 : 0), 19, flaw));
  return parts;
}

function labelContents(box) {
  const [name, more] = labelLines(box), {w} = box.at;
  const parts = [
    text('label', 26, 17, clip(name, Math.floor((w - 44) / COLUMN))),
    text('faint', 10, 33, more.length * SMALL_COLUMN + 16 <= w ? more : box.summary),
  ];
  if (box.problems) parts.push(text('flaw', w - 15, 17, '!'));
  return parts;
}

function blockContents(block) {
  const parts = [text('label', 8, 17, clip(block.label, 32)), ...block.lines.map((line, i) => text('faint', 8, 32 + 14 * i, line))];
  let x = block.w - 2;
  const tag = (className, words) => {
    const width = Math.ceil(words.length * 6.1) + 10;
    x -= width + 4;
    parts.push(shape('g', {class: 'tag ' + className, transform: `translate(${x} 6)`},
      shape('rect', {width, height: 14, rx: 7}), text('', width >> 1, 10, words)));
  };
  for (const word of TAGS.filter(word => block.marks & MARKS[word])) tag(word, word);
  if (block.heat) tag('heat' + block.heat.level, block.heat.text);
  if (block.marks & index.conditional && block.starts.length === 2) parts.push(...outcomes(block));
  return parts;
}

// Puts T and F beside the two routes out of a block, on their outer sides.
function outcomes({starts, x, y, h}) {
  return ['T', 'F'].map((letter, i) => {
    const start = starts[i], other = starts[1 - i];
    if (start.x === x) return text('outcome', -7, start.y - y + 12, letter);
    return text('outcome', start.x - x + (start.x < other.x ? -7 : 7), h + 10, letter);
  });
}

// Returns the data of a path with rounded corners and an arrowhead.
function pathData(points) {
  const steps = points.slice(1).map((point, i) => {
    const dx = point.x - points[i].x, dy = point.y - points[i].y;
    return {point, dx: Math.sign(dx), dy: Math.sign(dy), length: Math.abs(dx + dy)};
  }).filter(step => step.length);
  return `M${points[0].x} ${points[0].y}` + steps.map(({point, dx, dy, length}, i) => {
    const next = steps[i + 1], radius = next ? Math.min(7, length >> 1, next.length >> 1) : 2;
    const line = `L${point.x - dx * radius} ${point.y - dy * radius}`;
    return line + (next ? `q${dx * radius} ${dy * radius} ${(dx + next.dx) * radius} ${(dy + next.dy) * radius}` : ARROWS[`${dx} ${dy}`]);
  }).join('');
}

// Returns the paths of a route. A back edge has a second, wider and unseen, to click on.
function drawRoute({kind, points}) {
  const d = pathData(points), line = shape('path', {class: 'edge ' + kind, d});
  return kind === 'back' || kind === 'retreat' ? [line, shape('path', {class: 'reach', d})] : [line];
}
