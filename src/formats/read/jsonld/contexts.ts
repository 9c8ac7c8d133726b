import { isRecord } from '../../../common/is-record.js';
import { resolveAgainst } from '../resolve-against.js';
import { VagueReferences } from '../vague-reference.js';
import { SCHEMA_CONTEXT_URL, SchemaContext } from './schema-context.js';
import { NEST, standInForBase } from './stand-ins.js';

type Definitions = Record<string, unknown>;

const DEFINITION_KEY = /^@(?:id|type|container|context|language|direction|index|nest|prefix|protected|reverse)$/;

const recordsIn = (context: unknown): Definitions[] => [context].flat().filter(isRecord);

/** The contexts of one document. It mends what the processor would refuse or get wrong, and knows some of their terms. */
export class Contexts {
  readonly vague = new VagueReferences();
  readonly #given = new Map<string, Definitions>();
  readonly #schema = new SchemaContext();
  readonly #importing: [context: Definitions, url: string][] = [];
  readonly #literalKeys = new Set(['@value']);
  readonly #aliases = new Map<string, unknown>();
  readonly #otherTerms = new Set<string>();
  readonly #listKeys = new Set(['@context', '@list', '@set']);

  /** Call it for every key and string, before `get` and `mergeImports`. */
  mention(word: string): void {
    this.#schema.mention(word);
  }

  /** Takes the copy of a remote context, after its survey. */
  give(url: string, document: Definitions): void {
    // The standard ignores a base there, and the processor does not.
    for (const context of recordsIn(document['@context'])) delete context['@base'];
    this.#given.set(url, document);
  }

  /** The document of a remote context, if it is given or built in. */
  get(url: string): Definitions | undefined {
    if (this.#given.has(url) || !SCHEMA_CONTEXT_URL.test(url)) return this.#given.get(url);
    this.#aliases.set('id', '@id').set('type', '@type');
    return { '@context': this.#schema.definitions };
  }

  /** Which of these two a key stands for, in every context that defines it. */
  keywordOf(key: string): '@id' | '@type' | undefined {
    const keyword = this.#otherTerms.has(key) ? undefined : (this.#aliases.get(key) ?? key);
    return keyword === '@id' || keyword === '@type' ? keyword : undefined;
  }

  /** Whether some context makes the key's value one literal, whatever is in it. */
  holdsLiteral(key: string): boolean {
    return this.#literalKeys.has(key);
  }

  /** Whether, in some context, an array in an array under this key means more than its items. */
  keepsArrays(key: string): boolean {
    return this.#listKeys.has(key) || this.holdsLiteral(key);
  }

  /** Takes the value of an `@context`, and changes it in place. */
  adapt(value: unknown, base: string | undefined): void {
    for (const context of recordsIn(value)) {
      const written = context['@base'];
      if (typeof written === 'string') {
        this.vague.declare(written, resolveAgainst(written, base));
        context['@base'] = standInForBase(written);
      }
      const imported = context['@import'];
      if (typeof imported === 'string') this.#importing.push([context, resolveAgainst(imported, base)]);
      for (const term in context) if (!term.startsWith('@')) this.#adaptTerm(context, term);
    }
  }

  /** The processor would give all that import one context the terms of the first. What is left, it refuses. */
  mergeImports(): void {
    for (const [context, url] of this.#importing) {
      const imported = this.get(url)?.['@context'];
      if (!isRecord(imported) || '@import' in imported) continue;
      delete context['@import'];
      Object.assign(context, { ...imported, ...context });
    }
  }

  #adaptTerm(context: Definitions, term: string): void {
    const given = context[term];
    const definition = isRecord(given) ? given : { '@id': given };
    // Published contexts have comments, as terms and in definitions.
    if (typeof given === 'string' && given.includes(' ')) delete context[term];
    for (const key in definition) if (!DEFINITION_KEY.test(key)) delete definition[key];
    const [id, container] = [definition['@id'], [definition['@container']].flat()];
    if (id === '@id' || id === '@type') this.#aliases.set(term, id);
    else this.#otherTerms.add(term);
    if (id === '@nest' && '@context' in definition) definition['@id'] = NEST;
    if (id === '@value' || definition['@type'] === '@json') this.#literalKeys.add(term);
    if (id === '@list' || id === '@set' || container.includes('@list')) this.#listKeys.add(term);
  }
}
