// What the student has chosen, and the controls that change it.

const byId = (id) => document.getElementById(id);
const contents = await readContents(byId("contents"));
const { labels, racers } = contents;
const FATE_INKS = { arrives: "slope", not_yet: "cost", restless: "alpha", stuck: "muted", flies_off: "trouble" };
const PLAYING_TIME = 5000;

const chosen = {
  setting: contents.firstSetting,
  start: contents.firstStart,
  step: 0,
  racer: 0,
  isPredicting: false,
  isHidden: false, // Until the prediction has been made.
  guess: null,
};
let plots = [];
let timer = null;

function currentRuns() {
  return contents.runs[chosen.start][chosen.setting].map((run, index) => ({
    ...run,
    ink: racers ? `run${index + 1}` : "ball",
    states: statesOf(run, contents).slice(0, chosen.isHidden ? 1 : undefined),
  }));
}

function layOut() {
  plots = [new GroundPlot(byId("ground"), contents.ground, contents.starts)];
  plots.push(new HistoryPlot(byId("history"), contents.history.across, contents.history.up));
  if (contents.examples) plots.push(new ExamplesPlot(byId("examples"), contents.examples));
  showStep();
}

function showStep() {
  const runs = currentRuns();
  for (const plot of plots) plot.show(runs, chosen.step);
  const [left, top] = plots[0].starts[chosen.start];
  Object.assign(byId("handle").style, { left: `${left + MARGIN.left}px`, top: `${top + MARGIN.top}px` });

  const run = runs[chosen.racer];
  const heading = racers ? inInk(run.ink, racers[chosen.racer], "div") : ruleLine(contents);
  const { cost } = run.states[Math.min(chosen.step, run.states.length - 1)];
  heading.append("\u2003\u2003", inInk("cost", contents.symbols.cost, "i"), " = ", inInk("cost", figure(cost, contents.digits)));
  byId("formula").replaceChildren(heading, ...formulaLines(run, chosen.step, contents, !chosen.isHidden));
  byId("step").value = chosen.step;
  byId("step-value").value = `${chosen.step} / ${contents.steps}`;
}

function showChoice() {
  const runs = currentRuns();
  const setting = `${racers ? "×" : "="} ${contents.settings[chosen.setting]}`;
  byId("rate").value = chosen.setting;
  byId("rate").ariaValueText = `${contents.symbols.alpha} ${setting}`;
  byId("rate-value").replaceChildren(element("i", {}, contents.symbols.alpha), ` ${setting}`);
  byId("rate").style.setProperty("--track", chosen.isPredicting ? "" : track());
  byId("handle").ariaValueNow = chosen.start;
  byId("handle").ariaValueText = runs[0].states[0].point.map((value, n) => `${contents.names[n]} = ${value}`).join(", ");
  for (const id of ["step", "back", "play", "forward"]) byId(id).disabled = chosen.isHidden;
  byId("result").replaceChildren(...(chosen.isHidden ? question() : answer(runs)));
  showStep();
}

// The slider is coloured by what each α does from this start.
function track() {
  const inks = contents.runs[chosen.start].map((runs) => FATE_INKS[runs[chosen.racer].fate] ?? "grid");
  const edge = (index) => `${(100 * (index - 0.5)) / (inks.length - 1)}%`;
  return `linear-gradient(to right, ${inks.map((ink, n) => `var(--${ink}) ${edge(n)} ${edge(n + 1)}`)})`;
}

function question() {
  const options = racers ? [...racers.entries(), [-1, labels.nobody]] : contents.fates.map((fate) => [fate, labels[fate]]);
  const buttons = [...options, [null, labels.reveal]].map(([guess, text]) =>
    element("button", { onclick: () => reveal(guess) }, text),
  );
  return [racers ? labels.ask_race : labels.ask, element("div", { className: "choices" }, ...buttons)];
}

function answer(runs) {
  const first = Math.min(...runs.map((run) => run.arrival ?? Infinity));
  const isRight = racers ? (runs[chosen.guess]?.arrival ?? (chosen.guess < 0 && Infinity)) === first : runs[0].fate === chosen.guess;
  const mark = chosen.guess === null || !runs[0].fate ? "" : `${isRight ? labels.right : labels.wrong} `;
  if (!racers) return [inInk(FATE_INKS[runs[0].fate] ?? "text", mark + runs[0].verdict, "strong"), runs[0].sentence];
  const cards = runs.map((run, racer) => {
    const onclick = () => {
      chosen.racer = racer;
      showChoice();
      byId("result").querySelectorAll("button")[racer].focus();
    };
    const lines = [inInk(run.ink, racers[racer], "b"), inInk("alpha", `${contents.symbols.alpha} = ${run.alpha}`), run.verdict];
    return element("button", { onclick, ariaPressed: String(racer === chosen.racer) }, ...lines);
  });
  return [element("strong", {}, mark), element("div", { className: "racers" }, ...cards)];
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
  byId("play").focus();
  play();
}

function goTo(step) {
  chosen.step = Math.min(Math.max(step, 0), contents.steps);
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

function connectGround(ground) {
  const drag = (event) => {
    const { left, top } = ground.getBoundingClientRect();
    choose({ start: plots[0].nearestStart(event.clientX - left, event.clientY - top) });
  };
  ground.onpointerdown = (event) => {
    ground.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") drag(event); // A finger may only be scrolling.
  };
  ground.onpointermove = (event) => ground.hasPointerCapture(event.pointerId) && drag(event);
  ground.onpointerup = drag;
  byId("handle").onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    choose({ start: plots[0].startBeside(chosen.start, way) });
  };
}

function byHand(step) {
  stop();
  goTo(step);
}

Object.assign(byId("rate"), { max: contents.settings.length - 1, oninput: () => choose({ setting: byId("rate").valueAsNumber }) });
Object.assign(byId("step"), { max: contents.steps, oninput: () => byHand(byId("step").valueAsNumber) });
Object.assign(byId("handle"), { ariaValueMin: 0, ariaValueMax: contents.starts.length - 1 });
byId("back").onclick = () => byHand(chosen.step - 1);
byId("forward").onclick = () => byHand(chosen.step + 1);
byId("play").onclick = () => (timer ? stop() : play());
byId("predict").onclick = () => {
  byId("predict").ariaPressed = !chosen.isPredicting;
  choose({ isPredicting: !chosen.isPredicting });
};
byId("examples").hidden = !contents.examples;
connectGround(byId("ground"));
layOut();
showChoice();
new ResizeObserver(layOut).observe(byId("ground"));
