// The picture and its playhead. Every frame is the renderer's own, and is asked for when it is needed.

const SIDES = { thumbnail: 108, moving: 720, resting: 1080 };
const REST = 350; // Milliseconds after which a still picture is drawn in full size.
const player = { frame: 0, isPlaying: false, sound: new Audio(), restTimer: 0 };

const timedBeats = (preview = state.preview) => preview?.beats.filter((beat) => beat.start !== undefined) ?? [];
const beatAt = (frame, preview) => timedBeats(preview).findLast((beat) => beat.start <= frame);
const frameImage = (key, frame, side, more) => ask("frame", { key, frame, side, ...more });

const drawFrame = latestOnly(async () => {
  if (!state.preview) return;
  const { key } = state.preview;
  const { frame, isPlaying } = player;
  clearTimeout(player.restTimer);
  const blob = await frameImage(key, frame, SIDES.moving, isPlaying ? { is_playing: 1 } : {}).catch(lostFrame);
  if (!blob || !state.preview) return;
  await showBlob(byId("picture"), blob);
  Object.assign(byId("picture").dataset, { key, frame });
  if (!isPlaying) player.restTimer = setTimeout(() => whenAtRest(key, frame), REST);
});

function lostFrame(error) {
  pause();
  if (error.status === 409) loadClip();
  else showAlert(error.message);
}

// The rest follows behind: this frame in full size, and then a picture for each beat of the timeline.
async function whenAtRest(key, frame) {
  const isAtRest = () => state.preview?.key === key && player.frame === frame && !player.isPlaying && !unsaved;
  if (!isAtRest()) return;
  const sharp = await frameImage(key, frame, SIDES.resting).catch(() => null);
  if (sharp && isAtRest()) await showBlob(byId("picture"), sharp);
  for (const beat of timedBeats()) {
    if (!isAtRest()) return;
    const image = [...byId("strip").children].find((each) => each.rowKey === beat.id);
    if (!image || image.dataset.key === key) continue;
    const blob = await frameImage(key, beat.end - 1, SIDES.thumbnail).catch(() => null);
    if (!blob) return;
    await showBlob(image, blob);
    image.dataset.key = key;
  }
}

function moveTo(frame) {
  const { frames, fps } = state.preview;
  player.frame = Math.min(Math.max(Math.round(frame), 0), frames - 1);
  const beat = beatAt(player.frame);
  byId("playhead").value = player.frame;
  byId("playhead").setAttribute("aria-valuetext", `${clock(player.frame / fps)}, in ${beat.id}`);
  byId("time").textContent = `${clock(player.frame / fps)} / ${clock(frames / fps)}`;
  markBeat(beat.id);
  return drawFrame();
}

function seek(frame) {
  if (!state.preview) return;
  const wasPlaying = player.isPlaying;
  pause();
  moveTo(frame);
  if (wasPlaying) play();
}

// At rest, a beat is shown by its last frame, which has all that it brings.
function stepByBeats(step) {
  const beats = timedBeats();
  const index = beats.indexOf(beatAt(player.frame));
  if (index < 0) return;
  const beat = beats[Math.min(Math.max(index + step, 0), beats.length - 1)];
  seek(player.isPlaying ? beat.start : beat.end - 1);
}

// After a change, the playhead keeps its place within its beat.
function retime(before, preview) {
  const wasPlaying = player.isPlaying;
  pause();
  byId("playhead").max = preview.frames - 1;
  patch(byId("strip"), timedBeats(preview).map((beat) => [beat.id, null, () => tag("img", { alt: "", src: EMPTY_IMAGE })]));
  timedBeats(preview).forEach((beat, index) => (byId("strip").children[index].style.flexGrow = beat.end - beat.start));
  if (preview.has_sound) player.sound.src = address("sound", { key: preview.key });

  let frame = preview.poster;
  if (before) {
    const old = beatAt(player.frame, before);
    const order = before.beats.map((beat) => beat.id);
    const later = order.slice(order.indexOf(old.id)).map((id) => timedBeats(preview).find((beat) => beat.id === id));
    const beat = later.find(Boolean) ?? timedBeats(preview).at(-1);
    frame = beat.start + ((player.frame - old.start) / Math.max(old.end - old.start - 1, 1)) * (beat.end - beat.start - 1);
  }
  const drawn = moveTo(frame);
  if (wasPlaying) play();
  return drawn;
}

const EMPTY_IMAGE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

// The sound keeps the time, and the picture shows as many frames as can be drawn.
function play(until = Infinity) {
  if (!state.preview || state.fault) return;
  const { fps, frames, has_sound: hasSound } = state.preview;
  if (player.frame >= frames - 1) player.frame = 0;
  const run = (player.isPlaying = Symbol());
  const began = performance.now() / 1000 - player.frame / fps;
  if (hasSound) {
    player.sound.currentTime = player.frame / fps;
    player.sound.play().catch(() => {});
  }
  showPlayButton();
  const tick = () => {
    if (player.isPlaying !== run) return;
    const seconds = hasSound && !player.sound.paused ? player.sound.currentTime : performance.now() / 1000 - began;
    const frame = Math.floor(seconds * fps);
    if (frame >= Math.min(until, frames - 1)) pause();
    if (frame > player.frame) moveTo(frame);
    requestAnimationFrame(tick);
  };
  tick();
}

function pause() {
  player.isPlaying = false;
  player.sound.pause();
  showPlayButton();
}

function togglePlay() {
  if (!player.isPlaying) return play();
  pause();
  drawFrame();
}

function showPlayButton() {
  byId("play").setAttribute("aria-label", player.isPlaying ? "Pause" : "Play");
}
