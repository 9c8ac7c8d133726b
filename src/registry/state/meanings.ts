import { IntMap } from '../../collections/int-map.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { isUriText, literalValue } from '../../formats/term-text.js';
import { bearsOnIdentity, type Meaning, meaning, REPLACED_BY } from '../../identity/meaning.js';
import { judgeLink, type Verdict } from '../../identity/verdict.js';
import type { NodeReader } from '../../store/layout/node-table.js';
import { notLoaded } from '../../store/layout/pages.js';
import type { Context, StatementTable } from '../../store/layout/statement-table.js';
import type { TermPages } from '../../store/layout/term-pages.js';
import type { Policy } from './policy.js';

/** Contexts that are no terms, for implied statements. Each way of implying has its own, so their rows never coincide. */
export const IMPLIED_CONTEXTS = { differentAmong: 1, replaces: 2, replacedBy: 3, redirect: 4 };

const LONG_LIST = 10_000;
const RECENT_CONTEXTS = 64;

interface ContextMeaning {
  context: number;
  meaning: Meaning;
  /** Set where the meaning depends on the object, as that of `rdf:type` does. */
  byObject: Map<number, Meaning> | undefined;
}

const IMPLIED_ENTRIES = Object.values(IMPLIED_CONTEXTS).map((context): ContextMeaning => ({
  context,
  meaning: context === IMPLIED_CONTEXTS.differentAmong ? meaning('different-among') : REPLACED_BY,
  byObject: undefined,
}));

const areAssertedAlike = (a: Context, b: Context): boolean =>
  a.source === b.source &&
  a.confidence === b.confidence &&
  a.disputed === b.disputed &&
  a.curated === b.curated &&
  a.viaPage === b.viaPage;

/** Reads stored statements by the configuration, looking at each context and each type once. */
export class Meanings {
  private readonly byContext = new IntMap<ContextMeaning>();
  /** The last context that was read with each predicate. A file may have one for every graph or row, and all alike. */
  private readonly lastWith = new Map<number, number>();
  /** A write asks about the same long lists many times, so their meanings are kept until a list's length changes. */
  private readonly byList = new WeakMap<ReadonlyTuples, { length: number; meanings: Meaning[] }>();
  /** The entries last asked for, by the low bits of their contexts. Statements mostly alternate between a few. */
  private readonly recent = new Array<ContextMeaning | undefined>(RECENT_CONTEXTS).fill(undefined);

  constructor(
    private readonly state: { terms: TermPages; statements: StatementTable; nodes: NodeReader; policy: Policy },
  ) {
    for (const entry of IMPLIED_ENTRIES) this.byContext.set(entry.context, entry);
  }

  /** Loads what `of` needs for these statements, and gives all the meanings that they may have. */
  async load(statements: ReadonlyTuples): Promise<Meaning[]> {
    const known = this.byList.get(statements);
    if (known?.length === statements.length) return known.meanings;
    const contexts = await this.state.statements.loadContexts(statements);
    await this.loadContexts(contexts);
    if (contexts.some((context) => this.entry(context).byObject)) await this.loadTraits(statements);
    const distinct = new Set(contexts.map((context) => this.entry(context).byObject ?? this.entry(context).meaning));
    const meanings = [...distinct].flatMap((found) => (found instanceof Map ? [...new Set(found.values())] : found));
    this.remember(statements, meanings);
    return meanings;
  }

  /** Loads what `ofContext` and `sourceOf` need. The contexts themselves are already loaded. */
  async loadContexts(contexts: number[]): Promise<void> {
    const { terms, statements, policy } = this.state;
    const missing = contexts.filter((context) => !this.byContext.get(context));
    await terms.load(missing.flatMap((id) => [statements.context(id).predicate, statements.context(id).source]));
    for (const id of missing) {
      const context = statements.context(id);
      const last = this.lastWith.get(context.predicate);
      if (last !== undefined && areAssertedAlike(context, statements.context(last))) {
        this.byContext.set(id, { ...this.entry(last), context: id });
        continue;
      }
      this.lastWith.set(context.predicate, id);
      const assertion = { ...context, predicate: terms.text(context.predicate), source: this.storedSourceOf(id) };
      const meaning = policy.vocabulary.meaningOf(assertion);
      this.byContext.set(id, { context: id, meaning, byObject: meaning.relation === 'trait' ? new Map() : undefined });
    }
  }

  /** The source's name for an answer. In a registry for the public, a path is cut to its last segment. */
  sourceOf(context: number): string {
    return this.state.policy.shownSource(this.storedSourceOf(context));
  }

  /** The source's full name, to compare with the settings. It must not go into an answer. */
  storedSourceOf(context: number): string {
    return literalValue(this.state.terms.text(this.state.statements.context(context).source));
  }

  ofContext(context: number): Meaning {
    return this.entry(context).meaning;
  }

  of(object: number, context: number): Meaning {
    const { meaning, byObject } = this.entry(context);
    const found = byObject ? byObject.get(object) : meaning;
    if (!found) throw notLoaded(`The meaning of term ${object}`);
    return found;
  }

  /** The statements that have a chosen meaning. */
  async select(statements: ReadonlyTuples, wanted: (meaning: Meaning) => boolean): Promise<ReadonlyTuples> {
    const meanings = await this.load(statements);
    // Millions of statements have a handful of meanings, which often settle it.
    if (meanings.every(wanted)) return statements;
    if (!meanings.some(wanted)) return new Tuples();
    return this.remember(
      statements.filter((_subject, object, context) => wanted(this.of(object, context))),
      meanings.filter(wanted),
    );
  }

  /** The statements that bear on kinds or clusters, with the nodes of their ends loaded. */
  async significant(
    statements: ReadonlyTuples,
    wanted: (meaning: Meaning) => boolean = () => true,
  ): Promise<ReadonlyTuples> {
    const { nodes } = this.state;
    const meant = await this.select(statements, (m) => m.relation !== 'none' && m.relation !== 'label' && wanted(m));
    await nodes.loadEnds(meant);
    const significant = meant.filter((subject, object, context) =>
      bearsOnIdentity(
        this.of(object, context),
        nodes.traitsOf(subject),
        nodes.traitsOf(object),
        subject === object,
        nodes.nodeOf(subject) === nodes.nodeOf(object),
      ),
    );
    return significant.length < LONG_LIST ? significant : this.remember(significant, await this.load(meant));
  }

  /** What becomes of a link that `significant` has given. */
  verdictOf(subject: number, object: number, context: number): Verdict {
    const { nodes } = this.state;
    return judgeLink(this.ofContext(context), nodes.nodeTraitsOf(subject), nodes.nodeTraitsOf(object));
  }

  private async loadTraits(statements: ReadonlyTuples): Promise<void> {
    const { terms, policy } = this.state;
    const traits = statements.filter((_s, object, context) => this.entry(context).byObject?.has(object) === false);
    await terms.load(traits.column(1));
    traits.forEach((_subject, object, context) => {
      const { meaning, byObject } = this.entry(context);
      if (byObject!.has(object)) return;
      const text = terms.text(object);
      const { curated } = this.state.statements.context(context);
      byObject!.set(object, policy.vocabulary.withObject(meaning, curated, text, isUriText(text)));
    });
  }

  private remember(statements: ReadonlyTuples, meanings: Meaning[]): ReadonlyTuples {
    if (statements.length >= LONG_LIST) this.byList.set(statements, { length: statements.length, meanings });
    return statements;
  }

  private entry(context: number): ContextMeaning {
    const recent = this.recent[context & (RECENT_CONTEXTS - 1)];
    return recent?.context === context ? recent : this.find(context);
  }

  private find(context: number): ContextMeaning {
    const entry = this.byContext.get(context);
    if (!entry) throw notLoaded(`The meaning of context ${context}`);
    return (this.recent[context & (RECENT_CONTEXTS - 1)] = entry);
  }
}
