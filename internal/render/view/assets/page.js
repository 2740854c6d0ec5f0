// What is picked and selected, the address that says so, and the keyboard.

const current = {fn: null, picture: null, tree: [], item: null};

async function unpack(fn) {
  const text = atob(fn.el.textContent), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).json();
}

function say(message) {
  $('message').textContent = message;
  $('message').hidden = !message;
}

// Shows a function, and reports whether it is still the current one by then.
async function show(fn) {
  current.fn = fn;
  const content = await unpack(fn);
  if (current.fn !== fn) return false;
  functionList.reveal(fn);
  $('title').textContent = $('title').title = fn.title;
  $('file').textContent = fn.file;
  say(content.refusal ? `This function is too large to draw: ${content.refusal}. "gyre loops" lists its loops.`
    : content.thinned ? 'This function is too tangled to draw in full, so long edges are left out. A click on a block lists its edges.' : '');
  for (const el of $('legend').querySelectorAll('[data-mark]')) el.hidden = !(content.marks & el.dataset.mark);
  const picture = current.picture = new Picture({...content, blocks: content.blocks ?? [], boxes: content.boxes ?? []});
  current.tree = showTree(picture);
  showFolds(current.tree);
  mark(null);
  const first = picture.blocks[0];
  if (first) camera.fit(picture.bounds(), 0.6, 1.25, first.x + first.w / 2);
  return true;
}

async function visit(fn) {
  if (fn && await show(fn)) history.pushState(null, '', address());
}

function mark(item) {
  current.item = item;
  current.picture.light(item);
  chooseRow(item?.row);
  showDetails(current.picture, item);
}

function select(item, reveal) {
  const {picture} = current;
  if (!picture) return;
  if (item && reveal) {
    const folded = picture.around(item).filter(box => box.folded);
    for (const box of folded) box.folded = false;
    if (folded.length) refold();
    const head = picture.blocks[item.head] ?? item;
    camera.reveal(picture.bounds(item.el ? item : head), head.x + head.w / 2);
  }
  mark(item);
  history.replaceState(null, '', address());
}

function refold() {
  current.picture.refold();
  current.picture.light(current.item);
  showFolds(current.tree);
  camera.pan(0, 0);
}

// Folds or unfolds a box, whose top stays where it is on the screen.
function fold(box) {
  if (!box?.el) return;
  const top = current.picture.bounds(box).y;
  box.folded = !box.folded;
  refold();
  camera.pan(0, camera.scale * (top - current.picture.bounds(box).y));
  select(box);
}

function foldAll() {
  if (!current.tree.length) return;
  const folded = !current.tree.some(box => box.folded);
  for (const box of current.tree) box.folded = folded && !!box.el;
  refold();
  camera.fit(current.picture.bounds());
}

// An address is #function=NAME, and then loop, region, call or block=LABEL. The
// file and a number tell functions of one name apart, and "after" picks the second panel.
const namesakes = name => functionList.all.filter(f => f.name === name);

function nameOf(item) {
  const {blocks, boxes} = current.picture;
  return {kind: item.kind ?? 'block', label: (blocks[item.head] ?? item).label, after: (item.panel ?? boxes[item.box].panel) !== boxes[0]};
}

function address() {
  const {fn, item} = current, query = new URLSearchParams({function: fn.name});
  if (namesakes(fn.name).length > 1) query.set('file', fn.file);
  const number = namesakes(fn.name).filter(f => f.file === fn.file).indexOf(fn);
  if (number > 0) query.set('number', number);
  if (item) {
    const {kind, label, after} = nameOf(item);
    query.set(kind, label);
    if (after) query.set('after', 1);
  }
  return '#' + query;
}

async function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1)), {all} = functionList;
  const named = namesakes(query.get('function')).filter(f => !query.has('file') || f.file === query.get('file'))[query.get('number') ?? 0];
  const fn = named ?? all.find(f => f.loops + f.problems) ?? all[0];
  if (!fn) return say('The input holds no function with a body.');
  if (!await show(fn)) return;
  if (!named) return query.has('function') && say(`This page has no function named ${query.get('function')}.`);
  const item = [...current.tree, ...current.picture.blocks].find(item => {
    const {kind, label, after} = nameOf(item);
    return [label, label.replace(/^%/, '')].includes(query.get(kind)) && after === query.has('after');
  });
  if (item) select(item, true);
}

// Returns the neighbour of an item in a list, or an end of the list if it is not there.
function step(list, item, by) {
  const at = list.indexOf(item);
  return at < 0 ? list.at(by > 0 ? 0 : -1) : list[at + by] ?? item;
}

const stepFunction = by => visit(step(functionList.shown, current.fn, by));
const stepLoop = by => select(step(current.tree.filter(box => !box.under), current.item, by), true);

function stepBlock(by) {
  const blocks = current.picture?.blocks ?? [];
  const inOrder = blocks.filter(block => !block.under).sort((a, b) => nameOf(a).after - nameOf(b).after || a.y - b.y || a.x - b.x);
  const head = blocks[current.item?.head];
  select(head ?? step(inOrder, current.item, by), true);
}

const keys = {
  '/': () => $('search').focus(),
  'n': () => stepFunction(1), 'p': () => stepFunction(-1),
  'j': () => stepLoop(1), 'k': () => stepLoop(-1),
  ']': () => stepBlock(1), '[': () => stepBlock(-1),
  'f': () => fold(current.picture?.boxes[current.item?.box] ?? current.item),
  'a': foldAll,
  '+': () => camera.zoom(1.25), '=': () => camera.zoom(1.25), '-': () => camera.zoom(0.8),
  '0': () => current.picture && camera.fit(current.picture.bounds()),
  't': () => document.documentElement.classList.toggle('dark'),
  'Escape': () => select(null), '?': () => select(null),
  'ArrowLeft': () => camera.pan(80, 0), 'ArrowRight': () => camera.pan(-80, 0),
  'ArrowUp': () => camera.pan(0, 80), 'ArrowDown': () => camera.pan(0, -80),
};

// What keys do while an element has the focus. In the search field, no others apply.
const functionKeys = {ArrowDown: keys.n, ArrowUp: keys.p};
const keysIn = {
  functions: functionKeys,
  tree: {ArrowDown: keys.j, ArrowUp: keys.k, ArrowLeft: keys.f, ArrowRight: keys.f, Enter: keys.f},
  search: {
    ...functionKeys,
    Escape: () => canvas.focus(),
    Enter: () => {
      if (!functionList.shown.includes(current.fn)) visit(functionList.shown[0]);
      canvas.focus();
    },
  },
};

document.onkeydown = e => {
  const action = keysIn[e.target.id]?.[e.key] ?? (e.target.id !== 'search' && keys[e.key]);
  if (!action || e.metaKey || e.ctrlKey !== e.altKey) return; // both together are AltGr
  e.preventDefault();
  action();
};
for (const button of document.querySelectorAll('[data-key]')) button.onclick = keys[button.dataset.key];
for (const button of $('sorts').children) {
  button.onclick = () => {
    functionList.order = button.value;
    functionList.update();
  };
}
$('search').oninput = () => functionList.update();
$('functions').onscroll = () => functionList.render();
camera.listen(el => (el.closest('.toggle') ? fold : select)(current.picture?.itemAt(el)));
window.onresize = () => {
  camera.pan(0, 0);
  functionList.render();
};
window.onpopstate = followAddress;

const darkness = matchMedia('(prefers-color-scheme: dark)');
darkness.onchange = () => document.documentElement.classList.toggle('dark', darkness.matches);
darkness.onchange();
for (const notice of $('data').querySelectorAll('.notice')) $('notices').append(notice);
functionList.update();
followAddress();
