// What the page knows of the course, and the one way in which it changes it.

const state = {
  course: null,
  clip: 0,
  lang: "en",
  fields: [],
  preview: null, // The last that worked, of this clip.
  fault: "", // Why the clip cannot be shown as it now is.
  lastField: "",
};

const currentClip = () => state.course.clips[state.clip];
const here = () => ({ clip: state.clip, lang: state.lang });

function showAlert(message, retry) {
  const alert = byId("alert");
  const closing = (action) => () => {
    alert.hidden = true;
    action?.();
  };
  const again = retry && tag("button.outlined", { onclick: closing(retry) }, "Apply my change anyway");
  alert.replaceChildren(tag("span", {}, message), again || "", tag("button", { onclick: closing() }, "Dismiss"));
  // Nothing outside an open dialog can be reached.
  (document.querySelector("dialog[open]") ?? document.body).append(alert);
  alert.hidden = false;
}

let saves = Promise.resolve();
let unsaved = 0;

// Changes are sent one at a time, each with the version of the files that the page has seen. A mistake is thrown to
// the caller, which shows it beside its field. The result says whether it was saved.
function save(change, upload) {
  const name = currentClip()?.name;
  const send = async () => {
    const query = { version: state.course.version };
    try {
      adopt(await (upload ? ask(upload.path, { ...query, ...change }, upload.file) : ask("edit", query, change)));
      return true;
    } catch (error) {
      if (error.status === 422 || error.status === 413) throw error;
      if (error.status === 409) adopt(await ask("course"));
      const clip = typeof change.clip === "number" ? state.course.clips.findIndex((each) => each.name === name) : null;
      const retry = () => save({ ...change, clip }, upload).catch((mistake) => showAlert(mistake.message));
      showAlert(error.message, error.status === 409 && clip !== -1 && retry);
      return false;
    } finally {
      unsaved -= 1;
      showSaved();
    }
  };
  unsaved += 1;
  showSaved();
  const sent = saves.then(send);
  saves = sent.catch(() => {});
  return sent;
}

const saveOrAlert = (change) => save(change).catch((error) => showAlert(error.message));

function showSaved() {
  byId("saved").textContent = unsaved ? "Saving…" : state.course.clips.length ? `Saved in ${state.course.file}` : "";
}

function adopt(course) {
  const name = state.course && currentClip()?.name;
  if (state.course?.is_unreadable) byId("alert").hidden = true;
  state.course = course;
  const moved = course.clips.findIndex((clip) => clip.name === name);
  if (moved >= 0) state.clip = moved;
  else if (!course.is_unreadable && state.clip >= course.clips.length) select(course.clips.length - 1);
  showCourse();
  loadClip();
}

function select(clip, lang = state.lang) {
  pause();
  const preview = clip === state.clip && lang !== state.lang ? state.preview : null; // The playhead keeps its beat.
  Object.assign(state, { clip: Math.max(clip, 0), lang, preview, fields: [], fault: "", lastField: "" });
  if (!preview) byId("picture").removeAttribute("src");
  forgetFields();
  for (const id of ["beats", "strip"]) byId(id).replaceChildren();
  showCourse();
  return loadClip();
}

const loadClip = latestOnly(async () => {
  if (!currentClip()) return;
  const asked = here();
  const isStale = () => asked.clip !== state.clip || asked.lang !== state.lang;
  byId("screen").classList.add("busy");
  const [form, preview] = await Promise.allSettled([ask("form", asked), ask("preview", asked)]);
  if (isStale()) return;
  state.fields = form.value?.fields ?? [];
  state.fault = preview.reason?.message ?? "";
  if (preview.value) await showPreview(preview.value);
  else pause();
  showOptions();
  showColumnMistake();
  byId("screen").classList.remove("busy");
  if (preview.value?.is_narrated) loadSound();
  else showSoundState("");
});

// The picture does not wait for the voice, whose times take the place of the guessed ones when they come.
const loadSound = latestOnly(async () => {
  showSoundState("Preparing the sound…");
  await sleep(250);
  const asked = here();
  const { version } = state.course;
  const isStale = () => asked.clip !== state.clip || asked.lang !== state.lang || version !== state.course.version;
  try {
    const preview = await ask("preview", { ...asked, with_sound: 1 });
    if (isStale()) return;
    await showPreview(preview);
    showSoundState("");
    showOptions();
  } catch (error) {
    if (!isStale()) showSoundState("No sound", error.message);
  }
});

async function showPreview(preview) {
  const before = state.preview;
  state.preview = preview;
  const shown = retime(before, preview);
  showScript();
  showRecorder();
  await shown;
}

// While something is being typed, the page keeps the version that it was typed against, so a clash is noticed.
async function watchTheFiles() {
  const isInUse = () => unsaved || isRecording() || document.querySelector(".in-use");
  for (;;) {
    await sleep(1500);
    if (isInUse() || document.hidden) continue;
    const known = state.course.version;
    const course = await ask("version").then(({ version }) => version !== known && ask("course"), () => null);
    if (course && !isInUse() && known === state.course.version) adopt(course);
  }
}

function setInUse(row, isInUse) {
  row.isInUse = isInUse;
  row.classList.toggle("in-use", isInUse);
}
