import { onCode } from '../../common/errors.js';
import { pageOfCandidates } from '../../registry/candidates/page.js';
import { MAX_PAGE_SIZE } from '../../registry/cursors.js';
import type { OptionsOf, ResultOf } from '../../registry/operations/methods.js';
import type { Registry } from '../../registry/registry.js';
import type { Review, Suspect } from '../../registry/types.js';
import type { Jobs } from './jobs.js';
import type { ReviewOptions } from '../../registry/review/review.js';

const REVIEWS_KEPT = 4;
/** A cluster up to this size is scored in less time than a job takes to start. */
const SMALL_CLUSTER = { maxMembers: 500, maxStatements: 3000 };
/** The review of a cluster this large is about 50 MB. */
const MAX_REVIEWED = 100_000;

/** Scores that take long. Each is worked out once for a state of the registry, however many ask for it meanwhile. */
export class Scores {
  private version = -1;
  private ranking = new Map<string, Promise<Suspect[]>>();
  private reviews = new Map<string, Promise<Review>>();
  private proposals = new Map<string, Promise<ResultOf<'candidates'>>>();

  constructor(
    private readonly registry: Registry,
    private readonly jobs: Jobs,
  ) {}

  /** The largest page of the whole registry's suspects. */
  async suspects(): Promise<Suspect[]> {
    await this.forgetIfChanged();
    return remember(this.ranking, '', () => this.jobs.perform('suspects', { limit: MAX_PAGE_SIZE }));
  }

  /** Pages are cut from the largest first page, and only one that reaches past it costs another pass. */
  async candidates(options: OptionsOf<'candidates'>): Promise<ResultOf<'candidates'>> {
    await this.forgetIfChanged();
    const { namespace } = options;
    const first = await remember(this.proposals, JSON.stringify([namespace]), () =>
      this.jobs.perform('candidates', { namespace, limit: MAX_PAGE_SIZE }),
    );
    const page = pageOfCandidates(first.candidates, options);
    return page.next || !first.next ? { ...page, total: first.total } : this.jobs.perform('candidates', options);
  }

  /** `registry` is the request's own. */
  async review(
    registry: Registry,
    asked: string,
    { baseUrl, maxMembers = MAX_REVIEWED }: ReviewOptions,
  ): Promise<Review> {
    const resolution = await registry.resolve(asked, { baseUrl });
    // The registry refuses a miss, or a cluster past the limit, at once.
    if (!resolution.found || resolution.size > maxMembers) return registry.review(asked, { baseUrl, maxMembers });
    const small = await registry.review(asked, { baseUrl, ...SMALL_CLUSTER }).catch(onCode('limit-exceeded', () => {}));
    if (small) return small;
    await this.forgetIfChanged();
    const uri = `<${resolution.preferred}>`;
    const review = await remember(this.reviews, uri, () => this.jobs.perform('review', { uri }));
    // The job may have read a later state, so only what was asked comes from this one.
    const { uri: given, canonical, uriId, retired, replacedBy } = resolution;
    return { ...review, resolution: { ...review.resolution, uri: given, canonical, uriId, retired, replacedBy } };
  }

  private async forgetIfChanged(): Promise<void> {
    const version = await this.registry.version();
    if (version === this.version) return;
    [this.version, this.ranking, this.reviews, this.proposals] = [version, new Map(), new Map(), new Map()];
  }
}

function remember<Value>(
  kept: Map<string, Promise<Value>>,
  key: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  let value = kept.get(key);
  if (!value) {
    if (kept.size === REVIEWS_KEPT) kept.delete(kept.keys().next().value!);
    kept.set(key, (value = compute()));
    value.catch(() => kept.delete(key));
  }
  return value;
}
