// The source beside the picture. It shows one routine at a time: a function as it is
// written, of which inlining may have brought several into this one.

const linesIn = (places, routine) => places.filter(place => place.routine === routine).map(place => place.line);

const listing = {
  picture: null, routine: null, loop: null, // that are shown
  rows: new Map(), // by line number
  linesOf: new Map(), // by box: the routine's lines that it has

  // Shows the lines of an item. Of the routines that have some, it stays with the one it is in.
  show(picture, item, wanted) {
    const loop = chain(item ?? tree.boxes[0], 'parent').find(box => box.anchors?.length);
    const places = loop?.anchors ?? item?.source ?? [];
    const routines = [...new Set(places.map(place => place.routine))].filter(routine => routine.file);
    const stays = !places.length || item?.kind === 'block' || loop === this.loop;
    const fallback = picture.routines.find(routine => routine.file);
    const routine = wanted ?? (stays && routines.includes(this.routine) ? this.routine : routines[0]);
    this.loop = loop;
    $('source').hidden = $('source-grip').hidden = !fallback;
    this.fill(picture, routine ?? (loop ? null : fallback));
    $('routines').replaceChildren(...(routines.length ? routines : [this.routine].filter(Boolean)).map(routine => element('button', {
      title: routine.path, ariaPressed: routine === this.routine, onclick: () => this.show(picture, item, routine),
    }, routine.path.split('/').pop(), ' ', span('hint', routine.function ?? ''))));
    $('caveat').textContent = this.routine ? this.routine.file.caveat ?? '' : 'The source of this loop was not found.';
    this.light(item, item && loop);
  },

  fill(picture, routine) {
    if (picture === this.picture && routine === this.routine) return;
    Object.assign(this, {picture, routine});
    this.rows.clear();
    this.linesOf = new Map(picture.boxes.map(box => [box, new Set(linesIn(box.anchors, routine))]));
    for (const block of picture.blocks) {
      for (const line of linesIn(block.source, routine)) this.linesOf.get(block.parent).add(line);
    }
    for (const box of [...picture.boxes].reverse()) { // children come last
      for (const line of this.linesOf.get(box)) this.linesOf.get(box.parent)?.add(line);
    }
    const used = this.linesOf.get(picture.boxes[0]);
    const passages = (routine?.file.passages ?? []).filter(({first, lines}) => lines.some((_, i) => used.has(first + i)));
    const indent = passages.flatMap(passage => passage.lines).filter(Boolean).reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
    $('lines').replaceChildren(...passages.map(({first, lines}) => {
      const passage = element('div', {className: 'passage'});
      for (const [i, line] of lines.entries()) passage.append(this.row(first + i, line.slice(indent)));
      return passage;
    }));
    $('lines').scrollTo(0, 0);
  },

  row(number, code) {
    const row = element('div', {className: 'line'}, heatSpan(this.routine.heat?.[number]), span('number', number), element('code', {}, code));
    row.onclick = () => {
      const loop = this.loopAt(number);
      if (loop && getSelection().isCollapsed) act(() => select(loop, true, this.routine), 'push');
    };
    this.rows.set(number, row);
    return row;
  },

  // Returns a test for the lines of a loop: those with its code, and the others from
  // its statement to the last of those in the same passage.
  extent(box) {
    const lines = this.linesOf.get(box), [start] = linesIn(box.anchors, this.routine);
    const passage = this.rows.get(start)?.parentNode;
    const end = [...lines].reduce((end, line) => this.rows.get(line)?.parentNode === passage ? Math.max(end, line) : end, start);
    return line => lines.has(line) || line >= start && line <= end;
  },

  // Returns the loop that starts on a line, or else the deepest that has it. Where the compiler
  // has made several of it, each call gives the next.
  loopAt(line) {
    const boxes = tree.boxes.filter(box => box.panel === (current.item ?? tree.boxes[0]).panel);
    let found = boxes.filter(box => linesIn(box.anchors, this.routine).includes(line));
    if (!found.length) {
      const holding = boxes.filter(box => this.extent(box)(line)), outer = new Set(holding.map(box => box.parent));
      found = holding.filter(box => !outer.has(box));
    }
    return found[(found.indexOf(current.item) + 1) % found.length];
  },

  // Marks the lines of a loop, and lights those of a block in it, or else its statement.
  light(item, loop) {
    const inLoop = loop ? this.extent(loop) : () => false;
    const lit = item ? linesIn(item.source ?? loop?.anchors ?? [], this.routine) : [];
    for (const [line, row] of this.rows) {
      row.classList.toggle('inside', inLoop(line));
      row.classList.toggle('lit', lit.includes(line));
    }
    const rows = lit.map(line => this.rows.get(line)).filter(Boolean), inside = [...$('lines').querySelectorAll('.inside')];
    const first = rows.find(row => inside.includes(row)) ?? rows[0];
    if (first) this.reveal(first, item.source ? first : inside.at(-1) ?? first);
  },

  // Scrolls some rows to the middle, unless they are in view. If they do not fit, the first goes to the top.
  reveal(first, last) {
    const pane = $('lines'), margin = first.offsetHeight;
    const highest = first.offsetTop - margin, lowest = last.offsetTop + 2 * margin - pane.clientHeight;
    if (pane.scrollTop < lowest || pane.scrollTop > highest) pane.scrollTop = Math.min((lowest + highest) / 2, highest);
  },
};
