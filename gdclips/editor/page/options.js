// The form of the clip that is open, with each mistake beside the field that it is about.

const OF_A_TABLE = ["x_name", "y_name", "classes"];
const RARELY_TYPED = ["x", "y", "header", "encoding"];
let soundFault = "";

function forgetFields() {
  spans.clear();
  rejected.clear();
  for (const id of ["lesson-fields", "other-fields"]) byId(id).replaceChildren();
}

function fieldAtFault(message) {
  const names = (field) => new RegExp(`${field.flag}(?![\\w-])|^${field.name}\\b`).test(message);
  const last = fieldNamed(state.lastField);
  return ((last && names(last) ? last : state.fields.find(names)) ?? last)?.name;
}

function showOptions() {
  const expectation = state.fault ? "" : state.preview?.mistake;
  const mistakes = { expect: expectation, [fieldAtFault(state.fault)]: state.fault };
  const hasTable = fieldNamed("data")?.values.length > 0;
  const isMain = (field) =>
    field.is_of_the_lesson && !RARELY_TYPED.includes(field.name) && (hasTable || !OF_A_TABLE.includes(field.name));
  const rank = (field) => ["table", "formula", "point", "rate", "log"].indexOf(field.kind);
  showFields(byId("lesson-fields"), state.fields.filter(isMain).sort((a, b) => rank(b) - rank(a)), state.clip, mistakes);
  showFields(byId("other-fields"), state.fields.filter((field) => !isMain(field)), state.clip, mistakes);

  byId("fault").hidden = !state.fault;
  byId("fault").textContent = state.fault;
  const own = state.course.mistakes.filter((each) => !each.startsWith("clip ") || each.startsWith(`clip ${state.clip + 1} (`));
  const troubles = state.fault ? [] : [expectation, soundFault, ...own].filter(Boolean);
  const notices = state.fault ? [] : state.preview?.notices ?? [];
  byId("notices").replaceChildren(
    ...troubles.map((text) => tag("li.trouble", {}, text)),
    ...notices.map((text) => tag("li", {}, text)),
  );
}

function showSoundState(text, fault = "") {
  byId("sound-state").textContent = text;
  if (fault === soundFault) return;
  soundFault = fault;
  showOptions();
}
