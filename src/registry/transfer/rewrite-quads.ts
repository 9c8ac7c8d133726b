import { remembering } from '../../collections/maps.js';
import { textsOfSpans, TextList } from '../../collections/text-list.js';
import { NAMESPACES, OWL, RDF } from '../../common/vocabulary.js';
import { isUriText } from '../../formats/term-text.js';
import type { TermText, TextQuad } from '../../formats/types.js';
import { isDeprecation, isGuard, isLink, isReplacement, type Meaning, MEANINGLESS } from '../../identity/meaning.js';
import { TYPED_DOCUMENT } from '../../identity/traits.js';
import { isStorable } from '../../uri/index.js';
import type { Policy } from '../state/policy.js';
import type { Rewriter } from './rewriter.js';

export const QUADS_PER_BATCH = 1000;
const REMEMBERED_TYPES = 10_000;

const { owl, rdf } = NAMESPACES;
/** An annotation or a reification names the parts of a statement. */
const NAMES_PREDICATE = new Set([`${owl}annotatedProperty`, `${rdf}predicate`]);
const NAMES_END = new Set([`${owl}annotatedSource`, `${owl}annotatedTarget`, `${rdf}subject`, `${rdf}object`]);
const OTHER_GROUPS = new Set([`${owl}AllDisjointClasses`, `${owl}AllDisjointProperties`]);

const speaksOfItsEnds = (meaning: Meaning): boolean => isLink(meaning) || isGuard(meaning) || isReplacement(meaning);

/**
 * Rewrites subjects and objects, but for those of statements that speak of the very URIs: links, guards, replacements,
 * annotations of these, and the members of an `owl:AllDifferent`. A statement about a page keeps the page, and a
 * deprecation its URI, in some spelling.
 */
export class QuadRewriter {
  private readonly meanings = new Map<string, Meaning>();
  /** By list cell, group or annotation: whether the URIs in it stay, or the node that decides this for it. */
  private readonly stays = new Map<TermText, boolean | TermText>();
  private readonly isDocumentType = remembering(
    REMEMBERED_TYPES,
    (type) => isStorable(type) && (this.policy.vocabulary.traitsOfType(type) & TYPED_DOCUMENT) !== 0,
  );

  constructor(
    private readonly policy: Policy,
    private readonly rewriter: Rewriter,
  ) {}

  /** Changes the quads in place. One that depends on a statement in a later batch is given last. */
  async *rewrite<Quad extends TextQuad>(batches: AsyncIterable<Quad[]>): AsyncGenerator<Quad[]> {
    const waiting: Quad[] = [];
    for await (const quads of batches) {
      for (const quad of quads) this.note(quad);
      this.noteOwners(quads);
      const ready: Quad[] = [];
      for (const quad of quads) (this.staysWhole(quad) === undefined ? waiting : ready).push(quad);
      yield await this.rewriteBatch(ready);
    }
    for (let from = 0; from < waiting.length; from += QUADS_PER_BATCH) {
      yield await this.rewriteBatch(waiting.slice(from, from + QUADS_PER_BATCH));
    }
  }

  private note([subject, predicate, object]: TextQuad): void {
    const { stays } = this;
    const set = (node: TermText, value: boolean | TermText): void => {
      if (node !== RDF.nil && stays.get(node) !== true) stays.set(node, value);
    };
    if (predicate === RDF.rest || predicate === OWL.members) set(object, subject);
    else if (predicate === OWL.distinctMembers) set(object, true);
    else if (NAMES_PREDICATE.has(predicate))
      set(
        subject,
        [speaksOfItsEnds, isDeprecation].some((test) => test(this.meaningOf(object))),
      );
    else if (predicate !== RDF.type) return;
    else if (object === OWL.AllDifferent || OTHER_GROUPS.has(object)) set(subject, object === OWL.AllDifferent);
  }

  /** Any other statement whose object is a list of this batch shows that the list is no group's. */
  private noteOwners(quads: TextQuad[]): void {
    const cells = new Set(quads.filter(([, predicate]) => predicate === RDF.first).map(([cell]) => cell));
    if (cells.size === 0) return;
    for (const [, , object] of quads) if (cells.has(object) && !this.stays.has(object)) this.stays.set(object, false);
  }

  /** Undefined while that is not known. */
  private staysWhole([subject, predicate, object]: TextQuad): boolean | undefined {
    if ((predicate !== RDF.first && !NAMES_END.has(predicate)) || !isUriText(object)) return false;
    const path = new Set<TermText>();
    let node = subject;
    let next = this.stays.get(node);
    for (; typeof next === 'string' && !path.has(node); next = this.stays.get((node = next))) path.add(node);
    // So that a long list is walked once, and not once for each cell.
    for (const step of path) if (step !== node) this.stays.set(step, node);
    return typeof next === 'string' ? false : next;
  }

  private async rewriteBatch<Quad extends TextQuad>(quads: Quad[]): Promise<Quad[]> {
    const ends: TextQuad[] = [];
    const positions: (0 | 2)[] = [];
    const pages = new Set<number>();
    const addEnd = (quad: TextQuad, position: 0 | 2, isPage: boolean): void => {
      if (!isUriText(quad[position])) return;
      if (isPage) pages.add(ends.length);
      ends.push(quad);
      positions.push(position);
    };
    for (const quad of quads) {
      const meaning = this.meaningOf(quad[1]);
      if (speaksOfItsEnds(meaning) || this.staysWhole(quad)) continue;
      addEnd(quad, 0, meaning.relation === 'topic' || this.saysDocument(quad));
      addEnd(quad, 2, meaning.relation === 'page' || meaning.relation === 'url');
    }
    const uris = TextList.of(ends.map((quad, i) => quad[positions[i]!])).spans();
    const replaced = await this.rewriter.replaceUris(uris, pages);
    const texts = textsOfSpans(replaced.filter((text) => text !== undefined));
    let next = 0;
    replaced.forEach((isReplaced, i) => {
      const text = isReplaced && texts[next++]!;
      if (text && !this.wouldDeprecate(ends[i]!, text)) ends[i]![positions[i]!] = text;
    });
    return quads;
  }

  private wouldDeprecate([subject, predicate, object]: TextQuad, other: string): boolean {
    const { vocabulary, rules } = this.policy;
    const meaning = this.meaningOf(predicate);
    if (!isDeprecation(meaning) || vocabulary.withObject(meaning, false, object, false) === MEANINGLESS) return false;
    return rules.identify(subject).key !== rules.identify(other).key;
  }

  private saysDocument([, predicate, object]: TextQuad): boolean {
    if (predicate !== RDF.type) return predicate === `${NAMESPACES.foaf}topic`;
    return this.isDocumentType(object);
  }

  private meaningOf(predicate: string): Meaning {
    let meaning = this.meanings.get(predicate);
    if (meaning) return meaning;
    // A stream of quads has been through no reader here, so its predicates may be anything.
    if (!isStorable(predicate)) return MEANINGLESS;
    meaning = this.policy.vocabulary.meaningOf({ predicate });
    this.meanings.set(predicate, meaning);
    return meaning;
  }
}
