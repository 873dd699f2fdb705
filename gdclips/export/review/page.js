// The clips in the page: captions, scripts that follow their videos, and the contents list.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const clips = all("article").map((card) => ({
  card,
  video: card.querySelector("video"),
  fps: Number(card.dataset.fps),
  beats: all(".script button", card).map((line) => ({
    line,
    id: line.title,
    text: line.lastChild.textContent,
    start: Number(line.dataset.start),
    end: Number(line.dataset.end),
  })),
}));

// A frame's edge may round to its neighbour; its middle cannot.
const middleOf = (clip, frame) => (frame + 0.5) / clip.fps;
const beatAt = (clip, time) => clip.beats.findLastIndex((beat) => beat.start <= time * clip.fps + 0.01);

function markCurrent(elements, current) {
  if (!current || current.hasAttribute("aria-current")) return;
  for (const each of elements) each.removeAttribute("aria-current");
  current.setAttribute("aria-current", "true");
  // scrollIntoView would drag the whole page along.
  const list = current.parentElement;
  const top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight > list.clientHeight * 0.85) {
    list.scrollTop = current.offsetTop - list.clientHeight / 4;
  }
}

function cuesOf(clip) {
  return (clip.cues ??= JSON.parse(clip.video?.dataset.cues ?? "[]").map((cue) => new VTTCue(...cue)));
}

function captionAt(clip, time) {
  const cue = cuesOf(clip).find((each) => each.startTime <= time && time < each.endTime);
  return cue?.getCueAsHTML().textContent ?? "";
}

function pauseAllBut(video) {
  for (const other of all("video")) if (other !== video) other.pause();
}

// A pause may interrupt a start, and a broken file is reported by its error event.
const play = (video) => video.play().catch(() => {});

function connectPlayer(clip) {
  const { card, video, beats } = clip;
  const strip = card.querySelector("figcaption");
  const lines = beats.map((beat) => beat.line);

  // The strip is out of sight in full screen, so the browser draws the captions there.
  const track = video.addTextTrack("captions", "Captions", card.dataset.lang);
  for (const cue of cuesOf(clip)) track.addCue(cue);
  video.addEventListener("fullscreenchange", () => {
    track.mode = document.fullscreenElement ? "showing" : "hidden";
  });

  video.addEventListener("play", () => pauseAllBut(video));
  video.addEventListener("error", () => {
    strip.textContent = "This video is missing, or this browser cannot play it.";
  });
  video.addEventListener("timeupdate", () => {
    if (video.error) return;
    card.classList.add("started");
    strip.textContent = captionAt(clip, video.currentTime);
    markCurrent(lines, lines[beatAt(clip, video.currentTime)]);
  });
  for (const beat of beats) {
    beat.line.addEventListener("click", () => {
      video.currentTime = middleOf(clip, beat.start);
      play(video);
    });
  }
}

function connectArrows({ beats }) {
  beats.forEach(({ line }, index) => {
    line.addEventListener("keydown", (event) => {
      const target = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: beats.length - 1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      beats[target]?.line.focus();
    });
    line.addEventListener("focus", () => {
      for (const beat of beats) beat.line.tabIndex = beat.line === line ? 0 : -1;
    });
  });
}

function followScroll() {
  const links = all("nav a");
  const inView = clips.findIndex(({ card }) => card.getBoundingClientRect().bottom > innerHeight / 6);
  markCurrent(links, links[inView]);
}

function showLanguage(lang) {
  for (const button of all(".languages button")) button.ariaPressed = button.value === lang;
  for (const each of all("[data-lang]")) {
    each.hidden = Boolean(lang && each.dataset.lang) && each.dataset.lang !== lang;
  }
  for (const video of all("[hidden] video")) video.pause();
  followScroll();
}

clips.filter((clip) => clip.video).forEach(connectPlayer);
clips.forEach(connectArrows);
for (const button of all(".languages button")) button.onclick = () => showLanguage(button.value);
// The filter may be hiding the clip that this link leads to.
document.querySelector(".summary a")?.addEventListener("click", () => showLanguage(""));
addEventListener("scroll", followScroll, { passive: true });
followScroll();
