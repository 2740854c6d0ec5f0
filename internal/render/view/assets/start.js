// Connects the parts, and shows what the address names.

camera.onmove = view => {
  if (camera.scale > 0.15) current.picture?.fill(view);
  showSides(current.picture?.panels ?? []);
};
camera.listen(el => {
  const item = current.picture?.itemAt(el), isToggle = el.closest('.toggle');
  act(() => isToggle ? fold(item) : select(item), 'push');
});
new ResizeObserver(() => camera.pan(0, 0)).observe($('stage'));
window.onresize = () => functionList.render();
window.onpopstate = () => act(followAddress);

for (const notice of $('data').querySelectorAll('.notice')) $('notices').append(notice);
root.classList.toggle('profiled', isProfiled);
if (isProfiled) $('tree-measure').textContent = 'time, with callees';
functionList.update();
act(followAddress);
