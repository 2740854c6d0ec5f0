// The list of functions. It has only the rows that are in view.

const ROW_HEIGHT = 24; // as in the style sheet

const SORT_KEY = `sort ${location.pathname} ${isProfiled}`;

// Reports whether a function goes by a name: raw, readable, or as the list shows it.
const isNamed = (f, name) => [f.name, f.title, f.short, f.scope + f.short, f.short + f.hint].includes(name);

const functionList = {
  shown: [],
  order: recall('sessionStorage', SORT_KEY) ?? (isProfiled ? 'self' : 'number'),

  sortBy(order) {
    this.order = order;
    remember('sessionStorage', SORT_KEY, order);
    this.update();
  },

  // Lists the functions that match the search. Those of exactly that name come first.
  update() {
    const search = $('search').value.trim(), words = search.toLowerCase().split(/\s+/);
    for (const f of search ? functions : []) f.words ??= [f.scope + f.short + f.hint, f.title, f.name, f.file].join(' ').toLowerCase();
    const matches = functions.filter(f => !search || words.every(word => f.words.includes(word)));
    if (this.order !== 'number') matches.sort((a, b) => b[this.order] - a[this.order] || b.loops - a.loops);
    const isExact = f => isNamed(f, search) || f.short.endsWith('.' + search) || f.short.endsWith('::' + search);
    const rank = f => isNamed(f, search) + isExact(f);
    this.shown = search ? matches.sort((a, b) => rank(b) - rank(a)) : matches;
    for (const el of $('sorts').children) el.ariaPressed = el.value === this.order;
    const part = matches.length < functions.length ? `${grouped(matches.length)} of ` : '';
    $('count').textContent = `${part}${grouped(functions.length)} function${functions.length === 1 ? '' : 's'}`;
    $('functions').scrollTop = 0;
    this.render();
  },

  render() {
    const first = Math.floor($('functions').scrollTop / ROW_HEIGHT);
    Object.assign($('rows').style, {paddingTop: first * ROW_HEIGHT + 'px', height: this.shown.length * ROW_HEIGHT + 'px'});
    $('rows').replaceChildren(...this.shown.slice(first, first + innerHeight / ROW_HEIGHT + 2).map(this.row));
  },

  row(f) {
    const count = (column, n) => span(column, n || '·');
    return element('div', {
      className: f.loops + f.problems + f.self ? 'row' : 'row plain', title: `${f.title}\n${f.file}`,
      role: 'option', ariaSelected: f === current.fn, onclick: () => act(() => openFunction(f), 'push'),
    }, nameSpan(f.short), span('hint', f.hint), heatSpan(f.heat),
    count('loops', f.loops), count('depth', f.depth), count(f.problems ? 'problems bad' : 'problems', f.problems));
  },

  reveal(f) {
    const list = $('functions'), top = this.shown.indexOf(f) * ROW_HEIGHT;
    if (top >= 0) list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
    this.render();
  },
};

for (const el of $('sorts').children) el.onclick = () => functionList.sortBy(el.value);
$('search').oninput = () => functionList.update();
$('functions').onscroll = () => functionList.render();
