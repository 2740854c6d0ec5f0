// What is open and selected, and the actions that change that.

const current = {fn: null, picture: null, item: null};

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

async function openFunction(fn) {
  if (!fn || fn === current.fn) return;
  const picture = new Picture(await load(fn));
  Object.assign(current, {fn, picture});
  camera.readable = picture.panels.length > 1 ? 0.55 : 0.8; // seeing both sides is worth smaller text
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
