// Careful merging in the plainest way, with no thought of speed. It shares no code with the source, apart from
// the comparison of two names.
import { namesAgree } from '../../src/identity/names/compare.js';
import { namesIn } from '../../src/identity/names/name.js';
import { BLANK_SPACE } from '../../src/identity/spaces.js';

const range = (length) => Array.from({ length }, (_, at) => at);
const distinct = (values) => [...new Set(values)];
const pairsOf = (values) => values.flatMap((x, at) => values.slice(at + 1).map((y) => [x, y]));
const common = (xs, ys) => distinct(xs).filter((x) => ys.includes(x));

/** All that the pairs connect to `start`. */
export function reach(start, pairs) {
  const found = new Set([start]);
  for (const at of found) for (const [a, b] of pairs) if (a === at || b === at) found.add(a).add(b);
  return [...found].sort((x, y) => x - y);
}

/** By Menger's theorem, a link lies on a path from `from` to `to` unless one vertex cuts it off from both. */
function isOnPath(pair, pairs, from, to) {
  const others = pairs.filter((other) => other !== pair);
  return (
    pair[0] !== pair[1] &&
    from !== to &&
    reach(from, pairs).includes(to) &&
    distinct(pairs.flat()).every((cut) => {
      const left = others.filter((other) => !other.includes(cut));
      return pair.some((end) => end !== cut && common(reach(end, left), [from, to]).length > 0);
    })
  );
}

function groupsOf(size, pairs) {
  const neighbours = (member, among) => among.filter((pair) => pair.includes(member)).map(([a, b]) => a + b - member);
  const inTriangles = (among) =>
    among.filter(([a, b]) => common(neighbours(a, among), neighbours(b, among)).length > 0);
  const counted = inTriangles(pairs);
  const overlap = (pair) => {
    if (!counted.includes(pair)) return 0;
    const [xs, ys] = pair.map((end) => [end, ...neighbours(end, counted)]);
    return common(xs, ys).length / distinct([...xs, ...ys]).length;
  };
  const partsOf = (among) =>
    range(size)
      .map((member) => reach(member, among))
      .filter((part, member) => part.length >= 3 && part[0] === member);
  const close = partsOf(pairs.filter((pair) => overlap(pair) >= 2 / 3));
  const found = [...close, ...partsOf(inTriangles(pairs.filter((pair) => common(pair, close.flat()).length === 0)))];
  const inside = (group) => pairs.filter((pair) => common(pair, group).length === 2).length;
  const wellLinked = pairsOf(found).filter(([xs, ys]) => {
    const border = pairs.filter((pair) => common(pair, xs).length === 1 && common(pair, ys).length === 1);
    const ends = Math.min(common(xs, border.flat()).length, common(ys, border.flat()).length);
    return border.length * 2 >= Math.min(inside(xs), inside(ys)) && ends * 2 > Math.min(xs.length, ys.length);
  });
  const spokes = [...found, ...wellLinked.map((both) => both.flat())].flatMap((group) =>
    group.map((at) => [group[0], at]),
  );
  return { overlap, groups: partsOf(spokes) };
}

function mainNames({ labels }) {
  const main = labels.filter(({ isMain }) => isMain);
  return (main.length > 0 ? main : labels).map(({ name }) => name);
}

function chiefLabels({ labels }) {
  const preferred = labels.some(({ isAlternative }) => !isAlternative)
    ? labels.filter((one) => !one.isAlternative)
    : labels;
  return preferred.some(({ isMain }) => isMain) ? preferred.filter(({ isMain }) => isMain) : preferred;
}

const issued = (space) => space !== 0 && space !== BLANK_SPACE;

/** Sets of members that must stay apart, each with a function that gives a member's side. */
function rivalsOf({ members, claims }, confirmed, careful) {
  const all = range(members.length);
  const guards = distinct(members.flatMap(({ guards }) => guards));
  const sets = guards.map((guard) => ({
    guard,
    list: all.filter((at) => members[at].guards.includes(guard)),
    sideOf: (at) => at,
  }));
  const space = (at) => members[at].space;
  const says = (subject, object, source) =>
    claims.some(
      (claim) => claim.subject === subject && claim.object === object && (source ?? claim.source) === claim.source,
    );
  const personhood = (at) => members[at].personhood;
  const alikeTo = (at) =>
    all.filter((other) => personhood(other) === personhood(at) && (says(at, other) || says(other, at)));
  const isConfirmedAsBoth = (at) => reach(at, confirmed).some((other) => personhood(other) + personhood(at) === 3);
  const isMistyped = (at) =>
    !members[at].hasRuledFamily &&
    alikeTo(at).length === 0 &&
    distinct(all.filter((other) => personhood(other) + personhood(at) === 3 && says(other, at)).map(space)).length > 2;
  const typed = all.filter(
    (at) => personhood(at) > 0 && !isMistyped(at) && ![at, ...alikeTo(at)].some(isConfirmedAsBoth),
  );
  if (careful) sets.push({ byType: true, list: typed, sideOf: personhood });
  const isExcused = (record, source, at) =>
    says(record, at, source) &&
    !(
      says(at, record) &&
      all.some(
        (other) => other !== at && space(other) === space(at) && says(record, other, source) && says(other, record),
      )
    );
  const duplicates = pairsOf(all).filter(
    ([x, y]) =>
      space(x) !== 0 &&
      space(x) === space(y) &&
      (says(x, y) ||
        says(y, x) ||
        reach(x, confirmed).includes(y) ||
        claims.some(
          ({ subject, source }) => space(subject) !== space(x) && [x, y].every((at) => isExcused(subject, source, at)),
        )),
  );
  const mayBeOneName = (x, y) => namesAgree(namesIn([x.text]), namesIn([y.text])) !== false;
  const agree = (x, y) =>
    chiefLabels(x).some(
      (chief) =>
        y.labels.some(({ name, isMain }) => name === chief.name && (isMain || !chief.isMain)) ||
        (x.space === BLANK_SPACE && chiefLabels(y).some((other) => mayBeOneName(chief, other))),
    );
  for (const shared of careful ? distinct(all.map(space)).filter(Boolean) : []) {
    const own = all.filter((at) => space(at) === shared);
    const claimsOutside = (at) => all.some((other) => space(other) !== shared && says(at, other));
    const records = own.filter((at) => members[at].labels.length > 0 && (members[at].registered || claimsOutside(at)));
    const namesakes = pairsOf(records).filter(
      ([x, y]) => agree(members[x], members[y]) || agree(members[y], members[x]),
    );
    const sourcesOf = (at) => members[at].labels.map(({ source }) => source);
    const bySource = distinct(records.flatMap(sourcesOf)).map((source) =>
      records.filter((at) => sourcesOf(at).includes(source)),
    );
    for (const list of shared === BLANK_SPACE ? bySource : [records])
      sets.push({ list, sideOf: (at) => reach(at, [...duplicates, ...namesakes])[0] });
    sets.push({ list: own.filter((at) => members[at].rarelyDuplicated), sideOf: (at) => reach(at, duplicates)[0] });
  }
  return sets.filter(({ list, sideOf }) => distinct(list.map(sideOf)).length > 1);
}

function ranksOf({ members, claims }, pairs, { overlap, groups }, rivals) {
  const vertex = (member) => groups.find((group) => group.includes(member))?.[0] ?? member;
  const contracted = pairs.map((pair) => pair.map(vertex));
  const labelledBy = (source) =>
    members.filter(({ space, labels }) => issued(space) && labels.some((label) => label.source === source));
  const ownWord = ({ subject, source }) => {
    if (!labelledBy(source).includes(members[subject])) return 0;
    const isRival = rivals.some(
      ({ list }) => list.includes(subject) && list.every((at) => members[at].space === members[subject].space),
    );
    return 1 + 2 * Number(isRival) + Number(distinct(labelledBy(source).map(({ space }) => space)).length === 1);
  };
  const wordsIn = (name) => name.split('\t')[0].split(' ');
  const within = (x, y) => wordsIn(x).every((word) => wordsIn(y).includes(word));
  const examples = rivals
    .filter(({ guard, list }) => guard && groups.length > 1 && list.some((at) => !members[at].rarelyDuplicated))
    .flatMap(({ list }) => pairsOf(list));
  const typed = rivals.find(({ byType }) => byType)?.list ?? [];
  const isOutnumbered = (at) =>
    typed.includes(at) &&
    typed.filter((other) => members[other].personhood === members[at].personhood).length * 2 < typed.length;
  const strengths = pairs.map((pair, at) => {
    const [a, b] = pair.map((end) => members[end]);
    const own = claims.filter(({ subject, object }) => pair.includes(subject) && pair.includes(object));
    const most = (weigh) => Math.max(...own.map(weigh));
    const isBetween = pairsOf(groups).some(([xs, ys]) => isOnPath(contracted[at], contracted, xs[0], ys[0]));
    return [
      most(({ curated }) => Number(curated)),
      most(({ priority }) => -priority),
      most(ownWord),
      most(({ confidence }) => confidence),
      distinct(own.map(({ source }) => source)).length,
      a.rarelyDuplicated && a.space === b.space,
      !isBetween && examples.some(([from, to]) => isOnPath(pair, pairs, from, to)),
      Math.max(
        0,
        ...mainNames(a).flatMap((x) => mainNames(b).map((y) => (x === y ? 2 : Number(within(x, y) || within(y, x))))),
      ),
      overlap(pair),
      !isBetween,
      reach(pair[0], pairs.toSpliced(at, 1)).includes(pair[1]),
      !isBetween && common(pair, groups.flat()).length > 0,
      distinct(own.map(({ subject }) => subject)).length,
      !pair.some(isOutnumbered),
    ].map(Number);
  });
  const order = strengths.toSorted((x, y) => y.map((value, at) => value - x[at]).find(Boolean) ?? 0);
  return distinct(order.map(String)).map((strength) => pairs.filter((_, at) => String(strengths[at]) === strength));
}

/**
 * Takes the ranks in turn, and gives the pairs that merge. `clashes` takes clusters, as lists of members, and gives
 * lists of those that must not become one. `onTie` hears of each link that is held in a tie.
 */
function merge(start, ranks, clashes, onTie = () => {}) {
  const merged = [...start];
  for (const rank of ranks) {
    const clusterOf = (member) => reach(member, merged);
    const open = rank.filter(
      ([a, b]) => !clusterOf(a).includes(b) && clashes([clusterOf(a), clusterOf(b)]).length === 0,
    );
    const edges = open.map((pair) => pair.map((end) => clusterOf(end)[0]));
    const found = edges.map((edge) =>
      clashes(reach(edge[0], edges).map(clusterOf)).map((clash) => ({
        ...clash,
        roots: clash.clusters.map(([root]) => root),
      })),
    );
    const isTied = edges.map((edge, at) =>
      found[at].some(({ roots }) => pairsOf(roots).some(([from, to]) => isOnPath(edge, edges, from, to))),
    );
    edges.forEach((edge, at) => isTied[at] && onTie(edge.map(clusterOf), found[at]));
    merged.push(...open.filter((_, at) => !isTied[at]));
  }
  return merged;
}

/** By member of a component, as `settle` takes it: the least member of its cluster. */
export function modelClusters(component, careful) {
  const { members, claims } = component;
  const endsOf = ({ subject, object }) => [Math.min(subject, object), Math.max(subject, object)];
  const pairs = [...new Map(claims.map((claim) => [String(endsOf(claim)), endsOf(claim)])).values()];
  const curated = claims.filter((claim) => claim.curated).map(endsOf);
  const found = groupsOf(members.length, pairs);
  const spokes = (groups) => groups.flatMap((group) => group.map((member) => [group[0], member]));
  const bridged = pairsOf(found.groups).filter(([xs, ys]) => xs.some((x) => common(reach(x, curated), ys).length > 0));
  const rivals = rivalsOf(component, [...curated, ...spokes(bridged.flat())], careful);
  const ranks = ranksOf(component, pairs, found, rivals);

  const spacesOf = (cluster) =>
    distinct(common(cluster, found.groups.flat()).map((at) => members[at].space)).filter(issued);
  const communityClashes = (clusters) => {
    const shared = (one) => common(spacesOf(one), clusters.filter((other) => other !== one).flatMap(spacesOf)).length;
    const rival = clusters.filter((one) => shared(one) >= 3);
    const meet = pairsOf(rival).some(([x, y]) => common(spacesOf(x), spacesOf(y)).length > 0);
    return careful && meet && rival.some((one) => shared(one) * 2 >= spacesOf(one).length) ? [{ clusters: rival }] : [];
  };
  const communities = merge([...curated, ...spokes(found.groups)], ranks, communityClashes);

  /** A cluster whose tied link leads to a side may later join that side, or another such, and no other. */
  const offers = [];
  const sidesOf = (cluster, set) => distinct(common(cluster, set.list).map(set.sideOf));
  const admits = (cluster, set, side) => {
    const options = offers
      .filter((offer) => offer.set === set && cluster.includes(offer.to))
      .map((offer) => offer.side);
    const allowed = sidesOf(cluster, set).length > 0 ? sidesOf(cluster, set) : options;
    return allowed.length === 0 || allowed.includes(side);
  };
  const rivalClashes = (clusters) =>
    rivals.flatMap((set) => {
      const sides = sidesOf(clusters.flat(), set);
      const refusing = clusters.filter((cluster) => sides.some((side) => !admits(cluster, set, side)));
      const holding = clusters.filter((cluster) => sidesOf(cluster, set).length > 0);
      return refusing.length > 0 ? [{ set, clusters: distinct([...refusing, ...holding]) }] : [];
    });
  const offer = (ends, clashes) => {
    for (const { set } of clashes.filter(({ set }) => set?.list.length > 2))
      for (const [from, [to]] of [ends, ends.toReversed()])
        offers.push(...sidesOf(from, set).map((side) => ({ set, to, side })));
  };
  const only = (isInner) => ranks.map((rank) => rank.filter(([a, b]) => reach(a, communities).includes(b) === isInner));
  const allClashes = (clusters) => [...rivalClashes(clusters), ...communityClashes(clusters)];
  const merged = merge(merge([], only(true), rivalClashes, offer), only(false), allClashes, offer);
  return members.map((_, member) => reach(member, merged)[0]);
}
