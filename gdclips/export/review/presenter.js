// The presenter and the prompter: two views of one walk through the course, a beat at a time.

// A browser stops late. A beat ends on a still, so stopping early loses no picture; but a voice may speak to the last.
const STOPPING_TIME = { silent: 0.2, voiced: 0.015 };

const byId = (id) => document.getElementById(id);
const dialog = document.querySelector("dialog");
const stage = byId("stage");
const projector = stage.querySelector("video");

let walk = []; // Every beat on the way, each with its clip.
let position = 0;
let loaded = null;
let waitingFor = null; // The latest call of show, until its video can be sought in.

const prompting = () => stage.classList.contains("prompter");

// A joined lecture repeats the clips, so it is walked alone.
function walkThrough(first) {
  const alone = (clip) => "wholeLecture" in clip.card.dataset;
  const belongs = (clip) =>
    !alone(first) && !alone(clip) && clip.card.dataset.lang === first.card.dataset.lang;
  return clips
    .filter((clip) => clip === first || (belongs(clip) && (clip.video || prompting())))
    .flatMap((clip) => clip.beats.map((beat, index) => ({ ...beat, clip, index })));
}

function load(clip) {
  loaded = clip;
  projector.hidden = !clip?.video;
  if (clip?.video) projector.src = clip.video.src;
  else projector.removeAttribute("src");
  projector.load();
  projector.onseeked = () => {
    projector.onseeked = null;
    setTimeout(repaint, 300);
  };
}

// Chromium sometimes goes on showing a new video's first frame, if a seek came hard on its heels.
function repaint() {
  if (loaded && projector.paused && !projector.seeking) projector.currentTime += 0.001;
}

// The state is "ready" on the still before the beat, "playing", or "resting" on its last frame.
async function show(target, state) {
  const flowsOn = target === position + 1 && stage.dataset.state === "resting" && state === "playing";
  const { clip, start, end } = walk[(position = target)];
  stage.dataset.state = state;
  projector.pause();
  describe();
  const call = (waitingFor = {});
  stage.classList.add("loading");
  await seekable(clip);
  if (call !== waitingFor || !dialog.open) return;
  waitingFor = null;
  stage.classList.remove("loading");

  // Seeking into the next beat would clip the first sound of its words.
  if (!flowsOn || clip !== loaded) {
    if (clip !== loaded) load(clip);
    const frame = { ready: Math.max(start - 1, 0), playing: start, resting: end - 1 }[state];
    projector.currentTime = middleOf(clip, frame);
  }
  if (state === "playing" && clip.video && !stage.classList.contains("blank")) play(projector);
  describe();
}

function describe() {
  const { clip, id, text, index } = walk[position];
  const over = position === walk.length - 1 && stage.dataset.state === "resting";
  byId("place").textContent = projector.error
    ? `${clip.card.dataset.stem} is missing, or this browser cannot play it.`
    : `${index + 1} / ${clip.beats.length}${over ? " · end" : ""}`;
  byId("prompt").lang = byId("subtitle").lang = clip.card.dataset.lang;
  byId("clip-name").textContent = clip.card.dataset.stem;
  byId("beat-id").textContent = id;
  byId("words").textContent = text;
  const next = walk.slice(position + 1).find((beat) => beat.text);
  byId("coming").textContent = next?.text ?? "";
  byId("coming").dataset.change = next && next.clip !== clip ? `Next clip: ${next.clip.card.dataset.stem}` : "";
  fitWords(byId("words"));
}

function fitWords(words) {
  for (let size = 9; size > 1; size *= 0.92) {
    words.style.fontSize = `${size}vmin`;
    if (words.scrollHeight <= words.clientHeight) break;
  }
}

function watchProjector() {
  if (!dialog.open || waitingFor) return;
  const { clip, end } = walk[position];
  const early = STOPPING_TIME["voiced" in clip.card.dataset && !projector.muted ? "voiced" : "silent"];
  const arrived = projector.ended || projector.currentTime >= end / clip.fps - early;
  if (stage.dataset.state === "playing" && (arrived || projector.error)) show(position, "resting");
  byId("subtitle").textContent = captionAt(clip, projector.currentTime);
}

function forward() {
  const { state } = stage.dataset;
  if (state === "ready" && !prompting()) show(position, "playing");
  else if (state === "playing" && !prompting()) show(position, "resting");
  else if (position + 1 < walk.length) show(position + 1, "playing");
}

function back() {
  if (position > 0) show(position - 1, "resting");
  else show(0, "ready");
}

function again() {
  show(position, "playing");
}

function blank() {
  stage.classList.add("blank");
  projector.pause();
}

const COMMANDS = [
  [[" ", "enter", "arrowright", "arrowdown", "pagedown"], forward],
  [["backspace", "arrowleft", "arrowup", "pageup"], back],
  [["r"], again],
  [["c"], () => stage.classList.toggle("captioned")],
  [["b", "."], blank],
  [["f5", "tab"], () => {}], // A clicker's "start the show" button would reload the page, and Tab would leave it.
];

function obey(command) {
  stage.classList.add("begun");
  if (!stage.classList.contains("blank")) return command?.();
  stage.classList.remove("blank");
  if (stage.dataset.state === "playing" && !waitingFor) play(projector);
}

// The page is left at the beat that would come next, with the button that resumes there in focus.
function leave(view) {
  const isDone = stage.dataset.state === "resting" && !prompting();
  const { clip, index } = (isDone && walk[position + 1]) || walk[position];
  load(null);
  goTo(clip, index);
  const showThePlace = () => {
    clip.card.querySelector(`[data-view="${view}"]`).focus({ preventScroll: true });
    clip.card.scrollIntoView();
  };
  if (document.fullscreenElement) document.exitFullscreen().finally(showThePlace);
  else showThePlace();
}

function enter(clip, view) {
  pauseAllBut(projector);
  stage.className = view;
  projector.muted = prompting(); // The microphone must not hear an earlier take.
  walk = walkThrough(clip);
  dialog.showModal();
  stage.requestFullscreen?.().catch(() => {}); // If that is refused, the view still fills the window.
  const lit = clip.video?.ended ? 0 : Math.max(litBeat(clip), 0);
  show(walk.findIndex((beat) => beat.clip === clip) + lit, prompting() ? "playing" : "ready");

  const watcher = setInterval(watchProjector, 8);
  dialog.onclose = () => {
    clearInterval(watcher);
    leave(view);
  };
}

for (const clip of clips) {
  for (const button of all("[data-view]", clip.card)) button.onclick = () => enter(clip, button.dataset.view);
}
addEventListener("keydown", (event) => {
  if (!dialog.open || event.key === "Escape" || event.ctrlKey || event.metaKey || event.altKey) return;
  const [, command] = COMMANDS.find(([keys]) => keys.includes(event.key.toLowerCase())) ?? [];
  if (command) event.preventDefault();
  if (!event.repeat) obey(command);
});
stage.addEventListener("click", (event) => {
  const isPartOfTheOpeningClick = event.detail > 1 && !stage.classList.contains("begun");
  const command = { back, again, leave: () => dialog.close() }[event.target.closest("button")?.value] ?? forward;
  stage.focus();
  if (!isPartOfTheOpeningClick) obey(command);
});
stage.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
projector.addEventListener("timeupdate", watchProjector); // Timers slow down in a covered window.
projector.addEventListener("error", describe);
addEventListener("resize", () => fitWords(byId("words")));
