// The theme and the sizes of the panes, which are remembered from page to page.

const root = document.documentElement;
const darkness = matchMedia('(prefers-color-scheme: dark)');

function showTheme() {
  const chosen = recall('localStorage', 'theme');
  root.classList.toggle('dark', chosen ? chosen === 'dark' : darkness.matches);
}

function switchTheme() {
  const isDark = root.classList.toggle('dark');
  remember('localStorage', 'theme', isDark ? 'dark' : 'light');
}

darkness.onchange = showTheme;
showTheme();

// A grip sets one length of the style sheet: that of a pane, as a share of its parent.
for (const grip of document.querySelectorAll('.grip')) {
  const {pane, toward} = grip.dataset, el = $(pane);
  const [length, pointer] = grip.ariaOrientation === 'vertical' ? ['offsetWidth', 'clientX'] : ['offsetHeight', 'clientY'];
  const resize = pixels => {
    const share = clamp(100 * pixels / el.parentNode[length], 10, length === 'offsetWidth' ? 45 : 85) + '%';
    root.style.setProperty('--' + pane, share);
    remember('localStorage', pane, share);
  };
  root.style.setProperty('--' + pane, recall('localStorage', pane));
  grip.onpointerdown = down => {
    const before = el[length];
    down.preventDefault();
    grip.setPointerCapture(down.pointerId);
    grip.onpointermove = e => resize(before + toward * (e[pointer] - down[pointer]));
  };
  grip.onlostpointercapture = () => { grip.onpointermove = null; };
  grip.onkeydown = e => {
    const step = {ArrowLeft: -20, ArrowUp: -20, ArrowRight: 20, ArrowDown: 20}[e.key];
    if (!step) return;
    e.stopPropagation();
    resize(el[length] + toward * step);
  };
}
