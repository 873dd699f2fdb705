// The bar, the list of clips and the gallery of lessons.

const LANGUAGE_NAMES = { en: "English", zh: "中文" };
const lessonOf = (clip) => state.course.gallery.find((lesson) => lesson.name === clip.scene);

function showCourse() {
  const { course } = state;
  const clip = currentClip();
  if (clip && !clip.languages.includes(state.lang)) state.lang = clip.languages[0];
  document.title = `${course.title} · gdclips`;
  byId("open-settings").textContent = course.title;
  byId("undo").disabled = !course.can_undo;
  byId("redo").disabled = !course.can_redo;
  byId("open-recorder").disabled = byId("open-export").disabled = !clip;
  byId("workspace").hidden = !clip;
  byId("welcome").hidden = Boolean(clip || course.is_unreadable);
  if (course.is_unreadable) showAlert(course.mistakes[0]);
  showSaved();
  showLanguages(clip?.languages ?? []);
  patch(byId("clips"), course.clips.map((each, index) => {
    const hasMistake = course.mistakes.some((mistake) => mistake.startsWith(`clip ${index + 1} (`));
    const data = [each, index, index === state.clip, course.clips.length, hasMistake];
    const twins = course.clips.slice(0, index).filter((other) => other.name === each.name).length;
    return [`${each.name} ${twins}`, data, () => clipRow(each, index, hasMistake)];
  }));
  if (byId("settings").open) showSettings();
}

function showLanguages(languages) {
  byId("languages").hidden = languages.length < 2;
  patch(byId("languages"), languages.map((lang) => [lang, lang === state.lang, () => {
    const properties = { lang, "aria-pressed": lang === state.lang, "data-part": "language" };
    return tag("span", {}, tag("button", { ...properties, onclick: () => select(state.clip, lang) }, LANGUAGE_NAMES[lang] ?? lang));
  }]));
}

function clipRow(clip, index, hasMistake) {
  const lesson = lessonOf(clip);
  const isCurrent = index === state.clip;
  const tool = (sign, label, change, disabled = false) => {
    const onclick = async () => {
      const isSaved = await saveOrAlert({ ...change, clip: index });
      if (isSaved && change.action === "copy_clip") select(index + 1);
    };
    return tag("button", { title: label, "aria-label": label, "data-part": label, disabled, onclick }, sign);
  };
  const face = tag(
    "button.face",
    { "data-part": "face", "aria-current": isCurrent, onclick: () => select(index), title: clip.name },
    lesson && tag("img", { src: address("poster", { scene: clip.scene }), alt: "", draggable: false }),
    tag("span", {}, tag("small", {}, index + 1), lesson?.title ?? clip.name),
    lesson && clip.name !== clip.scene && tag("small", {}, clip.name),
    hasMistake && tag("small.trouble", {}, "Has a mistake"),
  );
  const tools = tag(
    "div.tools",
    {},
    tool("↑", "Move up", { action: "move_clip", to: index - 1 }, index === 0),
    tool("↓", "Move down", { action: "move_clip", to: index + 1 }, index === state.course.clips.length - 1),
    tool("Copy", "Copy this clip", { action: "copy_clip" }),
    tool("✕", "Remove this clip", { action: "remove_clip" }),
  );
  return tag("li", {
    draggable: true,
    ondragstart: (event) => event.dataTransfer.setData("application/x-clip", index),
    ondragover: (event) => event.dataTransfer.types.includes("application/x-clip") && event.preventDefault(),
    ondrop: (event) => {
      const from = event.dataTransfer.getData("application/x-clip");
      if (from) saveOrAlert({ action: "move_clip", clip: Number(from), to: index });
    },
  }, face, isCurrent && tools);
}

function showGallery() {
  const add = async (lesson) => {
    byId("gallery").close();
    if (!(await saveOrAlert({ action: "add_clip", scene: lesson.name }))) return;
    select(state.course.clips.length - 1);
    byId("clips").lastChild.querySelector(".face").focus();
  };
  for (const gallery of document.querySelectorAll(".gallery")) {
    gallery.replaceChildren(...state.course.gallery.map((lesson) => tag(
      "button",
      { onclick: () => add(lesson), value: lesson.name },
      tag("img", { src: address("poster", { scene: lesson.name }), alt: "", loading: "lazy" }),
      tag("strong", {}, lesson.title),
      tag("span.note", {}, lesson.question),
    )));
  }
}

async function showSettings() {
  const { fields } = await ask("form", { lang: state.lang });
  byId("place").textContent = `Its files are in ${state.course.folder}. A clip's own options win over these.`;
  showFields(byId("course-fields"), fields, null);
}
