// Unpacking what the page holds. See index.go and record.go.

const index = JSON.parse($('index').text);
const chunks = $('data').querySelectorAll('script[type="text/plain"]');

const functions = index.functions.map((f, number) => ({
  scope: '', hint: '', loops: 0, depth: 0, problems: 0, self: 0, ...f,
  number, title: f.title ?? f.name, short: f.short ?? f.title ?? f.name, file: index.files[f.file ?? 0],
}));

const isProfiled = functions.some(f => f.samples);

// The bits of a block's marks, by their words.
const MARKS = Object.fromEntries([...$('legend').querySelectorAll('[data-mark]')].map(el => [el.dataset.word, +el.dataset.mark]));
const EDGE_KINDS = ['flow', 'exit', 'back', 'retreat'];

function inflate(chunk) {
  const text = atob(chunk.text), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).blob();
}

async function unpack([offset, length]) {
  const first = Math.floor(offset / index.chunkSize), end = Math.ceil((offset + length) / index.chunkSize);
  const parts = await Promise.all([...chunks].slice(first, end).map(inflate));
  const start = offset - first * index.chunkSize;
  return new Blob(parts).slice(start, start + length);
}

const unpacked = new Map();

function unpackJSON(part) {
  if (!unpacked.has(part)) unpacked.set(part, unpack(part).then(blob => blob.text()).then(JSON.parse));
  return unpacked.get(part);
}

// Returns a function's boxes and blocks, which are its items. Each has a kind, a
// parent, a panel, and a head: the block that stands for it.
async function load(fn) {
  const bytes = new Uint8Array(await (await unpack(fn.record)).arrayBuffer()), textEnd = bytes.indexOf(0);
  const [head, ...templates] = new TextDecoder().decode(bytes.subarray(0, textEnd)).split('\n');
  const graph = {boxes: [], routines: [], ...JSON.parse(head), blocks: []};
  const {boxes, blocks} = graph;
  graph.panels = boxes.filter(box => box.kind === 'panel');
  const reader = newReader(bytes.subarray(textEnd + 1), templates);
  for (const panel of graph.panels) readPanel(reader, panel, graph);
  for (const block of blocks) {
    const near = by => blocks[block.id + by];
    block.heat = graph.heat?.[block.id];
    block.succs = block.succs.map(near);
    block.idom = block.idom ? near(block.idom) : null;
    block.ipdom = block.ipdom ? near(block.ipdom) : null;
  }
  for (const [id, box] of boxes.entries()) linkBox(id, box, graph);
  linkOrigins(await unpackJSON(index.origins), fn, boxes);
  for (const routine of graph.routines) {
    if (Object.hasOwn(index.sources, routine.path)) routine.file = await unpackJSON(index.sources[routine.path]);
  }
  return graph;
}

// Gives each box, and its counterpart, the source loop that it is a copy of.
function linkOrigins(origins, fn, boxes) {
  for (const origin of origins) {
    for (const copy of origin.copies) {
      const box = copy.fn === fn.number && boxes[copy.box]; // a function that is too large has none
      if (box) box.origin = origin;
      if (box?.twin) box.twin.origin = origin;
    }
  }
}

// Reads the numbers and lines of a record, in the order in which they were put.
function newReader(varints, templates) {
  let offset = 0, nextTemplate = 0;
  const last = {'%': 0, ':': 0}; // the last number after each sigil
  const number = () => {
    let zigzag = 0, byte = 128;
    for (let scale = 1; byte >= 128; scale *= 128) {
      byte = varints[offset++];
      zigzag += (byte & 127) * scale;
    }
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  };
  const line = sigil => {
    const known = number(), template = templates[known ? known - 1 : nextTemplate];
    if (!known) nextTemplate++;
    return template.replaceAll(sigil + '0', () => {
      last[sigil] += number();
      return sigil + last[sigil];
    });
  };
  return {number, line, list: read => Array.from({length: number()}, read)};
}

function readPanel({number, line, list}, panel, {boxes, blocks, routines}) {
  let x = 0, y = 0;
  panel.blocks = list(() => {
    x += number();
    y += number();
    const block = {
      kind: 'block', id: blocks.length, panel, x, y, w: number(), h: number(),
      marks: number(), parent: boxes[number()], idom: number(), ipdom: number(), succs: list(number),
      label: line('%'), where: line(':'), lines: list(() => line('%')), text: list(() => line('%')),
      source: list(() => ({routine: routines[number()], line: number()})),
    };
    block.head = block;
    blocks.push(block);
    return block;
  });
  let source = 0;
  panel.edges = list(() => {
    source += number();
    const from = panel.blocks[source], to = panel.blocks[source + number()], kind = EDGE_KINDS[number()];
    let point = from;
    const points = list(() => {
      point = {x: point.x + number(), y: point.y + number()};
      return point;
    });
    return {from, to, kind, points};
  });
  panel.boxes = [];
}

function linkBox(id, box, {boxes, blocks, routines}) {
  const [x, y, w, h] = box.frame ?? [];
  const parent = boxes[box.parent];
  Object.assign(box, {
    id, x, y, w, h, parent, children: [], level: parent ? parent.level + 1 : 0,
    panel: boxes[box.panel ?? 0], head: blocks[box.head], twin: box.twin && boxes[box.twin],
    anchors: (box.anchors ?? []).map(([routine, line]) => ({routine: routines[routine], line})),
    foldable: box.kind === 'loop' || box.kind === 'region',
  });
  box.label = box.kind === 'loop' ? box.head.label : box.title;
  parent?.children.push(box);
  if (box.foldable) box.panel.boxes.push(box);
}

// Returns an item and those that follow from it by a key.
function chain(item, key) {
  const all = [];
  for (; item; item = item[key]) all.push(item);
  return all;
}

// Returns the loops and regions around an item, innermost first.
const around = item => chain(item.parent, 'parent').slice(0, -1);
