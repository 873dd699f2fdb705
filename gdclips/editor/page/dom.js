// Making elements, and asking the server. Text only ever enters the page as text.

const byId = (id) => document.getElementById(id);

// tag("p.note", { title: "Hi", onclick }, "Some text", child)
function tag(selector, properties = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "list") element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

// Makes a list's children match `rows`, each of which is [key, data, build]. A row is built again only if its data
// has changed and it is not in use, so nothing that is being typed or dragged is lost, and the focus stays.
function patch(list, rows) {
  const old = new Map([...list.children].map((child) => [child.rowKey, child]));
  const focused = document.activeElement;
  const focusedKey = [...list.children].find((child) => child.contains(focused))?.rowKey;
  const children = rows.map(([key, data, build]) => {
    const signature = JSON.stringify(data);
    const kept = old.get(key);
    if (kept && (kept.signature === signature || kept.isInUse)) return kept;
    return Object.assign(build(), { rowKey: key, signature });
  });
  const { scrollTop } = list;
  for (const child of old.values()) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => list.children[index] === child || list.insertBefore(child, list.children[index]));
  if (list.scrollTop !== scrollTop) list.scrollTop = scrollTop; // It was empty for a moment.
  if (focusedKey === undefined || document.activeElement === focused) return;
  const row = children.find((child) => child.rowKey === focusedKey);
  const same = row?.querySelector(`[data-part="${focused.dataset.part}"]:not(:disabled)`);
  (same ?? row?.querySelector("[data-part]"))?.focus({ preventScroll: true });
  if (same?.type !== "text" || focused.type !== "text") return;
  const reachesTheEnd = focused.selectionEnd === focused.value.length;
  same.setSelectionRange(focused.selectionStart, reachesTheEnd ? same.value.length : focused.selectionEnd);
}

const TOKEN = new URLSearchParams(location.search).get("token");
const address = (path, query = {}) => `${path}?${new URLSearchParams({ ...query, token: TOKEN })}`;

async function ask(path, query, body) {
  const isFile = body instanceof Blob;
  const posted = { method: "POST", body: isFile ? body : JSON.stringify(body) };
  posted.headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const response = await fetch(address(path, query), body ? posted : {}).catch(() => {
    throw Object.assign(new Error("The editor has stopped. Start it again; all that was saved is kept."), { status: 0 });
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = await (isJson ? response.json() : response.blob());
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error ?? response.statusText), { status: response.status });
}

// Calls that come while `work` runs are answered by one more run, so a drag never builds up a queue.
function latestOnly(work) {
  let running = null;
  let isWanted = false;
  return () => {
    isWanted = true;
    running ??= (async () => {
      try {
        while (isWanted) {
          isWanted = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}

async function showBlob(image, blob) {
  const old = image.src;
  image.src = URL.createObjectURL(blob);
  await image.decode().catch(() => {});
  URL.revokeObjectURL(old);
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
