// What is open and selected, and the actions that change that.

const current = {fn: null, picture: null, item: null};
const pageTitle = document.title;

let lastAction = Promise.resolve();

// Runs an action after those before it, since opening a function takes a while. If it changes
// what is shown, that is a new step in history ('push') or replaces the step ('replace').
function act(action, step) {
  lastAction = lastAction.then(async () => {
    const {fn, item} = current;
    await action();
    const isChanged = fn !== current.fn || item !== current.item;
    if (step && isChanged) history[step + 'State'](null, '', address());
  }).catch(reportError);
}

function say(message) {
  $('message').textContent = message;
  $('message').hidden = !message;
}

// What a reader must know of a picture, whatever is selected.
function caveat({refusal, thinned}) {
  if (refusal) return `This function is too large to draw: ${refusal}. "gyre loops" lists its loops.`;
  return thinned ? 'This function is too tangled to draw in full, so long edges are left out. A click on a block lists its edges.' : '';
}

function showHeading(fn) {
  document.title = `${fn.short} · ${pageTitle}`;
  $('title').replaceChildren(nameSpan(fn.short), span('hint', fn.hint));
  $('title').title = fn.title;
  $('file').replaceChildren(nameSpan(fn.file));
  $('body-of').hidden = !fn.bodyOf;
  if (!fn.bodyOf) return;
  const outer = functions[fn.bodyOf.fn];
  $('body-of').replaceChildren('This is the body of ', linkAway('a loop in ' + outer.short, outer, fn.bodyOf.box),
    ', which counts towards the depth of any loop here.');
}

function showLegend({panels}) {
  let marks = 0;
  for (const panel of panels) {
    for (const block of panel.blocks) marks |= block.marks;
    for (const edge of panel.edges) marks |= MARKS[edge.kind];
  }
  for (const el of $('legend').querySelectorAll('[data-mark]')) el.hidden = !(marks & el.dataset.mark);
}

async function openFunction(fn) {
  if (!fn || fn === current.fn) return;
  const picture = new Picture(await load(fn));
  Object.assign(current, {fn, picture});
  camera.readable = picture.panels.length > 1 ? 0.5 : 0.7; // seeing both sides is worth smaller text
  functionList.reveal(fn);
  showHeading(fn);
  showLegend(picture);
  showSides(picture.panels);
  tree.show(picture.panels);
  select(null);
  if (picture.blocks.length) showFrom(picture.blocks[0]);
}

// Shows the whole picture, or as much as can be read around an item.
function showFrom(item) {
  camera.fit(current.picture.bounds(), camera.readable, 1.25, centre(current.picture.bounds(item.head)));
}

// Selects an item, or nothing. The source pane may be asked for a routine.
function select(item, reveal, routine) {
  const {picture} = current;
  if (!picture) return;
  current.item = item ?? null;
  say(caveat(picture));
  if (item && reveal) setFolded(around(item).filter(box => box.folded), false);
  picture.light(item);
  tree.choose(item);
  listing.show(picture, item, routine);
  showDetails(picture, item);
  if (item && reveal) revealItem(item);
}

// Brings an item into view, with its counterpart if both can be read at once.
function revealItem(item) {
  const {picture} = current, a = picture.bounds(item), b = picture.bounds(item.twin ?? item);
  const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
  const both = {x, y, w: Math.max(a.x + a.w, b.x + b.w) - x, h: Math.max(a.y + a.h, b.y + b.h) - y};
  camera.reveal(both.w * camera.readable < canvas.clientWidth ? both : a, centre(picture.bounds(item.head)));
}

// Folds or unfolds boxes, with their counterparts.
function setFolded(boxes, folded) {
  if (!boxes.length) return;
  for (const box of boxes) {
    box.folded = folded;
    if (box.twin?.twin === box) box.twin.folded = folded;
  }
  current.picture.draw();
  current.picture.light(current.item);
  tree.showFolds();
  tree.choose(current.item);
  camera.pan(0, 0);
}

// Folds or unfolds a box. Its corner stays where it is on the screen, unless that would
// leave its name out of view. A selection inside it stays too.
function fold(box) {
  if (!box?.foldable) return;
  const {picture, item} = current, before = picture.bounds(box);
  setFolded([box], !box.folded);
  const after = picture.bounds(box);
  camera.pan(camera.scale * (before.x - after.x), camera.scale * (before.y - after.y));
  if (!item || !around(item).includes(box)) select(box);
  const head = picture.bounds(box.head);
  if (!camera.sees(head) || !camera.sees({x: head.x + head.w, y: head.y + head.h})) revealItem(box);
}

function foldAll() {
  const boxes = tree.boxes.filter(box => box.foldable);
  if (!boxes.length) return;
  setFolded(boxes, !boxes.some(box => box.folded));
  showFrom(current.item ?? boxes[0]);
}

// Zooms around the selection, if that is in view.
function zoom(factor) {
  const point = current.item && centre(current.picture.bounds(current.item.head));
  camera.zoom(factor, point && camera.sees(point) ? camera.toScreen(point) : undefined);
}

camera.onmove = view => {
  if (camera.scale > 0.15) current.picture?.fill(view);
  showSides(current.picture?.panels ?? []);
};
camera.listen(el => {
  const item = current.picture?.itemAt(el), isToggle = el.closest('.toggle');
  act(() => isToggle ? fold(item) : select(item), 'push');
});
new ResizeObserver(() => camera.pan(0, 0)).observe($('stage'));
window.onresize = () => functionList.render();
window.onpopstate = () => act(followAddress);

for (const notice of $('data').querySelectorAll('.notice')) $('notices').append(notice);
root.classList.toggle('profiled', isProfiled);
if (isProfiled) $('tree-measure').textContent = 'time, with callees';
functionList.update();
act(followAddress);
