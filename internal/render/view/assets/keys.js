// The keyboard, and the buttons that stand for keys.

// Returns what is some places from a thing in a list. From outside the list, that is one of its ends.
function step(list, thing, by) {
  const at = list.indexOf(thing);
  if (at < 0 && Number.isFinite(by)) return list.at(by > 0 ? 0 : -1);
  return list[clamp(at + by, 0, list.length - 1)];
}

// The selected box, or the one around the selected block.
const currentBox = () => {
  const box = current.item?.kind === 'block' ? current.item.parent : current.item;
  return box?.under ?? box;
};

const stepFunction = by => openFunction(step(functionList.shown, current.fn, by));
const stepLoop = by => select(step(tree.unfolded(), currentBox(), by) ?? current.item, true);

function stepBlock(by) {
  const {item, picture} = current;
  if (item && item.kind !== 'block') return select(item.head, true);
  const blocks = (picture?.blocks ?? []).filter(block => !block.under || block === item);
  select(step(blocks.sort((a, b) => a.panel.id - b.panel.id || a.y - b.y || a.x - b.x), item, by), true);
}

// Left folds a loop, or goes to the one around it. Right unfolds it, or goes to its first.
function closeOrClimb() {
  const box = currentBox();
  if (box?.foldable && !box.folded) fold(box);
  else if (box?.level > 1) select(box.parent, true);
}

function openOrDescend() {
  const box = currentBox();
  if (box?.folded) fold(box);
  else if (box?.children.length) select(box.children[0], true);
}

function listKeys(id, move) {
  const page = () => Math.max(Math.floor($(id).clientHeight / ROW_HEIGHT) - 1, 1);
  return {
    ArrowDown: () => move(1), ArrowUp: () => move(-1), PageDown: () => move(page()), PageUp: () => move(-page()),
    End: () => move(Infinity), Home: () => move(-Infinity),
  };
}

const keys = {
  'n': () => stepFunction(1), 'p': () => stepFunction(-1),
  'j': () => stepLoop(1), 'k': () => stepLoop(-1),
  ']': () => stepBlock(1), '[': () => stepBlock(-1),
  's': () => select(current.item?.twin ?? current.item, true),
  'f': () => fold(currentBox()), 'a': foldAll,
  '+': () => zoom(1.25), '=': () => zoom(1.25), '-': () => zoom(0.8),
  '0': () => current.picture?.blocks.length && camera.fit(current.picture.bounds()),
  't': switchTheme,
  'Escape': () => select(null), '?': () => select(null),
};

const panKeys = {
  ArrowLeft: () => camera.pan(80, 0), ArrowRight: () => camera.pan(-80, 0),
  ArrowUp: () => camera.pan(0, 80), ArrowDown: () => camera.pan(0, -80),
  PageUp: () => camera.pan(0, canvas.clientHeight - 80), PageDown: () => camera.pan(0, 80 - canvas.clientHeight),
};

// What keys do while the focus is in an element. The source and the details just scroll.
const keysIn = {
  functions: listKeys('functions', stepFunction),
  tree: {...listKeys('tree', stepLoop), ArrowLeft: closeOrClimb, ArrowRight: openOrDescend, Enter: keys.f},
  lines: {}, details: {},
};

// Arrows move through the matches, and Enter opens the one that they have reached, or else the first.
let isMatchChosen = false;
$('search').addEventListener('input', () => { isMatchChosen = false; });

function searchKey(key) {
  if (key === 'ArrowDown' || key === 'ArrowUp') {
    const from = isMatchChosen || current.fn === functionList.shown[0];
    act(() => from ? stepFunction(key === 'ArrowDown' ? 1 : -1) : openFunction(functionList.shown[0]), 'replace');
    isMatchChosen = true;
  } else if (key === 'Enter') {
    const [first] = functionList.shown;
    if (!isMatchChosen && $('search').value) act(() => openFunction(first), 'push');
    $('stage').focus();
  } else if (key === 'Escape') {
    $('search').value = '';
    functionList.update();
    functionList.reveal(current.fn);
    $('stage').focus();
  } else {
    return false;
  }
  return true;
}

function pageKey(key, target) {
  if (key === '/') {
    $('search').focus();
    $('search').select();
    return true;
  }
  const action = (keysIn[target.closest('[tabindex="0"]')?.id] ?? panKeys)[key] ?? keys[key];
  if (action) act(action, 'replace');
  return !!action;
}

document.onkeydown = e => {
  if (e.metaKey || e.ctrlKey !== e.altKey || e.isComposing) return; // both together are AltGr
  const isTaken = e.target === $('search') ? searchKey(e.key) : pageKey(e.key, e.target);
  if (isTaken) e.preventDefault();
};
for (const el of document.querySelectorAll('[data-key]')) el.onclick = () => act(keys[el.dataset.key]);
