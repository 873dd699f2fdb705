// Reverses packing.py. Every run was computed beforehand, so nothing in this page descends.

const SMALLEST_POWER = -99;

async function readContents(text) {
  const zipped = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), planes: bytes.subarray(end + 1) };
}

function unpacked({ planes, count, digits }, first, length) {
  const ranks = Array.from({ length }, (_, index) => {
    let folded = 0;
    for (let at = planes.length - count + first + index; at >= 0; at -= count) folded = 256 * folded + planes[at];
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  });
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 2; index < length; index++) ranks[index] += ranks[index - 2];
  }
  const least = 10 ** (digits - 1);
  return ranks.map((rank) => {
    const place = Math.abs(rank) - 1;
    const power = Math.floor(place / (9 * least)) + SMALLEST_POWER - digits + 1;
    return rank && Math.sign(rank) * Number(`${(place % (9 * least)) + least}e${power}`);
  });
}

// What became of one run: its fate, length, turn, home and arrival.
function findingsOf(contents, rule, start, setting) {
  return Object.fromEntries(Object.entries(contents.findings[rule]).map(([name, all]) => [name, all[start][setting]]));
}

// Each state has its point and cost. Except in a race it has what α multiplies, and on some pages its gap.
function statesOf(contents, rule, start, setting) {
  const { rules, starts, settings, steps, names, count } = contents;
  const size = count / (rules.length * starts.length * settings.length);
  const first = ((rule * starts.length + start) * settings.length + setting) * size;
  const length = contents.findings[rule].length[start][setting];
  const columns = Array.from({ length: size / (steps + 1) }, (_, n) => unpacked(contents, first + n * (steps + 1), length));
  return columns[0].map((_, step) => {
    const row = columns.map((column) => column[step]);
    const [point, [cost], slopes] = [row.splice(0, names.length), row.splice(0, 1), row.splice(0, names.length)];
    return { point, cost, slopes, gap: row[0] };
  });
}

const byId = (id) => document.getElementById(id);
