// The tree of the current function's loops.

const tree = {
  boxes: [], // from top to bottom

  show(panels) {
    const top = box => box.y ?? box.head.y; // a call has no frame
    this.boxes = [];
    $('tree').replaceChildren();
    for (const stack = [...panels].reverse(); stack.length;) {
      const box = stack.pop();
      box.children.sort((a, b) => top(a) - top(b));
      for (const child of [...box.children].reverse()) stack.push(child);
      if (box.kind !== 'panel') {
        box.row = $('tree').appendChild(this.row(box));
        this.boxes.push(box);
      } else if (panels.length > 1) {
        $('tree').append(element('div', {className: 'row panel'}, box.title));
      }
    }
    this.showFolds();
  },

  row(box) {
    const toggle = element('button', {tabIndex: -1, ariaLabel: 'Fold'}, '↻');
    const row = element('div', {
      className: 'row', role: 'treeitem', ariaLevel: box.level,
      title: [box.title, box.caption, box.summary, ...box.problems ?? []].filter(Boolean).join('\n'),
    }, toggle, nameSpan(box.label), span('hint', [box.line && 'line ' + box.line, box.role].filter(Boolean).join(' · ')),
    isProfiled ? heatSpan(box.heat) : span('size', box.summary?.split(' ')[0] ?? ''), span('problems bad', box.problems ? '!' : ''));
    row.style.paddingLeft = 8 * Math.min(box.level, 12) + 'px';
    row.onclick = e => act(() => e.target === toggle && box.foldable ? fold(box) : select(box, true), 'push');
    return row;
  },

  // Returns the boxes whose rows are not folded away.
  unfolded() { return this.boxes.filter(box => !box.row.hidden); },

  showFolds() {
    for (const box of this.boxes) {
      box.row.hidden = !!(box.parent.folded || box.parent.under);
      if (!box.foldable) continue;
      box.row.ariaExpanded = !box.folded;
      box.row.firstChild.textContent = box.folded ? '▸' : '▾';
    }
    $('fold-all').textContent = this.boxes.some(box => box.folded) ? 'Unfold all' : 'Fold all';
  },

  // Marks the rows of a box and its counterpart, or that of the box around a block.
  choose(item) {
    const inner = item?.kind === 'block' ? item.parent : item;
    const box = inner?.under ?? inner;
    for (const {row} of this.boxes) {
      row.ariaSelected = row === item?.row;
      row.classList.toggle('related', row === box?.row || row === item?.twin?.row);
    }
    box?.row?.scrollIntoView({block: 'nearest'});
  },
};
