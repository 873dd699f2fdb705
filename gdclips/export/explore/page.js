// What the student has chosen, and the controls that change it.

const PLAYING_TIME = 5000;
const DASHES = ["none", "9 6", "1 6", "14 5 1 5", "4 5", "18 7"];

// A run stays hidden until the prediction has been made.
const chosen = { isHidden: false, guess: null };
let plots = [];
let timer = null;

function currentRuns() {
  const run = (rule, look) => ({
    ...findingsOf(contents, rule, chosen.start, chosen.setting),
    ...look,
    rule,
    alpha: contents.rules[rule].alphas[chosen.setting],
    states: statesOf(contents, rule, chosen.start, chosen.setting).slice(0, chosen.isHidden ? 1 : undefined),
  });
  const racer = (rule, name, n) => run(rule, { name, ink: `run${n + 1}`, dashes: DASHES[n], number: String(n + 1) });
  if (construction === "race") return contents.rules.map(({ name }, rule) => racer(rule, name, rule));
  // With β at zero, momentum is plain descent.
  if (construction === "momentum") return [{ ...racer(0, labels.plain, 0), dashes: DASHES[4] }, { ...racer(chosen.rule, labels.momentum, 1), dashes: DASHES[0], ink: "run3" }];
  return [run(0, { ink: "ball" })];
}

function layOut() {
  plots = [new GroundPlot(byId("ground"), contents.ground)];
  plots.push(new HistoryPlot(byId("history"), contents.history.across, contents.history.up));
  if (contents.examples) plots.push(new ExamplesPlot(byId("examples"), contents.examples));
  showStep();
}

function showStep() {
  const all = currentRuns();
  const run = all.findLast(({ rule }) => rule === chosen.rule);
  const runs = [...all.filter((each) => each !== run), run];
  const [ground] = plots;
  const winners = isARace && !chosen.isHidden ? winnersOf(all) : [];
  for (const winner of winners) winner.hasWon = true;
  for (const plot of plots) plot.show(runs, chosen.step);
  drawConstruction(ground, runs, chosen);
  markWinners(ground, winners);
  const [left, top] = ground.starts[chosen.start];
  Object.assign(byId("handle").style, { left: `${left + MARGIN.left}px`, top: `${top + MARGIN.top}px` });

  const heading = construction === "race" ? inInk(run.ink, run.name, "div") : ruleLine();
  heading.append("\u2003", inInk("cost", symbols.cost, "i"), " = ", inInk("cost", figure(stateAt(run, chosen.step).cost)));
  byId("formula").replaceChildren(heading, ...formulaLines(run, chosen.step));
  byId("step").value = chosen.step;
  byId("step-value").textContent = `${chosen.step} / ${contents.steps}`;
  keepInAddress(chosen);
}

function markWinners(ground, winners) {
  winners.slice(0, 3).forEach((run, n) => {
    const [x, y] = ground.place(run.states.at(-1).point);
    ground.write(`★ ${run.name}`, [x, y + 34 + 18 * n], run.ink);
  });
}

function showSlider(id, index, symbol, text) {
  Object.assign(byId(id), { value: index, ariaValueText: `${symbol} ${text}` });
  byId(`${id}-value`).replaceChildren(element("i", {}, symbol), ` ${text}`);
}

function showSliders() {
  const [setting, { alphas, beta }] = [chosen.setting, contents.rules[chosen.rule]];
  showSlider("rate", setting, symbols.alpha, construction === "race" ? `× ${marked(contents.settings[setting])}` : `= ${marked(alphas[setting])}`);
  if (construction === "momentum") showSlider("beta", chosen.rule, "β", `= ${marked(beta)}`);
  byId("step").value = chosen.step;
}

function showChoice() {
  const runs = currentRuns();
  showSliders();
  showZones();
  const [w] = contents.starts[chosen.start];
  Object.assign(byId("handle"), { ariaValueNow: w, ariaValueText: placeOf(contents.starts[chosen.start]) });
  byId("predict").ariaPressed = chosen.isPredicting;
  for (const id of ["step", "back", "play", "forward"]) byId(id).disabled = chosen.isHidden;
  byId("result").replaceChildren(...(chosen.isHidden ? question(runs) : answer(runs)));
  showStep();
}

// The slider is marked by what each α does from this start.
function showZones() {
  const zones = contents.settings.map((_, setting) => zoneOf(findingsOf(contents, chosen.rule, chosen.start, setting)));
  const stretches = zones.flatMap((zone, n) => (zone === zones[n - 1] ? [] : [[zone, n]]));
  const marks = stretches.map(([zone, first], n) => {
    const count = (stretches[n + 1]?.[1] ?? zones.length) - first;
    return element("span", { className: `zone ${zone}`, style: `flex: ${count}` });
  });
  const key = [...new Set(zones)].map((zone) => element("li", {}, element("span", { className: `zone ${zone}` }), labels[zone]));
  byId("zones").style.setProperty("--count", zones.length);
  byId("zones").replaceChildren(...(chosen.isPredicting ? [] : marks));
  byId("legend").replaceChildren(...(chosen.isPredicting ? [] : key));
}

function question(runs) {
  const { ask, choices } = quizOn(runs);
  const buttons = choices.map((guess) => element("button", { onclick: () => reveal(guess) }, guess));
  const skip = element("button", { className: "aside", onclick: () => reveal(null) }, labels.reveal);
  return [element("strong", {}, ask), element("div", { className: "choices" }, ...buttons, skip)];
}

function answer(runs) {
  const feedback = chosen.guess === null ? "" : element("p", { className: "feedback" }, feedbackOn(chosen.guess, runs));
  if (!isARace) {
    const [heading, why] = verdictOn(runs[0]);
    return [feedback, element("strong", { className: kindOf(runs[0]) }, heading), why];
  }
  const winners = winnersOf(runs);
  const cards = element("div", { className: "racers" }, ...runs.map((run) => card(run, winners.includes(run))));
  return [feedback, element("strong", {}, resultOfRace(runs)), cards, element("p", { className: "aside" }, labels.finish)];
}

// In a race, pressing a card puts its run in focus.
function card(run, hasWon) {
  const sample = document.createElementNS(byId("ground").querySelector("svg").namespaceURI, "svg");
  sample.ariaHidden = true;
  draw(sample, "path", { d: "M2,8H30", "stroke-dasharray": run.dashes });
  const name = element("b", { style: inked(run.ink) }, sample, `${run.number} ${run.name}${hasWon ? " ★" : ""}`);
  if (construction === "momentum") return element("div", {}, name, resultOfRacer(run));
  const onclick = () => {
    chosen.rule = run.rule;
    showChoice();
    byId("result").querySelectorAll("button")[run.rule].focus();
  };
  const details = element("span", {}, inInk("alpha", `${symbols.alpha} = ${marked(run.alpha)}`), ` · ${resultOfRacer(run)}`);
  return element("button", { onclick, ariaPressed: String(run.rule === chosen.rule) }, name, details);
}

function choose(change) {
  if (Object.entries(change).every(([key, value]) => chosen[key] === value)) return;
  stop();
  Object.assign(chosen, change, { guess: null });
  chosen.isHidden = chosen.isPredicting;
  chosen.step = chosen.isHidden ? 0 : chosen.step;
  showChoice();
}

function reveal(guess) {
  Object.assign(chosen, { guess, isHidden: false });
  showChoice();
  byId("play").focus({ preventScroll: true });
  if (!matchMedia("(prefers-reduced-motion)").matches) play();
}

function goTo(step) {
  chosen.step = clamped(step, 0, contents.steps);
  showStep();
}

function play() {
  if (chosen.step === contents.steps) goTo(0);
  byId("play").textContent = labels.pause;
  timer = setInterval(() => {
    goTo(chosen.step + 1);
    if (chosen.step === contents.steps) stop();
  }, Math.min(PLAYING_TIME / contents.steps, 450));
}

function stop() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = labels.play;
}

function byHand(step) {
  stop();
  goTo(step);
}

document.body.className = `${names.length > 1 ? "map" : "curve"} ${construction === "basins" && !hasValleysToChoose ? "steps" : construction}`;
byId("examples").hidden = !contents.examples;
byId("beta-row").hidden = construction !== "momentum";
const longest = Math.max(...contents.rules[0].alphas.map((alpha) => alpha.length), 4);
document.body.style.setProperty("--value", `${3.6 + 0.75 * (construction === "race" ? 4 : longest)}rem`);
byId("rate").max = contents.settings.length - 1;
byId("beta").max = contents.rules.length - 1;
byId("step").max = contents.steps;
[byId("handle").ariaValueMin, byId("handle").ariaValueMax] = contents.ground.across.span;

connectSlider(byId("rate"), (setting) => choose({ setting }), showSliders);
connectSlider(byId("beta"), (rule) => choose({ rule }), showSliders);
connectSlider(byId("step"), byHand, showSliders);
const startAt = (x, y) => choose({ start: plots[0].nearestStart(x, y) });
connectGround(byId("ground"), byId("handle"), startAt, (way) => choose({ start: plots[0].startBeside(chosen.start, way) }));
byId("back").onclick = () => byHand(chosen.step - 1);
byId("forward").onclick = () => byHand(chosen.step + 1);
byId("play").onclick = () => (timer ? stop() : play());
byId("predict").onclick = () => choose({ isPredicting: !chosen.isPredicting });
window.onhashchange = () => choose(caseInAddress());

Object.assign(chosen, caseInAddress());
chosen.isHidden = chosen.isPredicting;
layOut();
showChoice();
const watcher = new ResizeObserver(layOut);
for (const figure of document.querySelectorAll("#ground, #history")) watcher.observe(figure);
