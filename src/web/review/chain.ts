import { onCode } from '../../common/errors.js';
import { isBlank } from '../../formats/term-text.js';
import { DOUBTFUL_SCORE } from '../../identity/suspects/review-cluster.js';
import type { Review, Suspect } from '../../registry/types.js';
import { type Chain, explanationView } from '../components/explanation.js';
import { namesFor } from '../components/names.js';
import { typedUri } from '../components/typed.js';
import { asArgument } from '../components/words.js';
import { MAX_DRAWN_MEMBERS } from '../graph/graph-data.js';
import type { Visit } from '../pages/page.js';
import { memberKey } from './member-key.js';

export const suspectsIn = ({ links }: Review): Review['links'] => links.filter(({ score }) => score >= DOUBTFUL_SCORE);

/** A link to an authority's page counts for the page's thing, so either may stand for an end. */
function pairKey(visit: Visit, ...ends: string[]): string {
  const thingOf = (end: string): string =>
    isBlank(end) ? end : (visit.policy.rules.identify(end).match?.topic ?? end);
  return ends
    .map((end) => memberKey(visit, thingOf(end)))
    .sort()
    .join(' ');
}

/** Nothing for a cluster that is too large to score while a reader waits. */
async function doubtsIn(visit: Visit, uri: string): Promise<Map<string, Suspect> | undefined> {
  const review = await visit.review(uri, MAX_DRAWN_MEMBERS).catch(onCode('limit-exceeded', () => undefined));
  return review && new Map(suspectsIn(review).map((link) => [pairKey(visit, link.subject, link.object), link]));
}

/** Why two URIs are the same or not, with the names of those on the way and the doubts about each step. */
export async function loadChain(visit: Visit, ...typed: [string, string]): Promise<Chain> {
  const [from, to] = typed.map((text) => typedUri(visit.policy.prefixMap, text)).map(asArgument) as [string, string];
  const { registry, baseUrl } = visit;
  const explanation = await registry.explain(from, to, { baseUrl });
  const isLinked = explanation.steps.some(({ statement }) => statement);
  const doubts = isLinked ? await doubtsIn(visit, from) : new Map<string, Suspect>();
  const steps = explanation.steps.map((step) => ({
    ...step,
    doubt: step.statement && doubts?.get(pairKey(visit, step.from, step.to)),
  }));
  const chain = { ...explanation, steps, isUnscored: !doubts, names: {} };
  const names = await namesFor(
    visit,
    (site) => explanationView(site, chain),
    (uris) => registry.names(uris, { within: isLinked ? from : undefined }),
  );
  return { ...chain, names };
}
