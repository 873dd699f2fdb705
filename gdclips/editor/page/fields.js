// One field of a form, of whichever kind its option declares. `clip` is null for an option of the whole course.

const SLIDER_STEPS = 100;
const spans = new Map(); // A slider keeps its scale while its value moves along it.
const rejected = new Map(); // By field: what was typed and refused, and why. It stays there to be mended.

const fieldKey = (field, clip) => `${clip === null ? "course" : "clip"}-${field.name}`;

function showFields(list, fields, clip, mistakes = {}) {
  patch(list, fields.map((field) => {
    const refusal = rejected.get(fieldKey(field, clip));
    const automatic = field.values.length ? [] : automaticValues(field, clip);
    const shown = { ...field, values: refusal?.values ?? field.values, automatic };
    return [field.name, [shown, clip], () => fieldRow(shown, clip)];
  }));
  for (const row of list.children) {
    const message = rejected.get(fieldKey({ name: row.rowKey }, clip))?.message ?? mistakes[row.rowKey] ?? "";
    // What is being typed is newer than anything that the server has answered.
    showMistake(row, (row.isInUse ? row.typedMistake : null) ?? message);
  }
}

function showMistake(row, message) {
  const line = row.querySelector(".mistake");
  if (line.textContent !== message) line.textContent = message;
  for (const input of row.querySelectorAll("input, select")) input.setAttribute("aria-invalid", Boolean(message));
}

const whenEmpty = (field) => (field.name === "voice" ? "None" : "Automatic");

// What the lesson has chosen, where nothing was given.
function automaticValues(field, clip) {
  if (field.otherwise.length || clip === null || !state.preview) return field.otherwise;
  const brief = (value) => String(Number(value.toPrecision(4)));
  const { alphas, starts } = state.preview;
  const found = { rate: alphas.map(brief), point: starts.map((start) => start.map(brief).join(",")) }[field.kind] ?? [];
  return [...new Set(found)].length === 1 ? found.slice(0, 1) : found.slice(0, field.most);
}

// An α alone would put descent back on the raw columns, where the α that is shown means something quite different.
function toKeep(field, values) {
  const scale = fieldNamed("scale");
  const isFirstAlpha = field.name === "alpha" && !field.values.length && values.some(Boolean);
  const isAutomatic = scale && [...scale.values, ...scale.otherwise][0] === "auto";
  return isFirstAlpha && isAutomatic && state.preview?.is_standardised ? { scale: ["zscore"] } : {};
}

function fieldRow(field, clip) {
  const id = fieldKey(field, clip);
  const row = tag(`div.field.${field.kind}`);
  row.set = async (values, gesture) => {
    state.lastField = field.name;
    try {
      rejected.delete(id);
      await save({ action: "set", clip, lang: state.lang, values: { ...toKeep(field, values), [field.name]: values }, gesture });
    } catch (error) {
      rejected.set(id, { values, message: error.message });
      showMistake(row, error.message);
      row.scrollIntoView({ block: "nearest" });
    }
  };
  const control = (CONTROLS[field.kind] ?? textControl)(field, row, id);
  const reset = tag("button.link", { "data-part": "reset", "aria-label": `Reset ${field.label}`, onclick: () => row.set([]) }, "Reset");
  row.append(
    tag("div.heading", {}, tag("label", { htmlFor: id }, field.label), field.values.length > 0 && reset),
    ...control,
    tag("p.mistake", { id: `${id}-mistake`, "aria-live": "polite" }),
    tag("p.help", { id: `${id}-help` }, field.help),
  );
  for (const input of row.querySelectorAll("input, select")) input.setAttribute("aria-describedby", `${id}-mistake ${id}-help`);
  row.querySelector("input:not([type=range]), select").id = id;
  return row;
}

function textBox(row, properties, commit) {
  const box = tag("input", { type: "text", spellcheck: false, autocomplete: "off", ...properties });
  box.addEventListener("input", () => setInUse(row, true));
  box.addEventListener("blur", () => setInUse(row, false));
  box.addEventListener("change", () => {
    setInUse(row, false);
    commit();
  });
  return box;
}

function textControl(field, row, id) {
  const values = field.values.length < field.most ? [...field.values, ""] : field.values;
  const commit = () => row.set(boxes.map((box) => box.value));
  const boxes = values.map((value, index) => textBox(row, {
    value,
    placeholder: index ? "Another" : field.automatic.join("; ") || whenEmpty(field),
    "data-part": index,
    ...(index ? { "aria-label": `${field.label} ${index + 1}` } : {}),
    ...(field.choices.length ? { list: `${id}-choices` } : {}),
  }, commit));
  const choices = tag("datalist", { id: `${id}-choices` }, field.choices.map((value) => tag("option", { value })));
  return [tag("div.boxes", {}, boxes), choices];
}

function choiceControl(field, row) {
  const usual = tag("option", { value: "" }, field.automatic.length ? `${field.automatic[0]} (default)` : "Automatic");
  const options = [...new Set([...field.choices, ...field.values])].map((value) => tag("option", { value }, value));
  const select = tag("select", { "data-part": 0, onchange: () => row.set([select.value]) }, usual, options);
  select.value = field.values[0] ?? "";
  return [select];
}

function languagesControl(field, row) {
  const given = field.values.length ? field.values : field.automatic;
  const onchange = () => row.set(boxes.filter((box) => box.checked).map((box) => box.value));
  const boxes = [...new Set([...field.choices, ...given])].map((value) =>
    tag("input", { type: "checkbox", value, checked: given.includes(value), "data-part": value, "aria-label": LANGUAGE_NAMES[value] ?? value, onchange }));
  return [tag("div.boxes", {}, boxes.map((box) => tag("label", {}, box, ` ${box.ariaLabel}`)))];
}

function switchControl(field, row) {
  const usual = field.automatic[0] ?? "false";
  const onchange = ({ target }) => row.set(String(target.checked) === usual ? [] : [String(target.checked)]);
  return [tag("input", { type: "checkbox", checked: (field.values[0] ?? usual) === "true", "data-part": 0, onchange })];
}

function formulaControl(field, row) {
  const image = tag("img", { alt: "The formula, typeset" });
  const box = textBox(row, { value: field.values[0] ?? "", placeholder: field.automatic[0] ?? whenEmpty(field), "data-part": 0 }, () => row.set([box.value]));
  const typeset = latestOnly(async () => {
    const text = box.value.trim() || field.automatic[0];
    image.hidden = !text;
    if (!text) return;
    row.typedMistake = "";
    try {
      await showBlob(image, await ask("formula", { clip: state.clip, name: field.name, text }));
      image.classList.remove("stale");
    } catch (error) {
      image.classList.add("stale");
      image.hidden = !image.src;
      row.typedMistake = error.message;
    }
    if (row.isInUse) showMistake(row, row.typedMistake);
  });
  box.addEventListener("input", typeset);
  typeset();
  return [box, tag("div.typeset", {}, image)];
}

// α goes by ratios, and a start by differences. The sliders of several runs share a scale.
function scaleOf(key, values, isRate) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  let span = spans.get(key);
  if (!span || least < span[0] || most > span[1]) {
    const reach = Number((1.2 * Math.max(-least, most, 2)).toPrecision(1));
    span = isRate ? [least / 20, most * 8] : [least - reach, most + reach];
    spans.set(key, span);
  }
  const [low, high] = isRate ? span.map(Math.log) : span;
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(high - low)), 0), 20);
  return {
    placeOf: (value) => (SLIDER_STEPS * ((isRate ? Math.log(value) : value) - low)) / (high - low),
    valueAt(place) {
      const exact = low + (place / SLIDER_STEPS) * (high - low);
      const rounded = Number(isRate ? Math.exp(exact).toPrecision(2) : exact.toFixed(decimals));
      span[0] = Math.min(span[0], rounded);
      span[1] = Math.max(span[1], rounded);
      return rounded;
    },
  };
}

function sliderControl(field, row, id) {
  const given = field.values.length ? field.values : field.automatic.length ? field.automatic : [""];
  const isRate = field.kind === "rate";
  const texts = given.map((value) => (field.parts.length > 1 ? value.replace(/[()[\] ]/g, "").split(",") : [value]));
  const values = () => boxes.map((line) => line.map((box) => box.value).join(",")).filter((text) => /[^,]/.test(text));
  const isUsable = (text) => Boolean(text) && Number.isFinite(Number(text)) && (!isRate || Number(text) > 0);
  let gesture = "";
  let isHeld = false;
  const follow = latestOnly(async () => {
    await row.set(values(), gesture);
    await loadClip();
  });
  const settle = async () => {
    await follow();
    if (isHeld) return;
    setInUse(row, false);
    showOptions();
  };

  const boxes = [];
  const lines = texts.map((parts, index) => {
    boxes.push([]);
    const names = parts.map((_, part) => (parts.length === field.parts.length ? field.parts[part] : part + 1));
    const cells = parts.map((text, part) => {
      const label = [field.label, given.length > 1 && index + 1, parts.length > 1 && names[part]].filter(Boolean).join(" ");
      const box = textBox(row, { value: text, "aria-label": label, "data-part": `${index} ${part}` }, () => row.set(values()));
      boxes[index].push(box);
      const numbers = texts.map((each) => each[part]).filter(isUsable).map(Number);
      const scale = scaleOf(`${id} ${part}`, numbers.length ? numbers : [1], isRate);
      const slider = tag("input", {
        type: "range",
        max: SLIDER_STEPS,
        value: isUsable(text) ? scale.placeOf(Number(text)) : 0,
        disabled: !isUsable(text),
        "aria-label": `${label}, slider`,
        "aria-valuetext": text,
        "data-part": `slider ${index} ${part}`,
        onpointerdown: () => {
          isHeld = true;
          addEventListener("pointerup", () => {
            isHeld = false;
            if (row.isInUse) settle();
          }, { once: true });
        },
        oninput: () => {
          if (!row.isInUse) gesture = crypto.randomUUID();
          setInUse(row, true);
          box.value = scale.valueAt(slider.value);
          slider.setAttribute("aria-valuetext", box.value);
          settle();
        },
      });
      return tag("div.slider", {}, parts.length > 1 && tag("i", {}, names[part]), slider, box);
    });
    const remove = () => row.set(values().filter((_, other) => other !== index));
    const removal = { "aria-label": `Remove ${field.label} ${index + 1}`, "data-part": `remove ${index}`, onclick: remove };
    return tag("div.sliders", {}, cells, given.length > 1 && tag("button.link", removal, "✕"));
  });
  const add = () => row.set([...values(), values().at(-1)]);
  const hasRoom = given.length < field.most && given[0] !== "";
  return [...lines, hasRoom ? tag("button.link", { "data-part": "add", onclick: add }, "Add another") : ""];
}

const CONTROLS = {
  choice: (field, row, id) => (field.most > 1 ? textControl(field, row, id) : choiceControl(field, row)),
  switch: switchControl,
  languages: languagesControl,
  formula: formulaControl,
  rate: sliderControl,
  point: sliderControl,
  table: (field) => tableControl(field),
  log: (field) => [dropZone(field, "Drop a log here, or choose one")],
};
