// A finger may only be scrolling, so it changes nothing until it has tapped or moved sideways.

function connectSlider(input, choose, restore) {
  let touch = null;
  input.onpointerdown = (event) => (touch = event.pointerType === "touch" ? { x: event.clientX, y: event.clientY } : null);
  input.onkeydown = () => (touch = null);
  input.oninput = () => (touch ? touch.isScrolling && restore() : choose(input.valueAsNumber));
  const accept = () => {
    touch = null;
    choose(input.valueAsNumber);
  };
  input.onpointermove = ({ clientX, clientY }) => {
    if (touch && !touch.isScrolling && Math.abs(clientX - touch.x) > Math.max(8, Math.abs(clientY - touch.y))) accept();
  };
  input.onpointerup = () => touch && accept();
  input.onpointercancel = () => {
    if (touch) touch.isScrolling = true;
    restore();
  };
}

// `point` is given places within the ground, and `nudge` the directions of the arrow keys.
function connectGround(ground, handle, point, nudge) {
  const follow = ({ clientX, clientY }) => {
    const { left, top } = ground.getBoundingClientRect();
    point(clientX - left, clientY - top);
  };
  let dragged = null;
  ground.onpointerdown = (event) => {
    const isByFinger = event.pointerType === "touch";
    dragged = !isByFinger || event.target === handle ? { x: event.clientX, y: event.clientY, isSure: !isByFinger } : null;
    if (dragged) ground.setPointerCapture(event.pointerId);
    if (!isByFinger) follow(event);
  };
  ground.onpointermove = (event) => {
    if (!dragged || !ground.hasPointerCapture(event.pointerId)) return;
    const [right, down] = [Math.abs(event.clientX - dragged.x), Math.abs(event.clientY - dragged.y)];
    dragged.isSure ||= names.length > 1 ? right + down > 8 : right > Math.max(8, down);
    if (dragged.isSure) follow(event);
  };
  ground.onclick = (event) => event.detail && follow(event);
  handle.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    nudge(way);
  };
}
