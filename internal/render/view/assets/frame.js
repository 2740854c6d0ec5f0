// What stands around the picture: its heading, messages, the names of its sides, and the legend.

const pageTitle = document.title;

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

// Names each panel above its part of the view. The panels share the whole width
// between them, so at least one is always named.
function showSides(panels) {
  const edges = [0, ...panels.slice(1).map(panel => camera.toScreen({x: panel.left - PANEL_GAP / 2, y: 0}).x), Infinity]
    .map(x => clamp(x, 0, canvas.clientWidth));
  $('sides').replaceChildren(...panels.filter(panel => panel.title).map((panel, i) => {
    const el = element('div', {hidden: edges[i] === edges[i + 1]}, span('', panel.title));
    el.style.width = edges[i + 1] - edges[i] + 'px';
    return el;
  }));
}
