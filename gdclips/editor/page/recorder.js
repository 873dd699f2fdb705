// The prompter and the microphone. A sentence is saved as a file of its own, and a reading straight through as a take.

const recorder = { mode: "sentence", index: 0, media: null, stream: null, timer: 0, message: "", heard: new Map() };
const playback = new Audio();

const isRecording = () => Boolean(recorder.media);
const allSentences = () => timedBeats().flatMap((beat) => beat.sentences.map((sentence) => ({ ...sentence, beat: beat.id })));

function openRecorder(beat, text) {
  pause();
  const sentences = allSentences();
  const asked = sentences.findIndex((each) => each.beat === beat && each.text === text);
  recorder.index = asked >= 0 ? asked : Math.max(sentences.findIndex((each) => !each.is_recorded), 0);
  recorder.message = "";
  recorder.heard.clear();
  byId("recorder").showModal();
  showRecorder();
}

function showRecorder() {
  if (!byId("recorder").open || !state.preview) return;
  const sentences = allSentences();
  recorder.index = Math.min(Math.max(recorder.index, 0), sentences.length - 1);
  const sentence = sentences[recorder.index];
  byId("record").disabled = !sentence;
  if (!sentence) return;
  const isTake = recorder.mode === "take";
  byId("prompter").lang = state.lang;
  byId("cue-line").textContent = sentence.text;
  byId("coming-line").textContent = sentences.slice(recorder.index + 1, recorder.index + (isTake ? 4 : 2)).map((each) => each.text).join(" ");
  byId("record").textContent = isRecording() ? "Stop" : isTake ? "Record from here" : sentence.is_recorded ? "Record again" : "Record";
  byId("recorder").classList.toggle("on-air", isRecording());
  byId("hear").disabled = isRecording() || !(sentence.is_recorded || recorder.heard.has(sentence.text));
  byId("earlier").disabled = byId("later").disabled = isRecording() && !isTake;
  for (const button of byId("modes").children) {
    button.setAttribute("aria-pressed", button.value === recorder.mode);
    button.disabled = isRecording();
  }
  const isKnown = state.preview.has_sound || !state.preview.is_narrated;
  const done = sentences.filter((each) => each.is_recorded).length;
  const advice = isTake ? "Recording. If you stumble, read the sentence again. The arrow keys move the prompter." : "Recording.";
  const count = isKnown ? `${done} of ${sentences.length} sentences recorded. ${sentence.remark ?? ""}` : "Saved. Listening to it…";
  byId("recorder-state").textContent = isRecording() ? advice : recorder.message || soundFault || count;
  if (isKnown) showSentences(sentences);
  [...byId("sentences").children].forEach((row, index) => row.classList.toggle("current", index === recorder.index));
  byId("sentences").children[recorder.index]?.scrollIntoView({ block: "nearest" });
  showRecordings();
}

function showSentences(sentences) {
  patch(byId("sentences"), sentences.map((sentence, index) => {
    const [kind, title] = !sentence.is_recorded ? ["needed", "Needs recording"] : sentence.remark ? ["doubt", "Listen to this"] : ["recorded", "Recorded"];
    const properties = { tabIndex: -1, title, "data-part": "sentence", onclick: () => goToSentence(index) };
    return [index, [sentence.text, kind], () => tag("li", {}, tag(`button.${kind}`, properties, sentence.text))];
  }));
}

function showRecordings() {
  patch(byId("recordings"), state.preview.recordings.map((name, index) => [name, index, () => {
    const onclick = () => saveOrAlert({ action: "remove_recording", ...here(), index });
    return tag("li", {}, tag("code", {}, name), tag("button.link", { onclick, "data-part": "remove", "aria-label": `Stop using ${name}` }, "Stop using"));
  }]));
}

function goToSentence(index) {
  if (isRecording() && recorder.mode === "sentence") return;
  recorder.index = index;
  recorder.message = "";
  showRecorder();
  clearTimeout(recorder.timer);
  const sentences = allSentences();
  if (!isRecording() || recorder.index >= sentences.length - 1) return;
  const { start, end } = sentences[recorder.index];
  recorder.timer = setTimeout(() => goToSentence(recorder.index + 1), (1000 * (end - start)) / state.preview.fps + 400);
}

async function openMicrophone() {
  // A browser's clean-up for calls would dull a voice that is recorded in a quiet room.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext();
  const analyser = context.createAnalyser();
  context.createMediaStreamSource(stream).connect(analyser);
  const samples = new Float32Array(analyser.fftSize);
  const showLevel = () => {
    analyser.getFloatTimeDomainData(samples);
    byId("level").value = stream.active ? Math.sqrt(Math.max(...samples.map(Math.abs))) : 0;
    if (stream.active) requestAnimationFrame(showLevel);
    else context.close();
  };
  showLevel();
  return stream;
}

async function toggleRecording() {
  if (isRecording()) return recorder.media.state === "recording" && recorder.media.stop();
  playback.pause();
  pause();
  try {
    recorder.stream ??= await openMicrophone();
  } catch (error) {
    recorder.message = `The microphone cannot be used (${error.message}). Allow it in the browser, and try again.`;
    return showRecorder();
  }
  if (isRecording()) return;
  const { beat, text } = allSentences()[recorder.index];
  const about = recorder.mode === "sentence" ? { ...here(), beat, sentence: text } : here();
  const first = recorder.index;
  recorder.media = new MediaRecorder(recorder.stream, { audioBitsPerSecond: 128000 });
  recorder.media.ondataavailable = ({ data }) => {
    recorder.media = null;
    clearTimeout(recorder.timer);
    recorder.index = first;
    keepRecording(about, text, data);
  };
  recorder.media.start();
  recorder.message = "";
  showRecorder();
  if (recorder.mode === "take") goToSentence(first);
}

async function keepRecording(about, text, file) {
  recorder.heard.set(text, file);
  recorder.message = "Saving…";
  showRecorder();
  try {
    const isSaved = await save(about, { path: "recording", file });
    recorder.message = isSaved ? "" : "That was not saved.";
    await loadClip();
    await loadSound();
  } catch (error) {
    recorder.message = error.message;
  }
  showRecorder();
}

function hearIt() {
  const sentence = allSentences()[recorder.index];
  if (player.isPlaying || !playback.paused) {
    playback.pause();
    return pause();
  }
  if (recorder.heard.has(sentence.text)) {
    URL.revokeObjectURL(playback.src);
    playback.src = URL.createObjectURL(recorder.heard.get(sentence.text));
    return playback.play();
  }
  moveTo(sentence.start - 0.15 * state.preview.fps);
  play(sentence.end);
}

// What was being read is kept, even if the prompter is closed on it.
function closeRecorder() {
  if (recorder.media?.state === "recording") recorder.media.stop();
  for (const track of recorder.stream?.getTracks() ?? []) track.stop();
  recorder.stream = null;
  playback.pause();
  pause();
}
