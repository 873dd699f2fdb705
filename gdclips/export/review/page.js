// The clips in the page: captions, scripts that follow their videos, and the contents list.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const LEFT_ALONE = 4000; // For this long after the reader has scrolled a list, it does not follow the video.

const clips = all("article").map((card) => ({
  card,
  video: card.querySelector("video"),
  fps: Number(card.dataset.fps),
  beats: all(".script .line", card).map((line) => ({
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

function markCurrent(elements, current, insist = true) {
  if (!current || current.hasAttribute("aria-current")) return;
  const list = current.parentElement;
  const topOf = (element) => element.offsetTop - list.scrollTop;
  const last = elements.find((each) => each.hasAttribute("aria-current"));
  const isReadingElsewhere = last && (topOf(last) < -last.offsetHeight || topOf(last) > list.clientHeight);
  last?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "true");
  if (!insist && (isReadingElsewhere || performance.now() < list.scrolledAt + LEFT_ALONE)) return;
  // scrollIntoView would drag the whole page along.
  if (topOf(current) < 0 || topOf(current) + current.offsetHeight > list.clientHeight * 0.85) {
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

// A server that cannot send part of a file cannot be sought in, so the whole of it is fetched first.
function seekable(clip) {
  const fetchIfNeeded = async () => {
    clip.card.classList.add("loading");
    const response = await fetch(clip.video.src, { headers: { Range: "bytes=0-0" } });
    if (response.status === 200) clip.video.src = URL.createObjectURL(await response.blob());
  };
  const hasEnded = () => clip.card.classList.remove("loading");
  return (clip.fetched ??= clip.video && location.protocol.startsWith("http") && fetchIfNeeded().then(hasEnded, hasEnded));
}

// The browser's own controls come only now, since their ▶ would not wait for that.
async function ready(clip) {
  await seekable(clip);
  clip.video.controls = true;
  const start = clip.card.querySelector(".start");
  if (document.activeElement === start) clip.video.focus();
  start.hidden = true;
}

const linesOf = (clip) => clip.beats.map((beat) => beat.line);
const litBeat = (clip) => clip.beats.findIndex((beat) => beat.line.hasAttribute("aria-current"));

async function goTo(clip, index) {
  markCurrent(linesOf(clip), clip.beats[index].line);
  if (!clip.video) return;
  await ready(clip);
  clip.video.preload = "metadata";
  clip.video.currentTime = middleOf(clip, clip.beats[index].start);
}

function connectPlayer(clip) {
  const { card, video, beats } = clip;
  const strip = card.querySelector("figcaption");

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
    markCurrent(linesOf(clip), beats[beatAt(clip, video.currentTime)]?.line, video.paused || video.seeking);
  });
  card.querySelector(".start").onclick = () => ready(clip).then(() => play(video));

  const script = card.querySelector(".script");
  for (const name of ["wheel", "touchmove"]) {
    script.addEventListener(name, () => (script.scrolledAt = performance.now()), { passive: true });
  }
  for (const button of all("[data-start]", card)) {
    button.addEventListener("click", async () => {
      video.parentElement.scrollIntoView({ block: "nearest" });
      await goTo(clip, beatAt(clip, middleOf(clip, Number(button.dataset.start))));
      play(video);
    });
  }
  for (const button of linesOf(clip)) {
    button.addEventListener("keydown", (event) => {
      if (event.key !== " " || !video.readyState) return;
      event.preventDefault();
      if (video.paused) play(video);
      else video.pause();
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

const indexInView = () => clips.findIndex(({ card }) => card.getBoundingClientRect().bottom > innerHeight / 6);

function followScroll() {
  const links = all("nav a");
  markCurrent(links, links[indexInView()]);
}

// The reader stays at the same lesson. If it has several clips, they are paired in order.
function changeLanguage(lang) {
  const [before, wasScrolled] = [clips[indexInView()]?.card, document.querySelector("main").getBoundingClientRect().top < 0];
  showLanguage(lang);
  if (!before || !wasScrolled) return;
  const ofTheLesson = (wanted) => all("article").filter(({ dataset }) => dataset.lesson === before.dataset.lesson && dataset.lang === wanted);
  const twins = before.hidden ? ofTheLesson(lang) : [before];
  (twins[ofTheLesson(before.dataset.lang).indexOf(before)] ?? twins[0])?.scrollIntoView();
}

function showLanguage(lang) {
  const chosen = all(".languages button").find((button) => button.value === lang);
  if (!chosen) return;
  document.title = document.querySelector("h1").textContent = chosen.dataset.title;
  document.querySelector(".summary span").textContent = chosen.dataset.count;
  for (const button of all(".languages button")) button.ariaPressed = button.value === lang;
  for (const each of all("[data-lang]")) {
    each.hidden = Boolean(lang && each.dataset.lang) && each.dataset.lang !== lang;
  }
  for (const video of all("[hidden] video")) video.pause();
  followScroll();
}

function backToTheList() {
  (document.querySelector("nav [aria-current]") ?? document.querySelector("nav a"))?.focus();
}

// The place outlives a reload, or a visit to one of the files. A sandboxed frame has no storage, and goes without.
function keepThePlace() {
  history.scrollRestoration = "manual"; // Firefox would restore it before the filter, and so to another clip.
  addEventListener("pagehide", () => {
    const lang = document.querySelector('.languages [aria-pressed="true"]')?.value;
    const beats = Object.fromEntries(clips.map((clip) => [clip.card.id, litBeat(clip)]));
    sessionStorage.setItem(location.pathname, JSON.stringify({ lang, beats, top: scrollY }));
  });
  const place = JSON.parse(sessionStorage.getItem(location.pathname));
  if (!place) return;
  showLanguage(place.lang);
  for (const clip of clips) if (clip.beats[place.beats[clip.card.id]]) goTo(clip, place.beats[clip.card.id]);
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") scrollTo(0, place.top);
}

clips.filter((clip) => clip.video).forEach(connectPlayer);
clips.forEach(connectArrows);
for (const button of all(".languages button")) button.onclick = () => changeLanguage(button.value);
// The filter may be hiding the clip that this link leads to.
document.querySelector(".summary a")?.addEventListener("click", () => showLanguage(""));
document.querySelector("#to-list").onclick = backToTheList;
addEventListener("keydown", (event) => event.key === "Escape" && !event.target.closest("dialog") && backToTheList());
if (origin !== "null" || location.protocol === "file:") keepThePlace();
addEventListener("scroll", followScroll, { passive: true });
followScroll();
