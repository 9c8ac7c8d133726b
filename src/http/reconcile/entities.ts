import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';
import { type ErrorCode, ReferentError } from '../../common/errors.js';
import { LISTED_PER_PAGE } from '../../registry/lookup/resolution.js';
import type { Policy } from '../../registry/state/policy.js';
import type { Registry } from '../../registry/registry.js';
import type { Resolution, SearchResult } from '../../registry/types.js';
import { Problem } from '../../protocol/problems.js';

/** Lookups and values for one request: several times what the largest batch of usual clusters needs. */
const MAX_WORK = 1_000_000;
const WORK_OF_LOOKUP = 10;
/** What a cell that names nothing gives. It must not fail the rest of its batch. */
const MISSES: ErrorCode[] = ['not-found', 'gone', 'invalid-uri', 'password-in-uri', 'invalid-argument'];

/**
 * A cluster, which a client knows by the id of the member that matched. If the cluster is split, that id stays with
 * its member, where the cluster's own may go with the other part.
 */
export interface Entity {
  uriId: string;
  preferred: string;
  label?: string;
}

export const presentEntity = (entity: Entity): { id: string; name: string; description: string } => ({
  id: entity.uriId,
  name: entity.label || entity.preferred,
  description: entity.preferred,
});

export interface Found {
  resolution: Resolution;
  successor?: string;
  written?: string;
  label?: string;
}

export const entityOf = ({ resolution: { preferred, uriId }, label }: Found): Entity | undefined =>
  uriId === null ? undefined : { uriId, preferred, label };

/** The registry as one request reads it. */
export class Entities {
  private work = 0;
  private readonly found = new Map<string, Found | undefined>();

  constructor(
    readonly registry: Registry,
    readonly policy: Policy,
    private readonly baseUrl: string,
  ) {}

  /** By a URI, a CURIE or an id. */
  async find(name: string): Promise<Found | undefined> {
    if (this.found.has(name)) return this.found.get(name);
    const { registry, baseUrl } = this;
    const uri = name.includes(':') ? name : `${baseUrl}/id/${encodeURIComponent(name.toWellFormed())}`;
    const found = await this.look(() => registry.describe(uri, { baseUrl, limit: 1 }));
    this.found.set(name, found);
    return found;
  }

  findStored(uri: string): Promise<Found | undefined> {
    return this.find(this.policy.asArgument(uri));
  }

  /** By stored URIs, in one read, and with their classes. */
  async findAll(uris: string[]): Promise<(Found | undefined)[]> {
    if (uris.length === 0) return [];
    this.spend(uris.length);
    const asked = uris.map((uri) => this.policy.asArgument(uri));
    const answers = await this.look(() => this.registry.resolveMany(asked, { include: ['label', 'types'] }));
    return answers!.map((answer) => (answer.found ? { resolution: answer, label: answer.label } : undefined));
  }

  async search(text: string, options: { limit: number; near?: boolean }): Promise<SearchResult[]> {
    return (await this.look(() => this.registry.search(text, options))) ?? [];
  }

  /** Those of a URI and all its equivalents. */
  async valuesOf(uri: string, predicate: string): Promise<string[]> {
    const pattern = [uri, predicate].map((one) => DataFactory.namedNode(one));
    const values = new Set<string>();
    for await (const { object } of this.registry.view('merged').match(...pattern) as AsyncIterable<RDF.Quad>) {
      this.spend(1);
      if (object.termType !== 'BlankNode') values.add(object.value);
    }
    return [...values].sort();
  }

  keyOf(uri: string): string {
    return this.policy.rules.identify(uri).key;
  }

  async equivalentsOf({ equivalents, size, preferred }: Resolution): Promise<string[]> {
    this.spend(size);
    if (equivalents.length === size) return equivalents;
    const others = await this.registry.equivalents(this.policy.asArgument(preferred));
    const place = others.findIndex((uri) => uri > preferred);
    return others.toSpliced(place < 0 ? others.length : place, 0, preferred);
  }

  async documentsOf(first: Resolution): Promise<string[]> {
    const uris: string[] = [];
    for (
      let page = first;
      ;
      page = (await this.registry.resolve(`<${first.preferred}>`, { cursor: page.next })) as Resolution
    ) {
      this.spend(page.documents.length);
      uris.push(...page.documents.map(({ uri }) => uri));
      if (page.next === undefined || page.documents.length < LISTED_PER_PAGE) return uris;
    }
  }

  spend(work: number): void {
    if ((this.work += work) > MAX_WORK) {
      throw new Problem('limit-exceeded', `A request reads at most ${MAX_WORK} values. Ask for fewer at a time.`);
    }
  }

  private async look<Value>(lookup: () => Promise<Value>): Promise<Value | undefined> {
    this.spend(WORK_OF_LOOKUP);
    try {
      return await lookup();
    } catch (error) {
      if (error instanceof ReferentError && MISSES.includes(error.code)) return undefined;
      throw error;
    }
  }
}
