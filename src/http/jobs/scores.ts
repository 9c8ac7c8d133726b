import { MAX_PAGE_SIZE } from '../../registry/cursors.js';
import type { Registry } from '../../registry/registry.js';
import type { Review, Suspect } from '../../registry/types.js';
import type { Jobs } from './jobs.js';

const REVIEWS_KEPT = 4;

/** Scores that take long. Each is worked out once for a state of the registry, however many ask for it meanwhile. */
export class Scores {
  private version = -1;
  private ranking = new Map<string, Promise<Suspect[]>>();
  private reviews = new Map<string, Promise<Review>>();

  constructor(
    private readonly registry: Registry,
    private readonly jobs: Jobs,
  ) {}

  /** The largest page of the whole registry's suspects. */
  async suspects(): Promise<Suspect[]> {
    await this.forgetIfChanged();
    return remember(this.ranking, '', () => this.jobs.run('suspects', { limit: MAX_PAGE_SIZE }));
  }

  async review(uri: string): Promise<Review> {
    await this.forgetIfChanged();
    return remember(this.reviews, uri, () => this.jobs.run('review', { uri }));
  }

  private async forgetIfChanged(): Promise<void> {
    const version = await this.registry.version();
    if (version !== this.version) [this.version, this.ranking, this.reviews] = [version, new Map(), new Map()];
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
