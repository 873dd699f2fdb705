// The address holds the case by its values, so a link still fits after the page has been made again.

const SETTING = construction === "race" ? "times" : "alpha";

function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

function caseInAddress() {
  const given = new URLSearchParams(location.hash.slice(1).toLowerCase());
  const number = (key) => parseFloat(given.get(key)?.replace("−", "-").replace(",", "."));
  const or = (index, usual) => (index >= 0 ? index : usual);

  const start = (given.get("start") ?? "").replaceAll("−", "-").split(/[,;]/).map(parseFloat);
  const spans = [contents.ground.across.span, contents.ground.up.span];
  const offsets = (place) => names.map((_, n) => (place[n] - start[n]) / (spans[n][1] - spans[n][0]));
  const betas = contents.rules.map(({ beta }) => beta);
  const rule = construction === "momentum" ? nearest(betas, number("beta")) : nearest([...betas.keys()], number("run") - 1);
  return {
    setting: or(nearest(contents.settings, number(SETTING)), contents.firstSetting),
    start: or(nearest(contents.starts.map((place) => Math.hypot(...offsets(place))), 0), 0),
    rule: or(rule, contents.firstRule),
    step: clamped(Math.round(number("step")) || 0, 0, contents.steps),
    isPredicting: given.has("predict"),
  };
}

let addressTimer;

function keepInAddress({ setting, start, rule, step, isPredicting }) {
  const parts = [`${SETTING}=${contents.settings[setting]}`];
  if (construction === "momentum") parts.push(`beta=${contents.rules[rule].beta}`);
  if (construction === "race") parts.push(`run=${rule + 1}`);
  parts.push(`start=${contents.starts[start].slice(0, names.length).map((each) => Number(each.toPrecision(10)))}`);
  if (isPredicting || step) parts.push(isPredicting ? "predict" : `step=${step}`);
  // Browsers limit how often the address may change, and a page inside a notebook has none.
  clearTimeout(addressTimer);
  if (!/^(https?|file):$/.test(location.protocol)) return;
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${parts.join("&").replaceAll("+", "")}`), 200);
}
