// Numbers and formulas as the films write them.

const RAISED = { "-": "⁻", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const inInk = (ink, text, name = "span") => element(name, { style: inked(ink) }, text);

function figure(value, digits) {
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  const plain = value.toFixed(Math.min(Math.max(digits - 1 - power, 0), 20));
  const raised = [...String(Number(power))].map((letter) => RAISED[letter]).join("");
  return (power >= -3 && power < 6 ? plain : `${mantissa}×10${raised}`).replace("-", "−");
}

const bracketed = (text) => (text.startsWith("−") ? `(${text})` : text);

// One line for each parameter: the update from this step, with its numbers.
function formulaLines({ states, alpha }, step, { names, symbols, digits }, hasResult) {
  const [here, next] = states.slice(Math.min(step, states.length - 1));
  return names.map((name, index) => {
    const ink = ["w", "b"][index];
    const old = inInk(ink, figure(here.point[index], digits));
    const result = next && hasResult ? [" ≈ ", inInk(ink, figure(next.point[index], digits))] : [];
    const start = [inInk(ink, name, "i"), ` ${symbols.assign} `, old];
    if (here.slopes.length) {
      const slope = inInk("slope", bracketed(figure(here.slopes[index], digits)));
      return element("div", {}, ...start, " − ", inInk("alpha", alpha), " × ", slope, ...result);
    }
    if (!result.length || next.point[index] === here.point[index]) return element("div", {}, start[0], " = ", old);
    const move = next.point[index] - here.point[index];
    const size = Number(Math.abs(move).toPrecision(digits)).toExponential().replace(/\.|e.*/g, "").length;
    return element("div", {}, ...start, move < 0 ? " − " : " + ", inInk("slope", figure(Math.abs(move), size)), ...result);
  });
}

function ruleLine({ names, symbols }) {
  const [name, d] = [names[0], names.length > 1 ? "∂" : "d"];
  const slope = inInk("slope", `${d}${symbols.cost}/${d}${name}`, "i");
  const parts = [inInk("w", name, "i"), ` ${symbols.assign} `, inInk("w", name, "i"), " − ", inInk("alpha", symbols.alpha, "i")];
  return element("div", {}, ...parts, " ", slope);
}
