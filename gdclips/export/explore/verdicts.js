// What is asked before a run, and what is said of it afterwards.

const isARace = construction === "race" || construction === "momentum";
const FATES = ["still", "glides", "overshoots", "bounces", "flies"];
const hasValleysToChoose = contents.minima.length > 1;

const kindOf = ({ fate }) => fate.split("_")[0];
const isCalm = (run) => run.arrival >= 0 || ["glides", "overshoots"].includes(run.fate);
const isGone = (run) => kindOf(run) === "flies" && run.fate !== "flies_later";
const valleyOf = (run) => (isGone(run) ? -1 : run.home);
// How the slider marks a run.
const zoneOf = (run) => (isARace && run.arrival >= 0 ? "finishes" : kindOf(run));

function winnersOf(runs) {
  const first = Math.min(...runs.map(({ arrival }) => (arrival < 0 ? Infinity : arrival)));
  return runs.filter(({ arrival }) => arrival === first);
}

// The question, its choices, and those that are right.
function quizOn(runs) {
  const [run] = runs;
  if (isARace) {
    const right = winnersOf(runs).map(({ name }) => name);
    return { ask: labels.ask_race, choices: [...runs.map(({ name }) => name), labels.none], right: right.length ? right : [labels.none] };
  }
  const isUnknown = run.home < 0 && !isGone(run) && kindOf(run) !== "still";
  if (construction === "basins" && hasValleysToChoose && !isUnknown) {
    const valleys = contents.minima.map((_, index) => said("valley", { name: valleyName(index) }));
    const ask = said("ask_valley", { steps: contents.steps });
    return { ask, choices: [...valleys, labels.none], right: [valleys[valleyOf(run)] ?? labels.none] };
  }
  return { ask: labels.ask, choices: FATES.map((fate) => labels[fate]), right: [labels[kindOf(run)]] };
}

function feedbackOn(guess, runs) {
  const { right } = quizOn(runs);
  return right.includes(guess) ? said("right", { answer: guess }) : said("wrong", { answer: right.join(" / ") });
}

function valuesOf(run) {
  const [first, last] = [run.states[0], run.states.at(-1)];
  const places = { end: placeOf(last.point), bottom: run.home < 0 ? "" : placeOf(contents.minima[run.home].point) };
  return { ...run, ...places, steps: contents.steps, exit: run.length, first: brief(first.cost), last: brief(last.cost) };
}

// A heading, and the sentences that give its reason and say where the run ends.
function verdictOn(run) {
  const [kind, values, home] = [kindOf(run), valuesOf(run), contents.minima[run.home]];
  const local = home?.isLocal ? "_local" : "";
  if (kind === "still") return [labels.still, labels[`why_${run.fate === "still_minimum" && local ? "still_local" : run.fate}`]];
  const why = said(`why_${run.fate}`, values);
  if (kind === "flies") return [labels.flies, why];
  let ending = home && isCalm(run) ? `end_short${local}` : "end_elsewhere";
  if (run.arrival >= 0) ending = home ? `end_arrived${local}` : "end_floor";
  const gap = /[。？]$/.test(why) ? "" : " ";
  return [ending === "end_arrived_local" ? labels.trapped : labels[kind], why + gap + said(ending, values)];
}

function resultOfRace(runs) {
  const winners = winnersOf(runs);
  if (!winners.length) return said("no_winner", { steps: contents.steps });
  const name = winners.map((run) => run.name).join(" / ");
  return said(winners.length > 1 ? "tie" : "wins", { name, arrival: winners[0].arrival });
}

function resultOfRacer(run) {
  if (run.arrival >= 0) return said(contents.minima[run.home]?.isLocal ? "race_local" : "race_finishes", run);
  return said(`race_${kindOf(run) === "still" ? "still" : run.fate}`, valuesOf(run));
}
