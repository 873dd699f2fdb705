// What each film builds beside its path. Under a curve it shares the curve's axis; on a map it is drawn on the map.

const ROW = 22;
const valleyName = (index) => String.fromCharCode(65 + index);
const valleyInk = (index) => `run${(index % 3) + 1}`;

function drawConstruction(plot, runs, chosen) {
  const [run, strip] = [runs.at(-1), byId("strip")];
  const svg = strip.querySelector("svg");
  svg.replaceChildren();
  const room = { x: MARGIN.left, width: plot.width, height: svg.clientHeight };
  const under = { plot, area: draw(svg, "svg", room), rows: Math.floor(room.height / ROW) };
  let caption;
  if (construction === "basins" && hasValleysToChoose) caption = drawBasins(under, chosen);
  else if (plot.isMap) caption = drawParts(plot, run, chosen);
  else if (construction === "gaps" && run.states[0].gap) caption = drawGaps(under, run, chosen);
  else caption = drawSteps(under, run, chosen.step);
  strip.querySelector("figcaption").replaceChildren(...caption);
  svg.ariaLabel = [...svg.querySelectorAll("text")].map((text) => text.textContent).join("; ") || strip.textContent;
}

// The rows that fit, scrolled to keep the present step among them.
function eachRow({ area, rows }, count, step, drawRow) {
  const first = clamped(step - rows + 2, 0, Math.max(count - rows, 0));
  for (let index = first; index < Math.min(first + rows, count); index++) {
    const kind = index === step ? "now" : "";
    drawRow(draw(area, "g", { class: kind, transform: `translate(0 ${(index - first + 0.5) * ROW})` }), index);
  }
}

function writeBeside(row, text, x, isToTheLeft) {
  draw(row, "text", { class: "note", x: x + (isToTheLeft ? -9 : 9), y: 4.5, "text-anchor": isToTheLeft ? "end" : "start" }, text);
}

function drawGaps(under, { states, alpha }, { step, setting, isHidden }) {
  const x = (w) => clamped(under.plot.place([w, 0])[0], -FAR, FAR);
  const [first] = states;
  const bottoms = contents.minima.map(({ point }) => point[0]);
  const bottom = bottoms[nearest(bottoms, first.point[0] - first.gap)];
  eachRow(under, states.length, step, (row, index) => {
    const [{ gap }, before] = [states[index], states[index - 1]?.gap];
    const [from, to] = [x(bottom), x(bottom + gap)];
    draw(row, "rect", { x: Math.min(from, to), width: Math.abs(to - from), y: -8, height: 16, style: inked("gap") });
    draw(row, "circle", { cx: to, r: index === step ? 8 : 5, class: "ball", style: inked("ball") });
    const isDust = Math.abs(before) < 1e-9 * Math.max(Math.abs(first.gap), Math.abs(bottom));
    const ratio = Math.abs(gap / before) < 1e-6 ? 0 : gap / before;
    if (!isDust) writeBeside(row, index ? `× ${brief(ratio, 3)}` : brief(gap), from, gap >= 0);
  });
  draw(under.area, "path", { class: "plumb", d: `M${x(bottom)},0V${under.rows * ROW}` });
  if (!contents.curvature) return [labels.gaps];
  const result = isHidden ? "?" : brief(Math.round(1e9 * (1 - contents.curvature * contents.settings[setting])) / 1e9);
  const sum = [`1 − ${brief(contents.curvature)} × `, inInk("alpha", marked(alpha)), ` = ${result}`];
  return [element("span", { className: "aside" }, labels.gaps), element("span", {}, `${labels.multiplier} `, element("span", { className: "math" }, ...sum))];
}

function drawSteps(under, { states }, step) {
  const x = ({ point }) => clamped(under.plot.place([point[0], 0])[0], -FAR, FAR);
  eachRow(under, Math.max(states.length - 1, 1), step, (row, index) => {
    const [from, to] = [x(states[index]), x(states[index + 1] ?? states[index])];
    draw(row, "circle", { cx: from, r: index === step ? 8 : 5, class: "ball", style: inked("ball") });
    drawArrow(row, [from, 0], [to, 0], "text");
    const isToTheLeft = Math.min(from, to) > under.plot.width - Math.max(from, to);
    writeBeside(row, said("slope", { slope: brief(states[index].slopes[0], 3) }), isToTheLeft ? Math.min(from, to) : Math.max(from, to), isToTheLeft);
  });
  return [labels.steps];
}

// Each start is marked by the valley in which it ends, and each valley by its letter.
function drawBasins({ plot, area }, { rule, setting, isHidden }) {
  contents.minima.forEach((minimum, index) => {
    const [x, y] = plot.place(plot.spot(minimum));
    if (plot.isInside([x, y])) plot.write(said("valley", { name: valleyName(index) }), [x, y + 26], valleyInk(index));
  });
  if (isHidden) return [`${labels.basins} …`];
  const ends = plot.starts.map((place, start) => ({ place, home: valleyOf(findingsOf(contents, rule, start, setting)) }));
  if (plot.isMap) {
    for (const { place: [x, y], home } of ends) plot.write(home < 0 ? "–" : valleyName(home), [x + 9, y - 5], home < 0 ? "text" : valleyInk(home));
    return [labels.basins];
  }
  ends.sort((one, other) => one.place[0] - other.place[0]);
  const edge = (n) => (ends[Math.max(n - 1, 0)].place[0] + ends[Math.min(n, ends.length - 1)].place[0]) / 2;
  for (let from = 0, to = 1; to <= ends.length; to++) {
    if (ends[to]?.home === ends[from].home) continue;
    const { home } = ends[from];
    const [x, width] = [edge(from) + 0.5, Math.max(edge(to) - edge(from) - 1, 1)];
    if (home >= 0) {
      // Each valley has a height of its own, so a stretch too narrow for its letter is still told apart.
      const y = (home % 2) * 14;
      draw(area, "rect", { x, width, y, height: 20, style: inked(valleyInk(home)) });
      if (width > 11) draw(area, "text", { class: "number", x: x + width / 2, y: y + 15 }, valleyName(home));
    }
    from = to;
  }
  return [labels.basins];
}

// The next step as two arrows, tip to tail: along w and along b, or what momentum carries on and what the slope adds.
function drawParts(plot, { states }, { step, rule, setting }) {
  const [here, next] = states.slice(step);
  if (!next || !plot.isInside(plot.place(here.point))) return [];
  const alpha = contents.settings[setting];
  const move = here.slopes.length ? here.slopes.map((slope) => -alpha * slope) : next.point.map((each, n) => each - here.point[n]);
  let [first, parts] = [[move[0], 0], [["w", names[0]], ["b", names[1]]]];
  if (construction === "momentum") {
    first = step ? states[step - 1].slopes.map((v) => -alpha * contents.rules[rule].beta * v) : [0, 0];
    parts = [["gap", labels.carried], ["slope", labels.push]];
  }
  const places = (times) => [[0, 0], first, move].map((offset) => plot.place(here.point.map((each, n) => each + times * offset[n])));
  const [origin, ...others] = places(1);
  const reach = Math.max(...others.map(([x, y]) => Math.hypot(x - origin[0], y - origin[1])));
  if (reach < 1e-6) return [];
  const times = 10 ** Math.max(Math.floor(Math.log10(plot.width / 4 / reach)), 0);
  const [tail, corner, tip] = places(times);
  drawArrow(plot.moving, tail, corner, parts[0][0], "first");
  drawArrow(plot.moving, corner, tip, parts[1][0], "second");
  const key = parts.map(([ink, name], n) => element("span", { className: ["first", "second"][n], style: inked(ink) }, name));
  return [element("span", {}, `${labels.parts}: `, key[0], " + ", key[1]), times > 1 ? said("magnified", { times: brief(times) }) : ""];
}
