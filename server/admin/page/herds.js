// A herd is those who are joined by heeding one another. The server knows only neighbours.

export const LINKS = 4;
const FEWEST = 3, LONGEST_LINK = 12;

/** Each herd's kind, size and outline, which is a list of rows. */
export function findHerds({ rows, ids, links, kindOf, kinds, toX, toZ }) {
  const parents = new Int32Array(rows).map((_, row) => row);
  function root(row) {
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  }
  for (let link = 0; link < links.length; link++) {
    const row = link / LINKS | 0, other = links[link];
    if (other < 0 || !ids[row] || !ids[other] || kindOf[row] !== kindOf[other]) continue;
    const near = (toX[row] - toX[other]) ** 2 + (toZ[row] - toZ[other]) ** 2 < LONGEST_LINK ** 2;
    if (near) parents[root(row)] = root(other);
  }
  const groups = new Map();
  for (let row = 0; row < rows; row++) {
    const head = root(row);
    if (head !== row) (groups.get(head) ?? groups.set(head, [head]).get(head)).push(row);
  }
  return [...groups.values()]
    .filter((members) => members.length >= FEWEST)
    .map((members) => ({ kind: kinds[kindOf[members[0]]], size: members.length, outline: hull(members, toX, toZ) }));
}

/** Andrew's monotone chain. */
function hull(members, x, z) {
  const turn = (a, b, c) => (x[b] - x[a]) * (z[c] - z[a]) - (z[b] - z[a]) * (x[c] - x[a]);
  function half(sorted) {
    const chain = [];
    for (const row of sorted) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), row) <= 0) chain.pop();
      chain.push(row);
    }
    return chain.slice(0, -1);
  }
  members.sort((a, b) => x[a] - x[b] || z[a] - z[b]);
  return [...half(members), ...half(members.reverse())];
}
