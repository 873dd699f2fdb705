// Joins the controls to what they do, and opens the course.

const CLICKS = {
  undo: () => saveOrAlert({ action: "undo" }),
  redo: () => saveOrAlert({ action: "redo" }),
  play: togglePlay,
  previous: () => stepByBeats(-1),
  next: () => stepByBeats(1),
  "open-gallery": () => byId("gallery").showModal(),
  "open-settings": () => showSettings().then(() => byId("settings").showModal()),
  "open-recorder": () => openRecorder(),
  "open-export": openExport,
  record: toggleRecording,
  hear: hearIt,
  earlier: () => goToSentence(recorder.index - 1),
  later: () => goToSentence(recorder.index + 1),
  "start-export": startExport,
  cancel: () => ask("cancel", {}, {}).then(showExport),
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", () => action());
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
for (const button of byId("modes").children) {
  button.onclick = () => {
    recorder.mode = button.value;
    showRecorder();
  };
}
byId("recorder").onclose = closeRecorder;
// Space goes on meaning Record, whatever was last clicked in the prompter.
byId("recorder").addEventListener("click", (event) => event.detail && byId("record").focus());
byId("scope").onchange = showScope;
byId("playhead").oninput = ({ target }) => seek(Number(target.value));

function shortcutFor(event) {
  const { key, target } = event;
  if (byId("recorder").open) return { ArrowLeft: CLICKS.earlier, ArrowRight: CLICKS.later }[key];
  const isTyping = target.isContentEditable || target.matches("input[type=text]");
  // While something is being typed, Ctrl+Z is the browser's own.
  if ((event.ctrlKey || event.metaKey) && !(isTyping && target.closest(".in-use"))) {
    return { z: event.shiftKey ? CLICKS.redo : CLICKS.undo, y: CLICKS.redo }[key.toLowerCase()];
  }
  if (isTyping || !state.preview || event.altKey || document.querySelector("dialog[open]")) return;
  const isFree = target === byId("playhead") || !target.matches("input, select, button, summary, a");
  const by = (seconds) => () => seek(player.frame + (event.shiftKey ? seconds : seconds * state.preview.fps));
  const keys = isFree ? { " ": togglePlay, ArrowLeft: by(-1), ArrowRight: by(1) } : {};
  return { ...keys, PageUp: CLICKS.previous, PageDown: CLICKS.next }[key];
}

addEventListener("keydown", (event) => {
  const action = shortcutFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) dropFile(event.dataTransfer.files[0], event.target);
});
// A table or a theme may have been saved in another program meanwhile.
addEventListener("focus", () => state.course && !isRecording() && !player.isPlaying && loadClip());
addEventListener("beforeunload", (event) => {
  if (unsaved || isRecording() || document.querySelector(".in-use")) event.preventDefault();
});

adopt(await ask("course"));
showGallery();
watchTheFiles();
