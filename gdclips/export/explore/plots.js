// The three pictures: the ground with the paths on it, the cost by step, and the line through the data.

const MARGIN = { left: 46, right: 12, top: 24, bottom: 40 };
const FAR = 4000; // In pixels. Browsers misplace lines that run much further.

function draw(parent, name, attributes = {}, ...children) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const through = (places) => (places.length ? `M${places.join("L")}` : "");
const isNear = (place) => place.every((each) => Math.abs(each) <= FAR);
const dotsAt = (places) => places.filter(isNear).map((place) => `M${place}h0`).join("");
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

// The part of a straight line that is near enough to draw.
function segment(first, second) {
  const [near, other] = isNear(first) ? [first, second] : [second, first];
  const share = Math.min(1, ...other.map((each, n) => (2 * FAR) / Math.abs(each - near[n])));
  return isNear(near) ? through([near, near.map((each, n) => each + share * (other[n] - each))]) : "";
}

// In one stroke where it can be, so that a dash runs on from step to step.
const joined = (places) => (places.every(isNear) ? through(places) : places.slice(1).map((place, n) => segment(places[n], place)).join(""));
const thinned = (ticks, room) => ticks.filter((_, n) => n % Math.ceil(ticks.length / Math.max(room, 1)) === 0);

function drawHead(parent, tip, angle, size) {
  const transform = `translate(${tip}) rotate(${(180 * angle) / Math.PI})`;
  draw(parent, "polygon", { points: `0,0 ${-size},${size / 2} ${-size},${-size / 2}`, transform });
}

function drawArrow(parent, tail, tip, ink, kind = "") {
  const group = draw(parent, "g", { class: `arrow ${kind}`, style: inked(ink) });
  const [x, y] = tip.map((each, n) => each - tail[n]);
  const [length, size] = [Math.hypot(x, y), Math.min(11, 0.7 * Math.hypot(x, y))];
  if (length < 0.5) return;
  draw(group, "path", { d: segment(tail, tip.map((each, n) => each - ([x, y][n] * size) / length)) });
  if (isNear(tip)) drawHead(group, tip, Math.atan2(y, x), size);
}

class Plot {
  constructor(figure, across, up) {
    this.svg = figure.querySelector("svg");
    this.svg.replaceChildren();
    Object.assign(this, { across, up });
    this.width = Math.max(figure.clientWidth - MARGIN.left - MARGIN.right, 1);
    this.height = Math.max(figure.clientHeight - MARGIN.top - MARGIN.bottom, 1);
    const inside = draw(this.svg, "svg", { x: MARGIN.left, y: MARGIN.top, width: this.width, height: this.height });
    this.still = draw(inside, "g");
    this.moving = draw(inside, "g");
    this.above = draw(inside, "g");
    this.drawAxes(draw(this.svg, "g", { transform: `translate(${MARGIN.left} ${MARGIN.top})` }));
  }

  drawAxes(outside) {
    for (const [value, text] of thinned(this.across.ticks, this.width / 45)) {
      const [x] = this.place([value, this.up.span[0]]);
      draw(this.still, "path", { class: "grid", d: `M${x},0V${this.height}` });
      draw(outside, "text", { x, y: this.height + 17, "text-anchor": "middle" }, marked(text));
    }
    for (const [value, text] of thinned(this.up.ticks, this.height / 20)) {
      const [, y] = this.place([this.across.span[0], value]);
      draw(this.still, "path", { class: "grid", d: `M0,${y}H${this.width}` });
      draw(outside, "text", { x: -6, y: y + 4, "text-anchor": "end" }, marked(text));
    }
    const middle = { x: this.width / 2, y: this.height + 35, "text-anchor": "middle" };
    draw(outside, "text", { class: "name", ...middle }, this.across.name);
    draw(outside, "text", { class: "name", x: 0, y: -9 }, this.up.name);
  }

  place([x, y]) {
    const share = (value, { span, isLogarithmic }) => {
      const [low, high, here] = [...span, value].map((each) => (isLogarithmic ? Math.log(Math.max(each, 1e-99)) : each));
      return clamped((here - low) / (high - low), -1e12, 1e12);
    };
    return [this.width * share(x, this.across), this.height * (1 - share(y, this.up))];
  }

  clear() {
    this.moving.replaceChildren();
    this.above.replaceChildren();
  }

  isInside([x, y]) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  // Kept within the picture.
  write(text, [x, y], ink) {
    const written = draw(this.above, "text", { class: "note", style: inked(ink), "text-anchor": "middle" }, text);
    const half = written.getComputedTextLength() / 2 + 4;
    written.setAttribute("x", clamped(x, half, this.width - half));
    written.setAttribute("y", clamped(y, 14, this.height - 5));
  }

  // What lies ahead of `step` is fainter. With `asStairs`, each step is level, and then rises or drops.
  trail(points, step, { ink, dashes, hasWon }, asStairs = false) {
    const places = points.map((point) => this.place(point));
    const past = places.slice(0, step + 1);
    const group = draw(this.moving, "g", { style: inked(ink) });
    for (const [part, opacity] of [[places.slice(past.length - 1), step ? 0.55 : 0.8], [past, 1]]) {
      const layer = draw(group, "g", { opacity });
      const corners = asStairs ? part.flatMap((place, n) => (n ? [[place[0], part[n - 1][1]], place] : [place])) : part;
      draw(layer, "path", { class: hasWon ? "won" : "", d: joined(corners), "stroke-dasharray": dashes ?? "none" });
      if (dashes === undefined) draw(layer, "path", { class: places.length > 61 ? "fine" : "dots", d: dotsAt(part) });
    }
    return places;
  }

  ball(place, { ink, number }, radius) {
    if (!isNear(place)) return;
    const group = draw(this.above, "g", { style: inked(ink), transform: `translate(${place})` });
    draw(group, "circle", { class: "ball", r: radius });
    if (number && radius > 8) draw(group, "text", { class: "number", y: 4.5 }, number);
  }
}

class GroundPlot extends Plot {
  constructor(figure, { across, up, lines, fill }) {
    super(figure, across, up);
    this.isMap = Boolean(fill);
    const size = { width: this.width, height: this.height };
    if (fill) draw(this.still, "image", { href: `data:image/png;base64,${fill}`, preserveAspectRatio: "none", ...size });
    const scaled = (line) => line.map(([x, y]) => [(x * this.width) / 1000, (1 - y / 1000) * this.height]);
    draw(this.still, "path", { class: fill ? "ring" : "curve", d: lines.map(scaled).map(through).join("") });
    this.starts = contents.starts.map((start) => this.place(start));
    if (!fill) return;
    draw(this.still, "path", { class: "stops", d: dotsAt(this.starts) });
    for (const { point } of contents.minima) draw(this.still, "path", { d: `M${this.place(point)}m-7,0h14m-7,-7v14` });
  }

  spot({ point, cost }) {
    return this.isMap ? point : [point[0], cost];
  }

  // The run in focus is the last, and so is drawn on top.
  show(runs, step) {
    this.clear();
    const here = stateAt(runs.at(-1), step);
    if (!this.isMap) this.drawTangent(here);
    const paths = runs.map((run) => this.trail(run.states.map((state) => this.spot(state)), step, run, !this.isMap));
    runs.forEach((run, n) => {
      const now = paths[n][Math.min(step, paths[n].length - 1)];
      this.ball(now, run, 10);
      this.markIfAway(this.isInside(now) ? paths[n].at(-1) : now, run);
    });
    this.svg.ariaLabel = said("see_ground", { step, place: placeOf(here.point), cost: brief(here.cost) });
  }

  // An arrowhead on the edge points to a run that has left the picture.
  markIfAway(place, { ink, number }) {
    if (this.isInside(place)) return;
    const middle = [this.width / 2, this.height / 2];
    const way = place.map((each, n) => each - middle[n]);
    const share = Math.min(...way.map((each, n) => (middle[n] - 3) / Math.abs(each)));
    const tip = middle.map((each, n) => each + share * way[n]);
    const angle = Math.atan2(way[1], way[0]);
    drawHead(draw(this.moving, "g", { class: "away", style: inked(number ? ink : "trouble") }), tip, angle, 18);
    const reach = number ? 28 : 62;
    const beside = [tip[0] - reach * Math.cos(angle), tip[1] - 30 * Math.sin(angle) + 4];
    this.write(number ?? labels.off_chart, beside, number ? ink : "trouble");
  }

  drawTangent({ point: [w], cost, slopes: [slope] }) {
    const [x, y] = this.place([w, cost]);
    const length = ({ span: [low, high] }) => high - low;
    const angle = Math.atan((-slope * length(this.across) * this.height) / (length(this.up) * this.width));
    const ends = [-70, 70].map((reach) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)]);
    draw(this.moving, "path", { style: inked("slope"), d: joined(ends) });
  }

  nearestStart(x, y) {
    const gaps = this.starts.map(([sx, sy]) => Math.hypot(sx + MARGIN.left - x, this.isMap * (sy + MARGIN.top - y)));
    return gaps.indexOf(Math.min(...gaps));
  }

  // The nearest start that lies that way; the same one if none does.
  startBeside(index, way) {
    const [x, y] = this.starts[index];
    const [right, down] = this.isMap ? way : [way[0] - way[1], 0];
    const gaps = this.starts.map(([sx, sy]) => {
      const [along, aside] = [(sx - x) * right + (sy - y) * down, (sx - x) * down + (sy - y) * right];
      return along > 0.01 ? Math.hypot(along, 2 * aside * this.isMap) : Infinity;
    });
    return Math.min(...gaps) < Infinity ? gaps.indexOf(Math.min(...gaps)) : index;
  }
}

class HistoryPlot extends Plot {
  show(runs, step) {
    this.clear();
    for (const run of runs) {
      const look = runs.length > 1 ? run : { ink: "cost" };
      const places = this.trail(run.states.map(({ cost }, index) => [index, cost]), step, look);
      this.ball(places[Math.min(step, places.length - 1)], look, 5);
    }
    const { states } = runs.at(-1);
    this.svg.ariaLabel = said("see_history", { first: brief(states[0].cost), last: brief(states.at(-1).cost) });
  }
}

class ExamplesPlot extends Plot {
  constructor(figure, { across, up, dots }) {
    super(figure, across, up);
    draw(this.still, "path", { class: "dots", d: dotsAt(dots.map((dot) => this.place(dot))) });
    this.dots = dots;
  }

  line([w, b]) {
    const ends = this.across.span.map((x) => this.place([x, w * x + b]));
    const middle = ends[0].map((each, n) => (each + ends[1][n]) / 2);
    return joined([ends[0], middle, ends[1]]);
  }

  show([run], step) {
    const [w, b] = stateAt(run, step).point;
    const misses = this.dots.map(([x, y]) => joined([this.place([x, y]), this.place([x, w * x + b])]));
    this.clear();
    draw(this.moving, "path", { opacity: 0.6, style: inked("trouble"), d: misses.join("") });
    draw(this.moving, "path", { class: "fine", style: inked("w"), d: this.line([w, b]) });
    this.svg.ariaLabel = said("see_examples", { place: placeOf([w, b]) });
    const steps = run.states.length - 1;
    if (step >= steps) return;
    const last = run.states[steps].point;
    draw(this.moving, "path", { class: "last", style: inked("w"), d: this.line(last) });
    const isSeen = this.dots.some(([x]) => this.isInside(this.place([x, last[0] * x + last[1]])));
    this.write(said("last_line", { steps }) + (isSeen ? "" : ` (${labels.off_chart})`), [0, 0], "w");
  }
}
