// Reverses packing.py. Every run was computed beforehand, so nothing in this page descends.

const SMALLEST_POWER = -99;

async function readContents(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function unpacked(differences, digits) {
  const ranks = [...differences];
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 2; index < ranks.length; index++) ranks[index] += ranks[index - 2];
  }
  const least = 10 ** (digits - 1);
  return ranks.map((rank) => {
    const place = Math.abs(rank) - 1;
    const power = Math.floor(place / (9 * least)) + SMALLEST_POWER - digits + 1;
    return rank && Math.sign(rank) * Number(`${(place % (9 * least)) + least}e${power}`);
  });
}

// Each state has its point and cost and, except in a race, the slopes that α multiplies.
function statesOf(run, { digits, names }) {
  const columns = run.columns.map((column) => unpacked(column, digits));
  return columns[0].map((_, step) => {
    const row = columns.map((column) => column[step]);
    return { point: row.slice(0, names.length), cost: row[names.length], slopes: row.slice(names.length + 1) };
  });
}
