// What is said about the selection, or about the function if there is none.

const MAX_LINKS = 40, MAX_COPIES = 6;

const paragraph = (className, ...parts) => element('p', {className}, ...parts);

function linkTo(item) {
  const title = item.kind === 'block' ? item.label : item.title;
  return element('button', {title, onclick: () => act(() => select(item, true), 'push')}, clip(title, 40), item.heat ? ' · ' + item.heat.text : '');
}

// Returns a link to a function, or to the box of that number in it.
function linkAway(text, fn, box) {
  return button(text, () => act(async () => {
    await openFunction(fn);
    if (box) select(current.picture.boxes[box], true);
  }, 'push'));
}

// Returns a table of links. Each row is a name, its things, and how many there are if the
// page lacks some. What is past the limit comes with a click.
function links(rows, link = linkTo, limit = MAX_LINKS) {
  return element('dl', {}, ...rows.flatMap(([name, things, total]) => {
    const cell = element('dd', {}, ...things.slice(0, limit).map(link), total ? `… ${total} in all` : things.length ? '' : 'none');
    const more = button(`… ${grouped(things.length)} in all`, () => {
      more.remove();
      for (const thing of things.slice(limit)) cell.append(link(thing));
    });
    if (things.length > limit) cell.append(more);
    return [element('dt', {}, name), cell];
  }));
}

// Links to what else the compiler has made of a box's source loop, nearest first.
function otherCopies(box) {
  const isHere = copy => copy.fn === current.fn.number;
  const own = box.panel.id ? box.twin.id : box.id;
  const others = box.origin.copies.filter(copy => !isHere(copy) || copy.box !== own).sort((a, b) => isHere(b) - isHere(a));
  const link = copy => {
    const fn = functions[copy.fn], name = isHere(copy) ? clip(copy.label, 32) : clip(fn.short, 32);
    return linkAway([name, copy.role, copy.heat?.text].filter(Boolean).join(' · '), fn, copy.box);
  };
  return others.length ? [links([['Other copies', others]], link, MAX_COPIES)] : [];
}

// With a profile, a loop links to its hottest blocks, and shows the first.
function hottestCode(box) {
  const hot = box.panel.blocks.filter(block => block.heat && block.parent === box).sort((a, b) => b.heat.share - a.heat.share);
  if (!hot.length) return [];
  return [links([['Hottest', hot]], linkTo, 3), instructions(hot[0])];
}

const isOneBlock = box => box.kind === 'loop' && !box.children.length && box.panel.blocks.filter(block => block.parent === box).length === 1;

function boxDetails(picture, box) {
  const [where, ...sites] = box.where ?? [], hottest = hottestCode(box);
  const parts = [paragraph('where', where ?? '')];
  if (box.samples) parts.push(paragraph('samples', box.samples));
  if (box.origin && box.origin.fate !== 'loop') parts.push(paragraph('fate', box.origin.fate));
  if (box.role) parts.push(paragraph('', 'This copy: ' + box.role));
  if (box.change) parts.push(paragraph('change', box.change));
  if (box.twin) parts.push(links([[box.twin.panel.title, [box.twin]]]));
  if (box.origin) parts.push(...otherCopies(box));
  if (box.body) {
    const body = functions.find(f => f.name === box.body && f.file === current.fn.file);
    parts.push(links([['Body', [body]]], () => body ? linkAway(body.short, body) : box.body));
  }
  parts.push(
    ...hottest,
    ...box.facts.map(fact => paragraph('', fact)),
    ...(box.problems ?? []).map(why => paragraph('problem', span('bad', '! '), why)),
    links(box.lists.map(list => [list.name, list.blocks.map(id => picture.blocks[id]), list.total])),
    ...sites.map(site => paragraph('where', site)));
  if (!hottest.length && isOneBlock(box)) parts.push(instructions(box.head));
  if (box.members) {
    parts.push(element('details', {}, element('summary', {}, `Other members (${box.members.length})`),
      element('pre', {}, box.members.join('\n'))));
  }
  return parts;
}

function instructions(block) {
  if (!block.text.length) return '';
  const listing = element('pre', {});
  for (const [i, line] of block.text.entries()) listing.append(element('div', {}, heatSpan(block.heat?.instructions?.[i]), line));
  return listing;
}

function blockDetails(picture, block) {
  return [
    paragraph('where', ({':': current.fn.file, '+': current.fn.short}[block.where[0]] ?? '') + block.where),
    instructions(block),
    links([
      ['Inside', around(block)],
      ...block.marks & MARKS.range ? [['Calls', block.parent.children.filter(box => box.kind === 'call' && box.head === block)]] : [],
      ['From', picture.blocks.filter(from => from.succs.includes(block))],
      ['To', [...new Set(block.succs)]],
      ['Dominators', chain(block.idom, 'idom')],
      ['Post-dom.', chain(block.ipdom, 'ipdom')],
    ]),
  ];
}

function showDetails(picture, item) {
  const {fn} = current;
  const heading = item?.kind === 'block' ? item.label : item?.title;
  const side = item && picture.panels.length > 1 ? span('side', item.panel.title) : '';
  const parts = item ? [side, element('h3', {}, heading), ...(item.kind === 'block' ? blockDetails : boxDetails)(picture, item)]
    : [fn.samples ? paragraph('samples', fn.samples) : '', fn.title === fn.short ? '' : paragraph('signature', fn.title), $('help').content.cloneNode(true)];
  $('details').replaceChildren(...parts);
  $('details').scrollTo(0, 0);
}
