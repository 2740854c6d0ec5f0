// The address, which says what is shown: #function=NAME, and then loop, region, call or
// block=LABEL, or line=NUMBER. "file" and "number" tell functions of one name apart,
// "after" picks the second panel, and "nth" tells items of one label apart.

const isInFile = (f, file) => f.file === file || f.file.endsWith('/' + file) || f.file.endsWith('\\' + file);

// Returns the functions that an address may mean. An exact name or file excludes the others.
function namedBy(query) {
  const name = query.get('function'), file = query.get('file');
  const best = (all, isExact) => all.some(isExact) ? all.filter(isExact) : all;
  const found = functions.filter(f => isNamed(f, name) && (file === null || isInFile(f, file)));
  return best(best(found, f => f.name === name), f => f.file === file);
}

const ITEM_KEYS = ['loop', 'region', 'call', 'block', 'line'];

// Returns the items that an address may mean. A label may lack its sigil, or Go's word after its number.
function itemsNamedBy(query) {
  const key = ITEM_KEYS.find(key => query.has(key)), name = query.get(key);
  const items = [...tree.boxes, ...current.picture.blocks].filter(item => !!item.panel.id === query.has('after'));
  if (key === 'line') return items.filter(item => item.anchors?.some(({line}) => line === +name));
  const spelled = spell => items.filter(item => item.kind === key && spell(item.head.label) === name);
  return [label => label, label => label.replace(/^%/, ''), label => label.match(/^\d+(?=\.)/)?.[0]].map(spelled).find(found => found.length) ?? [];
}

function address() {
  const {fn, item} = current, query = new URLSearchParams({function: fn.name});
  if (namedBy(query).length > 1) query.set('file', fn.file);
  const number = namedBy(query).indexOf(fn);
  if (number > 0) query.set('number', number);
  if (item) {
    query.set(item.kind, item.head.label);
    if (item.panel.id) query.set('after', 1);
    const nth = itemsNamedBy(query).indexOf(item);
    if (nth > 0) query.set('nth', nth);
  }
  return '#' + query;
}

// A page opens on the hottest loop, or else the hottest function, or else the first with a loop.
function firstFunction() {
  if (index.hottest) return functions[index.hottest.fn];
  if (isProfiled) return functions.reduce((best, f) => f.self > best.self ? f : best);
  return functions.find(f => f.loops + f.problems) ?? functions[0];
}

async function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const named = namedBy(query)[query.get('number') ?? 0];
  if (!functions.length) return say('The input holds no function with a body.');
  await openFunction(named ?? firstFunction());
  const key = ITEM_KEYS.find(key => query.has(key));
  if (!named && query.has('function')) {
    select(null);
    return say(`This page has no function named ${query.get('function')}${query.has('file') ? ' in ' + query.get('file') : ''}.`);
  }
  const hottest = !named && index.hottest && current.picture.boxes[index.hottest.box];
  const item = key ? itemsNamedBy(query)[query.get('nth') ?? 0] : hottest;
  select(item || null, true);
  if (key && !item) {
    const what = key === 'line' ? 'loop on line' : key;
    say(`${current.fn.short} has no ${what} ${query.get(key)}${query.has('after') ? ' in a second panel' : ''}.`);
  }
}
