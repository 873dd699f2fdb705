// Exports run in the server, and go on if this dialog is closed.

const EXPORT_STATES = { running: "Exporting…", stopping: "Stopping…", cancelled: "Cancelled.", done: "Done." };

function openExport() {
  byId("quality").value = state.preview?.quality ?? "1080p";
  showScope();
  byId("export").showModal();
  followExport();
}

function showScope() {
  for (const field of document.querySelectorAll(".of-a-clip")) field.hidden = byId("scope").value !== "clip";
}

async function startExport() {
  const scope = byId("scope").value;
  const ofClip = { ...here(), format: byId("format").value, quality: byId("quality").value };
  await saves;
  try {
    showExport(await ask("export", {}, scope === "clip" ? ofClip : { join: scope === "join" }));
    byId("cancel").focus();
    followExport();
  } catch (error) {
    showExport({ state: "failed", error: error.message });
  }
}

const followExport = latestOnly(async () => {
  while (showExport(await ask("export"))) await sleep(400);
});

function showExport({ state: phase, shares = {}, notices = [], error, files = [] }) {
  const isBusy = phase === "running" || phase === "stopping";
  const hadFocus = document.activeElement === byId("cancel");
  byId("cancel").hidden = !isBusy;
  byId("start-export").hidden = isBusy;
  if (hadFocus && !isBusy) byId("start-export").focus();
  byId("open-export").textContent = isBusy ? "Exporting…" : "Export";
  byId("export-state").textContent = error || (EXPORT_STATES[phase] ?? "");
  byId("export-state").classList.toggle("trouble", Boolean(error));
  const bars = isBusy ? Object.entries(shares) : [];
  patch(byId("progress"), bars.map(([name]) => [name, null, () => tag("label", {}, name, tag("progress"))]));
  bars.forEach(([, share], index) => share && (byId("progress").children[index].lastChild.value = share));
  const link = (file, index) => (file.is_a_folder ? `${file.name}/` : tag("a", { href: address("download", { index }) }, file.name));
  patch(byId("exported"), [
    ...files.map((file, index) => [file.name, index, () => tag("li", {}, link(file, index))]),
    ...[...new Set(notices)].map((notice) => [notice, null, () => tag("li.note", {}, notice)]),
  ]);
  return isBusy;
}
