import { BLANK_SPACE, spaceOf } from '../../src/identity/spaces.js';
import { createUriRules } from '../../src/uri/index.js';
import { FOAF, NAMESPACES, OWL, RDF, REFERENT, SKOS } from '../../src/common/vocabulary.js';
import { impliedByPages, redirectedIn } from './implied-model.js';
import { modelClusters, reach } from './merging-model.js';

export const SCHEMA_SAME_AS = `${NAMESPACES.schema}sameAs`;
export const REPLACED_BY = `${NAMESPACES.dcterms}isReplacedBy`;
export const ALT_LABEL = `${NAMESPACES.skos}altLabel`;
export const PERSON = `${NAMESPACES.foaf}Person`;
export const ORGANIZATION = `${NAMESPACES.foaf}Organization`;

const isBlank = (term) => term.startsWith('_:');

/**
 * The rules of identity, worked out from scratch in the plainest way.
 * A statement is `{ s, p, o, source, confidence?, curated? }`, whose ends are URIs or blank nodes; a label has `label` in
 * place of `o`. It gives the clusters, and the statements that are held.
 */
export function modelOf(stated, config = {}) {
  const { minConfidence = 0.5, sourcePriority = [], uniqueNamespaces = [], schemaSameAsSources = [] } = config;
  const uriRules = createUriRules(config);
  const rules = { identify: (term) => (isBlank(term) ? { key: term, canonical: term } : uriRules.identify(term)) };
  const [labels, statements] = [stated.filter(({ label }) => label), stated.filter(({ label }) => !label)];
  const keyOf = (uri) => rules.identify(uri).key;
  const implied = impliedByPages(statements, rules, [OWL.sameAs, SKOS.exactMatch, SCHEMA_SAME_AS]);
  const facts = [...statements, ...implied].map((one) => ({ confidence: 1, ...one, a: keyOf(one.s), b: keyOf(one.o) }));
  const between = facts.filter(({ a, b }) => a !== b);
  const terms = [...facts.flatMap(({ s, o }) => [s, o]), ...labels.map(({ s }) => s)];
  const spellings = [...new Set(terms.map((uri) => rules.identify(uri).canonical))];
  const nodes = [...new Set(spellings.map(keyOf))];

  const isTyped = (node, type, curated = false) =>
    facts.some((fact) => fact.a === node && fact.p === RDF.type && fact.o === type && (fact.curated || !curated));
  const isTypedThing = (node) => isTyped(node, PERSON) || isTyped(node, ORGANIZATION);
  const has = (node, end, ...predicates) => between.some((fact) => fact[end] === node && predicates.includes(fact.p));
  const ownKind = (node) => {
    const [thing, document] = [isTyped(node, REFERENT.Thing, true), isTyped(node, REFERENT.Document, true)];
    if (thing || document) return thing && document ? 'ambiguous' : thing ? 'thing' : 'document';
    const role = rules.identify(node).match?.role;
    if (role === 'thing' || role === 'document') return role;
    if (isTyped(node, FOAF.Document) || has(node, 'b', FOAF.homepage) || has(node, 'a', FOAF.primaryTopic)) {
      return isTypedThing(node) ? 'ambiguous' : 'document';
    }
    return isTypedThing(node) || has(node, 'a', FOAF.homepage) || has(node, 'b', FOAF.primaryTopic)
      ? 'thing'
      : 'unknown';
  };
  const kinds = new Map(nodes.map((node) => [node, ownKind(node)]));
  const redirected = redirectedIn(statements, rules, minConfidence);
  const isRetired = (node) => has(node, 'a', REPLACED_BY) || redirected.includes(node);

  const isPage = (node) => kinds.get(node) === 'document' && rules.identify(node).match?.topic !== undefined;
  const isOther = (node) => kinds.get(node) !== 'document' && rules.identify(node).match?.topic === undefined;
  const links = between.filter(({ a, b, p, source, viaPage }) => {
    if ((isPage(a) && isOther(b)) || (isPage(b) && isOther(a))) return false;
    if (viaPage && kinds.get(viaPage === 'a' ? b : a) === 'document') return false;
    if (p !== SCHEMA_SAME_AS) return p === OWL.sameAs || p === SKOS.exactMatch;
    return schemaSameAsSources.includes(source) || (kinds.get(a) === 'thing' && kinds.get(b) === 'thing');
  });
  const isNullNamed = (node) => /[/#=:](None|null|undefined)\/?(#.*)?$/.test(node);
  const isPlaceholder = (node) =>
    isNullNamed(node) &&
    rules.identify(node).match?.role !== 'thing' &&
    ![REFERENT.Thing, REFERENT.Document].some((type) => isTyped(node, type, true));
  const eligible = links.filter(
    ({ a, b, confidence }) =>
      confidence >= minConfidence &&
      (![a, b].some(isPlaceholder) || [a, b].every(isNullNamed)) &&
      (kinds.get(a) === 'document') === (kinds.get(b) === 'document') &&
      [a, b].every(
        (end) => kinds.get(end) !== 'ambiguous' && !['namespace', 'invalid'].includes(rules.identify(end).match?.role),
      ),
  );
  const personhoodOf = (node) => {
    const { names } = rules.identify(node).match ?? {};
    const [person, other] = [isTyped(node, PERSON), isTyped(node, ORGANIZATION)];
    if (isRetired(node) || kinds.get(node) === 'document') return 0;
    if (names === 'person') return other && !person ? 0 : 1;
    return names ? (person && !other ? 0 : 2) : person === other ? 0 : person ? 1 : 2;
  };
  const memberOf = (node) => {
    const identity = rules.identify(node);
    const isLive = !isBlank(node) && !isRetired(node);
    return {
      space: isBlank(node) && !isRetired(node) ? BLANK_SPACE : (isLive && spaceOf(identity)) || 0,
      rarelyDuplicated: isLive && identity.match?.rarelyDuplicates === true,
      personhood: personhoodOf(node),
      hasRuledFamily: identity.match?.names !== undefined,
      registered: isTyped(node, REFERENT.Thing, true),
      labels: labels
        .filter(({ s }) => keyOf(s) === node)
        .map(({ p, label, source }) => ({
          text: label,
          name: label,
          isMain: true,
          isAlternative: p === ALT_LABEL,
          source,
        })),
      guards: [
        ...between
          .filter(({ a, b, p }) => p === OWL.differentFrom && [a, b].includes(node))
          .map(({ a, b }) => [a, b].sort().join()),
        ...uniqueNamespaces.filter((namespace) => isLive && node.startsWith(namespace)),
      ],
    };
  };
  const clusterOf = new Map();
  const pairs = eligible.map(({ a, b }) => [nodes.indexOf(a), nodes.indexOf(b)]);
  for (const [start, node] of nodes.entries()) {
    if (clusterOf.has(node)) continue;
    const linked = reach(start, pairs).map((at) => nodes[at]);
    const claims = eligible
      .filter(({ a }) => linked.includes(a))
      .map(({ a, b, source, curated = false, confidence }) => {
        const priority = sourcePriority.includes(source) ? sourcePriority.indexOf(source) : sourcePriority.length;
        return { subject: linked.indexOf(a), object: linked.indexOf(b), source, curated, priority, confidence };
      });
    const roots = modelClusters({ members: linked.map(memberOf), claims }, config.merging !== 'all');
    const parts = roots.map((root) => linked.filter((_, at) => roots[at] === root));
    linked.forEach((member, at) => clusterOf.set(member, parts[roots[at]]));
  }

  const clusters = [...new Set(clusterOf.values())].map((members) => ({
    uris: spellings.filter((uri) => !isBlank(uri) && members.includes(keyOf(uri))).sort(),
    kind: members.map((node) => kinds.get(node)).find((kind) => kind !== 'unknown') ?? 'unknown',
    live: spellings.filter((uri) => !isBlank(uri) && members.includes(keyOf(uri)) && !isRetired(keyOf(uri))),
  }));
  const held = links.filter(({ a, b }) => clusterOf.get(a) !== clusterOf.get(b));
  return { clusters, held, keyOf, links, implied };
}
