// The script, edited in place. A number, a cue or a pause is one piece that the caret steps over.

const MARK = /(\{@[^{}]*\}|\{\w+(?:\|[^{}]*)?\})/;
const PAUSES = [0.5, 1, 2, 3, 5];

function showScript() {
  const { beats, fps, is_narrated: isNarrated } = state.preview;
  patch(byId("beats"), beats.map((beat) => {
    const { start, end, sentences, ...words } = beat;
    return [beat.id, [words, start === undefined], () => beatRow(beat)];
  }));
  beats.forEach((beat, index) => {
    const row = byId("beats").children[index];
    row.querySelector("time").textContent = beat.start === undefined ? "" : clock(beat.start / fps);
    const marks = row.querySelector(".recording");
    // Until the sound is ready, nothing new is known of what is recorded.
    if (state.preview.has_sound || !isNarrated) patch(marks, recordingMarks(beat));
  });
  markBeat(beatAt(player.frame)?.id);
}

function recordingMarks(beat) {
  const mark = (sentence, text) => [`${sentence.text} ${text}`, sentence.is_recorded, () => tag("li", {}, tag(
    sentence.is_recorded ? "button.doubt" : "button.needed",
    { "data-part": "mark", onclick: () => openRecorder(beat.id, sentence.text) },
    text,
  ))];
  const needed = beat.sentences.filter((sentence) => sentence.is_recorded === false);
  const isWholeBeat = needed.length > 1 && needed.length === beat.sentences.length;
  // A change is known only of the beat. Of several sentences, some may never have been recorded.
  const hasChanged = needed[0]?.has_changed && (isWholeBeat || needed.length === 1);
  const need = hasChanged ? "Changed since you recorded it" : "Needs recording";
  if (isWholeBeat) return [mark(needed[0], need)];
  return beat.sentences.flatMap((sentence) => {
    if (sentence.is_recorded === false) return [mark(sentence, `${need}: ${sentence.text}`)];
    return sentence.remark ? [mark(sentence, `Listen to this: ${sentence.text}`)] : [];
  });
}

function markBeat(id) {
  for (const row of byId("beats").children) {
    const isCurrent = row.rowKey === id;
    const isNew = isCurrent && !row.classList.contains("current");
    row.classList.toggle("current", isCurrent);
    if (isNew && !byId("beats").contains(document.activeElement)) row.scrollIntoView({ block: "nearest" });
  }
}

function chip(mark, values) {
  const pause = mark.match(/^\{@ *pause +(.*)\}$/i);
  const properties = { contentEditable: false, "data-mark": mark };
  if (pause) return tag("span.pause", properties, `pause ${pause[1]}`);
  if (mark.startsWith("{@")) return tag("span.cue", { ...properties, title: `The picture moves on the next word: ${mark}` });
  return tag("span.live", { ...properties, title: `From the run: ${mark}` }, values[mark] ?? mark);
}

function templateOf(element) {
  const textOf = (node) => node.dataset?.mark ?? (node.nodeName === "BR" ? " " : node.data ?? [...node.childNodes].map(textOf).join(""));
  return textOf(element).replace(/\s+/g, " ").trim();
}

function beatRow(beat) {
  const isAdded = beat.id.endsWith("+");
  const row = tag(beat.is_skipped ? "li.skipped" : "li");
  const mistake = tag("p.mistake", { "aria-live": "polite" });
  const change = async (action, more) => {
    try {
      mistake.textContent = "";
      return await save({ action, ...here(), beat: beat.id, ...more });
    } catch (error) {
      mistake.textContent = error.message;
      setInUse(row, true);
    }
  };
  const words = wordsBox(beat, row, (template) => change("reword", { case: beat.case, words: template }));
  const action = (label, onclick) => tag("button.link", { "data-part": label, "aria-label": `${label}: ${beat.id}`, onclick }, label);
  const menu = (label, choices) => {
    const options = choices.map(([value, text]) => tag("option", { value }, text));
    const onchange = () => {
      words.insert(chip(select.value, beat.values));
      select.value = "";
    };
    const select = tag("select", { "data-part": label, "aria-label": `${label}: ${beat.id}`, onchange }, tag("option", { value: "", hidden: true }, label), options);
    return select;
  };
  const numbers = Object.entries(beat.values).filter(([, value]) => value.length < 30);
  const tools = [
    menu("Number", numbers.map(([mark, value]) => [mark, `${mark.slice(1, -1).split("|")[0].replaceAll("_", " ")}: ${value}`])),
    menu("Pause", PAUSES.map((seconds) => [`{@pause ${seconds}}`, `${seconds} s`])),
    action("Add a beat", () => addBeat(beat.id, row, change)),
    isAdded ? action("Remove", () => change("remove_beat")) : action("Skip", () => change("skip_beat", { is_skipped: true })),
    beat.is_edited && !isAdded && action("Restore", () => change("reword", { case: beat.case, words: null })),
  ];
  const go = () => {
    const timed = timedBeats().find((each) => each.id === beat.id);
    if (timed) seek(timed.start);
  };
  row.append(
    beat.chapter ? tag("h3", {}, beat.chapter) : "",
    tag(
      "div.beat",
      {},
      tag("div.heading", {},
        tag("button.link", { "data-part": "go", onclick: go, title: "Go to its start" }, tag("time"), tag("code", {}, beat.id)),
        beat.is_edited && tag("small", {}, isAdded ? "added" : "edited"),
        beat.is_skipped && action("Bring back", () => change("skip_beat", { is_skipped: false }))),
      words,
      mistake,
      beat.other_words && tag("p.help", {}, "Your own words here are kept for a run that goes otherwise.",
        action("Say them anyway", () => change("reword", { case: beat.case, words: beat.other_words }))),
      tag("ul.recording"),
      !beat.is_skipped && tag("div.tools", {}, tools),
    ),
  );
  return row;
}

// The box is there at once, so no key is lost while the server answers. Left empty, it adds nothing.
function addBeat(id, row, change) {
  const draft = wordsBox({ id: `${id}+`, template: "", values: {} }, row, async (words) => {
    const isSaved = await change("add_beat", { words });
    if (isSaved) draft.remove();
    return isSaved;
  });
  draft.addEventListener("blur", () => templateOf(draft) || setTimeout(() => draft.remove()));
  row.querySelector(".beat").append(draft);
  draft.focus();
}

function wordsBox(beat, row, commit) {
  const pieces = () => beat.template.split(MARK).map((piece, index) => (index % 2 ? chip(piece, beat.values) : piece));
  const box = tag("div.words", { contentEditable: !beat.is_skipped, role: "textbox", lang: state.lang, "aria-label": `Words of ${beat.id}`, "data-part": "words" }, pieces());
  let sent = templateOf(box);
  let caret = null;
  const send = () => {
    const template = templateOf(box);
    setInUse(row, false);
    if (template === sent) return;
    const before = sent;
    sent = template;
    commit(template).then((isSaved) => isSaved || (sent = before));
  };
  box.insert = (piece) => {
    if (caret && box.contains(caret.startContainer)) {
      caret.insertNode(piece);
      caret.setStartAfter(piece);
    } else box.append(" ", piece);
    send();
  };
  const noteCaret = () => {
    caret = getSelection().rangeCount ? getSelection().getRangeAt(0).cloneRange() : null;
    caret?.collapse();
  };
  box.onkeyup = box.onpointerup = noteCaret;
  box.oninput = () => {
    setInUse(row, true);
    noteCaret(); // Dictated words come without a key.
  };
  box.onfocus = () => {
    const timed = timedBeats().find((each) => each.id === beat.id);
    if (timed && !player.isPlaying && beatAt(player.frame) !== timed) seek(timed.end - 1);
  };
  box.onblur = () => box.isConnected && send();
  box.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      box.replaceChildren(...pieces());
      row.querySelector(".mistake").textContent = "";
    }
    if (event.key === "Enter" || event.key === "Escape") {
      event.preventDefault();
      send();
    }
  };
  // A number that is cut and pasted stays live, and anything from elsewhere comes as plain text.
  box.oncopy = box.oncut = (event) => {
    event.clipboardData.setData("text/plain", templateOf(getSelection().getRangeAt(0).cloneContents()));
    event.preventDefault();
    if (event.type === "cut") document.execCommand("delete");
  };
  box.onpaste = (event) => {
    event.preventDefault();
    document.execCommand("insertText", false, event.clipboardData.getData("text/plain").replace(/\s+/g, " "));
  };
  box.ondrop = (event) => event.preventDefault();
  return box;
}
