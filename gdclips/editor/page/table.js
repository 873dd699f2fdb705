// A table is dropped in, and its columns are chosen from its first rows.

const fieldNamed = (name) => state.fields.find((field) => field.name === name);

function dropZone(field, invitation) {
  const input = tag("input", { type: "file", "data-part": "file", onchange: () => input.files[0] && sendFile(input.files[0], field) });
  return tag("label.drop", { "data-field": field.name }, input, field.values[0] ?? invitation);
}

function tableControl(field) {
  const choose = tag("button.link", { "data-part": "columns", onclick: showColumns }, "Choose the columns");
  return [dropZone(field, "Drop a table here, or choose one"), field.values.length ? choose : ""];
}

function dropFile(file, target) {
  const field = fieldNamed(target.closest?.("[data-field]")?.dataset.field) ?? fieldNamed("log") ?? fieldNamed("data");
  if (field) sendFile(file, field);
  else showAlert("This lesson takes no table. It has a formula for its cost.");
}

async function sendFile(file, field) {
  rejected.delete(fieldKey(field, state.clip));
  state.lastField = field.name;
  try {
    if (!(await save({ ...here(), name: file.name }, { path: field.kind, file }))) return;
    await loadClip();
    if (field.kind === "table") await showColumns();
  } catch (error) {
    rejected.set(fieldKey(field, state.clip), { values: field.values, message: error.message });
    showOptions();
  }
}

async function showColumns() {
  const { names, rows } = await ask("table", here());
  // Two columns may have one name, and a name may look like a position.
  const isClear = (name) => name && !/^\d+$/.test(name) && names.filter((other) => other === name).length === 1;
  const keys = names.map((name, index) => (isClear(name) ? name : String(index + 1)));
  const isAmong = (chosen, index) => chosen.some((each) => [names[index].toLowerCase(), String(index + 1)].includes(each.toLowerCase()));
  const table = byId("table").querySelector("table");
  const chosen = (role) => [...table.querySelectorAll(`[name=${role}]:checked`)].map((input) => input.value);

  const onchange = ({ target }) => {
    const other = target.closest("th").querySelector(`input:not([name=${target.name}])`);
    if (target.checked) other.checked = false;
    saveOrAlert({ action: "set", ...here(), values: { x: chosen("x"), y: chosen("y") } });
  };
  const choice = (role, type, index) => {
    const given = fieldNamed(role).values;
    const checked = isAmong(given.length || state.fault ? given : state.preview.columns[role], index);
    return tag("label", {}, tag("input", { type, name: role, value: keys[index], checked, onchange, "aria-label": `${keys[index]} as ${role}` }), role);
  };
  const headings = names.map((name, index) =>
    tag("th", {}, tag("span", {}, name || `Column ${index + 1}`), choice("x", "checkbox", index), choice("y", "radio", index)));
  table.replaceChildren(tag("tr", {}, headings), ...rows.map((cells) => tag("tr", {}, cells.map((cell) => tag("td", {}, cell)))));
  showColumnMistake();
  byId("table").showModal();
}

function showColumnMistake() {
  byId("table").querySelector(".mistake").textContent = state.fault;
}
