// Numbers and formulas as the films write them.

const contents = await readContents(byId("contents").textContent);
const { labels, names, symbols, construction } = contents;
const RAISED = { "-": "⁻", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const inked = (ink) => `color: var(--${ink})`;
const inInk = (ink, text, name = "span") => element(name, { style: inked(ink) }, text);
const said = (key, values) => labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const marked = (number) => String(number).replace(".", contents.decimalMark);

function figure(value, digits = contents.digits) {
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  const plain = value.toFixed(Math.min(Math.max(digits - 1 - power, 0), 20));
  const raised = [...String(Number(power))].map((letter) => RAISED[letter]).join("");
  return marked(power >= -3 && power < 6 ? plain : `${mantissa}×10${raised}`).replace("-", "−");
}

// Without trailing zeros.
const brief = (value, digits) => figure(value, digits).replace(/([.,]\d*?)0+(?=×|$)/, "$1").replace(/[.,](?=×|$)/, "");
const bracketed = (text) => (text.startsWith("−") ? `(${text})` : text);
const stateAt = ({ states }, step) => states[Math.min(step, states.length - 1)];

function placeOf(point) {
  const parts = names.map((name, index) => `${name}\u00a0=\u00a0${brief(point[index])}`);
  return parts.join(contents.decimalMark === "." ? ", " : "; ");
}

// One line for each parameter: the update from this step, with its numbers.
function formulaLines({ states, alpha }, step) {
  const [here, next] = states.slice(Math.min(step, states.length - 1));
  return names.map((name, index) => {
    const ink = ["w", "b"][index];
    const old = inInk(ink, figure(here.point[index]));
    const result = next ? [" ≈ ", inInk(ink, figure(next.point[index]))] : [];
    const start = [inInk(ink, name, "i"), ` ${symbols.assign} `, old];
    if (here.slopes.length) {
      // The film of momentum adds a velocity that points downhill.
      const [sign, value] = construction === "momentum" ? [" + ", -here.slopes[index]] : [" − ", here.slopes[index]];
      const slope = inInk("slope", bracketed(figure(value)));
      return element("div", {}, ...start, sign, inInk("alpha", marked(alpha)), " × ", slope, ...result);
    }
    if (!next || next.point[index] === here.point[index]) return element("div", {}, start[0], " = ", old);
    const move = next.point[index] - here.point[index];
    return element("div", {}, ...start, move < 0 ? " − " : " + ", inInk("slope", brief(Math.abs(move))), ...result);
  });
}

function ruleLine() {
  const [w, d] = [() => inInk("w", names[0], "i"), names.length > 1 ? "∂" : "d"];
  const slope = inInk("slope", `${d}${symbols.cost}/${d}${names[0]}`, "i");
  const update = (sign) => [w(), ` ${symbols.assign} `, w(), sign, inInk("alpha", symbols.alpha, "i"), " "];
  if (construction !== "momentum") return element("div", {}, ...update(" − "), slope);
  const v = () => inInk("slope", "v", "i");
  return element("div", {}, v(), ` ${symbols.assign} `, element("i", {}, "β"), v(), " − ", slope, ",\u2002", ...update(" + "), v());
}
