// The panels beside the picture. Text from the input reaches them only as text nodes.

function element(tag, properties, ...children) {
  const el = Object.assign(document.createElement(tag), properties);
  el.append(...children);
  return el;
}

const span = (className, text) => element('span', {className}, text);

const ROW_HEIGHT = 24; // as in the style sheet

// The list of functions has only the rows that are in view.
const functionList = {
  all: [...$('data').querySelectorAll('script')].map((el, index) => {
    const {name, title, file, loops, depth, problems} = el.dataset;
    return {el, index, name, title, file, loops: +loops, depth: +depth, problems: +problems};
  }),
  shown: [],
  order: 'index',

  update() {
    const words = $('search').value.toLowerCase().split(/\s+/);
    const matches = f => words.every(word => (f.text ??= `${f.title} ${f.name} ${f.file}`.toLowerCase()).includes(word));
    this.shown = this.all.filter(matches);
    if (this.order !== 'index') this.shown.sort((a, b) => b[this.order] - a[this.order] || b.loops - a.loops);
    for (const button of $('sorts').children) button.setAttribute('aria-pressed', button.value === this.order);
    const part = this.shown.length < this.all.length ? `${this.shown.length.toLocaleString('en')} of ` : '';
    $('count').textContent = `${part}${this.all.length.toLocaleString('en')} function${this.all.length === 1 ? '' : 's'}`;
    $('functions').scrollTop = 0;
    this.render();
  },

  render() {
    const first = Math.floor($('functions').scrollTop / ROW_HEIGHT);
    Object.assign($('rows').style, {paddingTop: first * ROW_HEIGHT + 'px', height: this.shown.length * ROW_HEIGHT + 'px'});
    $('rows').replaceChildren(...this.shown.slice(first, first + innerHeight / ROW_HEIGHT + 2).map(f => element('div', {
      className: f.loops + f.problems ? 'row' : 'row plain', title: `${f.title}\n${f.file}`,
      role: 'option', ariaSelected: f === current.fn, onclick: () => visit(f),
    }, span('name', f.title), span('', f.loops || '·'), span('', f.depth || '·'), span(f.problems ? 'bad' : '', f.problems || '·'))));
  },

  reveal(f) {
    const list = $('functions'), top = this.shown.indexOf(f) * ROW_HEIGHT;
    if (top >= 0 && (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight)) list.scrollTop = top - list.clientHeight / 2;
    this.render();
  },
};

// Fills the tree, and returns its boxes from top to bottom.
function showTree({boxes, blocks}) {
  const children = boxes.map(() => []), stack = [], listed = [];
  for (let id = boxes.length - 1; id >= 0; id--) (children[boxes[id].parent] ?? stack).push(id);
  $('tree').replaceChildren();
  while (stack.length) {
    const id = stack.pop(), box = boxes[id];
    for (const child of children[id]) stack.push(child);
    box.level = (boxes[box.parent]?.level ?? -1) + 1;
    if (box.kind === 'panel') {
      if (box.title) $('tree').append(element('div', {className: 'row panel'}, box.title));
      continue;
    }
    const toggle = element('button', {tabIndex: -1, ariaLabel: 'Fold'}, box.el ? '▾' : '↻');
    box.row = element('div', {className: 'row', role: 'treeitem', ariaLevel: box.level, title: box.problems?.join('\n') ?? ''},
      toggle, span('name', box.kind === 'loop' ? blocks[box.head].label : box.title),
      span('bad', box.problems ? '!' : ''), span('size', box.summary));
    box.row.style.paddingLeft = 12 * Math.min(box.level, 12) + 'px';
    box.row.onclick = e => e.target === toggle && box.el ? fold(box) : select(box, true);
    $('tree').append(box.row);
    listed.push(box);
  }
  return listed;
}

function chooseRow(row) {
  $('tree').querySelector('[aria-selected]')?.removeAttribute('aria-selected');
  row?.setAttribute('aria-selected', 'true');
  row?.scrollIntoView({block: 'nearest'});
}

function showFolds(boxes) {
  for (const box of boxes.filter(box => box.el)) {
    box.row.hidden = !!box.under;
    box.row.ariaExpanded = !box.folded;
    box.row.firstChild.textContent = box.folded ? '▸' : '▾';
  }
  $('fold-all').textContent = boxes.some(box => box.folded) ? 'Unfold all' : 'Fold all';
}

// Returns a table of links. Each row is a name, blocks or boxes, and whether there are more.
function links(rows) {
  const limit = 40;
  const link = item => element('button', {onclick: () => select(item, true)}, item.label ?? item.title);
  return element('dl', {}, ...rows.flatMap(([name, items, more]) => [
    element('dt', {}, name),
    element('dd', {}, ...items.slice(0, limit).map(link), more || items.length > limit ? '…' : items.length ? '' : 'none'),
  ]));
}

function boxDetails({blocks}, box) {
  const parts = [
    element('h3', {}, box.title),
    ...(box.facts ?? []).map(fact => element('p', {}, fact)),
    ...(box.problems ?? []).map(why => element('p', {className: 'problem'}, span('bad', '! '), why)),
    links(box.lists.map(list => [list.name, list.blocks.map(id => blocks[id]), list.more])),
  ];
  if (box.body) {
    const body = functionList.all.find(f => f.name === box.body && f.file === current.fn.file);
    parts.push(element('dl', {}, element('dt', {}, 'Body'),
      element('dd', {}, body ? element('button', {onclick: () => visit(body)}, box.body) : box.body)));
  }
  if (box.members) {
    parts.push(element('details', {}, element('summary', {}, `Other members (${box.members.length})`),
      element('pre', {}, box.members.join('\n'))));
  }
  return parts;
}

function blockDetails(picture, block) {
  const {blocks} = picture, id = blocks.indexOf(block);
  return [
    element('h3', {}, block.label),
    element('p', {}, block.where ?? ''),
    block.text ? element('pre', {}, block.text.join('\n')) : '',
    links([
      ['Inside', picture.around(block).slice(0, -1)],
      ['From', blocks.filter(from => from.succs?.includes(id))],
      ['To', [...new Set(block.succs)].map(id => blocks[id])],
      ['Dominators', chain(blocks, 'idom', block.idom)],
      ['Post-dom.', chain(blocks, 'ipdom', block.ipdom)],
    ]),
  ];
}

function showDetails(picture, item) {
  const parts = !item ? [$('help').content.cloneNode(true)] : (item.kind ? boxDetails : blockDetails)(picture, item);
  $('details').replaceChildren(...parts);
}
