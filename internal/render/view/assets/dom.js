'use strict';
// Making elements. Text from the input reaches the page only through these, as text nodes.

const $ = id => document.getElementById(id);

function element(tag, properties, ...children) {
  const el = Object.assign(document.createElement(tag), properties);
  el.append(...children);
  return el;
}

function shape(tag, attributes, ...children) {
  const el = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const name in attributes) el.setAttribute(name, attributes[name]);
  el.append(...children);
  return el;
}

const span = (className, text) => element('span', {className}, text);
const button = (text, onclick) => element('button', {onclick}, text);

// A name that loses its start, not its end, where it has no room.
const nameSpan = text => element('span', {className: 'name'}, element('bdi', {}, text));

// A share of a profile, or the room for one.
const heatSpan = heat => span(`heat level${heat?.level ?? 0}`, heat?.text ?? '');

const grouped = n => n.toLocaleString('en');
const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

// A browser may refuse storage to a local file. Then nothing is remembered.
function recall(storage, key) {
  try {
    return window[storage].getItem('gyre.' + key);
  } catch {
    return null;
  }
}

function remember(storage, key, value) {
  try {
    window[storage].setItem('gyre.' + key, value);
  } catch {}
}
