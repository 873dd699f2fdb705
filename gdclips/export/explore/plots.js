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
const inked = (ink) => `color: var(--${ink})`;

// The part of a straight line that is near enough to draw.
function segment(first, second) {
  const [near, other] = isNear(first) ? [first, second] : [second, first];
  const share = Math.min(1, ...other.map((each, n) => (2 * FAR) / Math.abs(each - near[n])));
  return isNear(near) ? through([near, near.map((each, n) => each + share * (other[n] - each))]) : "";
}

const joined = (places) => places.slice(1).map((place, n) => segment(places[n], place)).join("");
const thinned = (ticks, room) => ticks.filter((_, n) => n % Math.ceil(ticks.length / Math.max(room, 1)) === 0);

class Plot {
  constructor(figure, across, up) {
    const svg = figure.querySelector("svg");
    svg.replaceChildren();
    Object.assign(this, { across, up });
    this.width = figure.clientWidth - MARGIN.left - MARGIN.right;
    this.height = figure.clientHeight - MARGIN.top - MARGIN.bottom;
    const inside = draw(svg, "svg", { x: MARGIN.left, y: MARGIN.top, width: this.width, height: this.height });
    this.still = draw(inside, "g");
    this.moving = draw(inside, "g");
    this.drawAxes(draw(svg, "g", { transform: `translate(${MARGIN.left} ${MARGIN.top})` }));
  }

  drawAxes(labels) {
    for (const [value, text] of thinned(this.across.ticks, this.width / 45)) {
      const [x] = this.place([value, this.up.span[0]]);
      draw(this.still, "path", { class: "grid", d: `M${x},0V${this.height}` });
      draw(labels, "text", { x, y: this.height + 17, "text-anchor": "middle" }, text);
    }
    for (const [value, text] of thinned(this.up.ticks, this.height / 20)) {
      const [, y] = this.place([this.across.span[0], value]);
      draw(this.still, "path", { class: "grid", d: `M0,${y}H${this.width}` });
      draw(labels, "text", { x: -6, y: y + 4, "text-anchor": "end" }, text);
    }
    const middle = { x: this.width / 2, y: this.height + 35, "text-anchor": "middle" };
    draw(labels, "text", { class: "name", ...middle }, this.across.name);
    draw(labels, "text", { class: "name", x: 0, y: -9 }, this.up.name);
  }

  place([x, y]) {
    const share = (value, { span, isLogarithmic }) => {
      const [low, high, here] = [...span, value].map((each) => (isLogarithmic ? Math.log(Math.max(each, 1e-99)) : each));
      return (here - low) / (high - low);
    };
    return [this.width * share(x, this.across), this.height * (1 - share(y, this.up))];
  }

  // What lies ahead of `step` is fainter.
  trail(points, step, ink, radius) {
    const places = points.map((point) => this.place(point));
    const past = places.slice(0, step + 1);
    const group = draw(this.moving, "g", { style: inked(ink) });
    for (const [part, opacity] of [[places.slice(past.length - 1), step ? 0.35 : 0.7], [past, 1]]) {
      const layer = draw(group, "g", { opacity });
      draw(layer, "path", { d: joined(part) });
      draw(layer, "path", { class: places.length > 61 ? "fine" : "dots", d: dotsAt(part) });
    }
    if (isNear(past.at(-1))) draw(group, "circle", { class: "ball", cx: past.at(-1)[0], cy: past.at(-1)[1], r: radius });
  }
}

class GroundPlot extends Plot {
  constructor(figure, { across, up, lines, fill, minima }, starts) {
    super(figure, across, up);
    const size = { width: this.width, height: this.height };
    if (fill) draw(this.still, "image", { href: `data:image/png;base64,${fill}`, preserveAspectRatio: "none", ...size });
    const scaled = (line) => line.map(([x, y]) => [(x * this.width) / 1000, (1 - y / 1000) * this.height]);
    draw(this.still, "path", { class: fill ? "ring" : "curve", d: lines.map(scaled).map(through).join("") });
    this.starts = starts.map((start) => this.place(start));
    if (fill) draw(this.still, "path", { class: "stops", d: dotsAt(this.starts) });
    for (const minimum of minima ?? []) draw(this.still, "path", { d: `M${this.place(minimum)}m-7,0h14m-7,-7v14` });
    this.isMap = Boolean(fill);
  }

  show(runs, step) {
    this.moving.replaceChildren();
    for (const { states, ink } of runs) {
      const here = states[Math.min(step, states.length - 1)];
      if (!this.isMap) this.drawTangent(here);
      const points = states.map(({ point, cost }) => (this.isMap ? point : [point[0], cost]));
      this.trail(points, step, ink, runs.length > 1 ? 7 : 10);
    }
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
  startBeside(index, [right, down]) {
    const [x, y] = this.starts[index];
    if (!this.isMap) return Math.min(Math.max(index + right - down, 0), this.starts.length - 1);
    const gaps = this.starts.map(([sx, sy]) => ((sx - x) * right + (sy - y) * down > 1 ? Math.hypot(sx - x, sy - y) : Infinity));
    return Math.min(...gaps) < Infinity ? gaps.indexOf(Math.min(...gaps)) : index;
  }
}

class HistoryPlot extends Plot {
  show(runs, step) {
    this.moving.replaceChildren();
    for (const { states, ink } of runs) {
      const points = states.map(({ cost }, index) => [index, cost]);
      this.trail(points, step, runs.length > 1 ? ink : "cost", 5);
    }
  }
}

class ExamplesPlot extends Plot {
  constructor(figure, { across, up, dots }) {
    super(figure, across, up);
    draw(this.still, "path", { class: "dots", d: dotsAt(dots.map((dot) => this.place(dot))) });
    this.dots = dots;
  }

  show([{ states }], step) {
    const [w, b] = states[Math.min(step, states.length - 1)].point;
    const misses = this.dots.map(([x, y]) => joined([this.place([x, y]), this.place([x, w * x + b])]));
    const ends = this.across.span.map((x) => this.place([x, w * x + b]));
    this.moving.replaceChildren();
    draw(this.moving, "path", { opacity: 0.6, style: inked("trouble"), d: misses.join("") });
    draw(this.moving, "path", { class: "fine", style: inked("w"), d: joined(ends) });
  }
}
