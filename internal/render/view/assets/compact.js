// Closing sideways gaps. A drawing is taken as upright bars, each of which moves with
// a slider. Bars that are side by side keep their order and bars that touch move
// together, so no line comes to cross anything that it did not cross before.

// Things this near above each other count as side by side.
const NEAR = 5;

// Returns the slider that moves a bar, and all that touch it.
function sliderOf(bar) {
  let root = bar;
  while (root.joined) root = root.joined;
  if (root !== bar) bar.joined = root;
  return root;
}

class Compaction {
  bars = [];
  pulls = [];

  // Adds a rectangle that would like a margin on both sides.
  bar({x, y, w, h}, margin) {
    const bar = {x, end: x + w, top: y - NEAR, bottom: y + h + NEAR, margin};
    this.bars.push(bar);
    return bar;
  }

  upright(x, y, h, margin) { return this.bar({x, y, w: 0, h}, margin); }

  join(a, b) {
    if (sliderOf(a) !== sliderOf(b)) sliderOf(b).joined = sliderOf(a);
  }

  // Asks that two bars come as near to each other as they can.
  pull(a, b) { this.pulls.push([a, b], [b, a]); }

  // Returns the bars from left to right, with one for all that share a lane.
  lanes() {
    const lanes = [];
    for (const bar of this.bars.sort((a, b) => a.x - b.x || b.end - a.end || a.top - b.top)) {
      const lane = lanes.at(-1);
      if (lane?.x === bar.x && lane.end === bar.end && lane.bottom >= bar.top) {
        lane.bottom = Math.max(lane.bottom, bar.bottom);
        this.join(lane, bar);
      } else {
        lanes.push(bar);
      }
    }
    return lanes;
  }

  // Sweeps from left to right, and returns the pairs of bars that face each other.
  neighbours() {
    const lanes = this.lanes(), pairs = [];
    const heights = [...new Set(lanes.flatMap(bar => [bar.top, bar.bottom]))].sort((a, b) => a - b);
    const rank = new Map(heights.map((y, i) => [y, i])), nearest = heights.map(() => null);
    for (const bar of lanes) {
      let last = null;
      for (let i = rank.get(bar.top), end = rank.get(bar.bottom); i <= end; i++) {
        const other = nearest[i];
        if (!other || other.end <= bar.end) nearest[i] = bar;
        if (!other || other === last) continue;
        last = other;
        if (bar.x <= other.end) this.join(other, bar);
        else pairs.push([other, bar]);
      }
    }
    return pairs;
  }

  // Returns the sliders from left to right. Each knows how much nearer it may come to its
  // neighbours. That is never negative, so there is a solution: to move nothing.
  sliders() {
    const pairs = this.neighbours(), sliders = [...new Set(this.bars.map(sliderOf))];
    for (const slider of sliders) Object.assign(slider, {left: [], right: [], pulls: []});
    for (const [a, b] of pairs) {
      const slack = Math.max(b.x - a.end - a.margin - b.margin, 0);
      if (sliderOf(a) === sliderOf(b)) continue;
      sliderOf(a).right.push([sliderOf(b), slack]);
      sliderOf(b).left.push([sliderOf(a), slack]);
    }
    for (const [a, b] of this.pulls) {
      if (sliderOf(a) !== sliderOf(b)) sliderOf(a).pulls.push([sliderOf(b), b.x - a.x]);
    }
    return sliders;
  }

  // Gives each bar its shift. As in layout/columns.go, a round aims somewhere, and makes room
  // once by pushing right and once by pushing left; the mean of the two has room too.
  solve() {
    const sliders = this.sliders(), backward = [...sliders].reverse();
    const mean = ({pulls, shift}) => Math.round(pulls.reduce((sum, [other, by]) => sum + other.shift + by, shift) / (pulls.length + 1));
    for (let round = 0; round < 40; round++) {
      for (const slider of sliders) slider.high = slider.low = round ? mean(slider) : -slider.x; // at first, all in one heap
      push(sliders, 'right', 'high', 1);
      push(backward, 'left', 'low', -1);
      for (const slider of sliders) slider.shift = (slider.high + slider.low) >> 1;
    }
    for (let round = 0; round < 6; round++) (round % 2 ? backward : sliders).forEach(settle);
    for (const bar of this.bars) bar.shift = sliderOf(bar).shift;
  }
}

// Moves the neighbours on one side of each slider as far as they must go.
function push(sliders, side, key, sign) {
  const pending = new Set(sliders);
  for (const slider of pending) {
    pending.delete(slider);
    for (const [other, slack] of slider[side]) {
      const least = sign * slider[key] - slack;
      if (sign * other[key] >= least) continue;
      other[key] = sign * least;
      pending.add(other);
    }
  }
}

// Moves a slider as near to the median of its pulls as its neighbours allow.
function settle(slider) {
  const wanted = slider.pulls.map(([other, distance]) => other.shift + distance).sort((a, b) => a - b);
  if (!wanted.length) return;
  const low = wanted[(wanted.length - 1) >> 1], high = wanted[wanted.length >> 1];
  slider.shift = slider.shift - low < high - slider.shift ? low : high;
  for (const [other, slack] of slider.left) slider.shift = Math.max(slider.shift, other.shift - slack);
  for (const [other, slack] of slider.right) slider.shift = Math.min(slider.shift, other.shift + slack);
}
