import { isMainLanguage } from '../../identity/merging/labels.js';
import { TextPool } from '../../collections/text-pool.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { RDFS } from '../../common/vocabulary.js';
import { areOfLabel, isUsualLabel } from '../../formats/sssom/labels.js';
import { type Mapping, slotsOfStatement } from '../../formats/sssom/mapping.js';
import { originIn, parseSlots, type Slot, valueOf, withDefaults } from '../../formats/sssom/slots.js';
import { isLiteral, literalTag, literalValue } from '../../formats/term-text.js';
import type { Context } from '../../store/layout/statement-table.js';
import { type Speller, spellerOf, type StatementView } from '../query/views.js';
import type { Meaning } from '../../identity/meaning.js';
import { labelOrderOf } from '../lookup/labels.js';
import type { RegistryState } from '../state/registry-state.js';
import { findTerms } from '../terms/index.js';

/** A context with more statements than this is streamed, since mappings take much memory. */
const FEW_STATEMENTS = 16;

export async function metadataOfSet({ terms }: RegistryState, set: number): Promise<Slot[]> {
  await terms.load([set]);
  return parseSlots(literalValue(terms.text(set)));
}

type Choice = (contexts: number[]) => Promise<number[]> | number[];

/** Reads stored statements as SSSOM's mappings, with their slots, labels and sets. */
export class StoredMappings {
  private readonly sets = new Map<number, Slot[]>();
  /** By the predicate of a label. The lowest is taken. */
  private readonly labelRanks = new Map<number, number>();

  constructor(
    private readonly state: RegistryState,
    private readonly spell: Speller,
    /** The term of the only source to read. */
    private readonly source?: number,
    /** For a table, which has no other place for a `skos:prefLabel` and the like. */
    private readonly takesAnyLabel = false,
  ) {}

  /** The statements in the contexts that `choose` picks from each source's, and their mappings in the same order. */
  async *in(choose: Choice): AsyncGenerator<[ReadonlyTuples, Mapping[]]> {
    const { state } = this;
    for await (const contexts of this.contextsBySource()) {
      const chosen = await choose(contexts);
      if (chosen.length === 0) continue;
      const labels = await this.labelsAmong(contexts);
      for await (const batch of state.statements.streamContexts(chosen, FEW_STATEMENTS)) {
        yield [batch, await this.of(batch, labels)];
        state.trim();
      }
    }
  }

  /** The sets of the chosen contexts, with undefined if one has none. */
  async setsIn(choose: Choice): Promise<(Slot[] | undefined)[]> {
    const sets = new Set<Slot[] | undefined>();
    for await (const contexts of this.contextsBySource())
      for (const context of await choose(contexts)) sets.add(await this.setOf(context));
    return [...sets];
  }

  async of(statements: ReadonlyTuples, labels: ReadonlyTuples = new Tuples()): Promise<Mapping[]> {
    const { state, sets } = this;
    const slotsByContext = new Map<number, Slot[]>();
    for (const id of await state.statements.loadContexts(statements)) {
      slotsByContext.set(id, parseSlots(state.statements.context(id).slots));
      await this.setOf(id);
    }
    const places = new Map<number, string>();
    /** A mapping takes labels from its own graph and original set. */
    const placeOf = (id: number): string => {
      const { graph, slots } = state.statements.context(id);
      return places.get(id) ?? places.set(id, `${graph} ${originIn(slots)}`).get(id)!;
    };
    const rankOf = (context: number): number => this.labelRanks.get(state.statements.context(context).predicate)!;
    const labelsOf = (end: number, context: number): number[] =>
      labels
        .startingWith(end)
        .filter((_end, _label, own) => placeOf(own) === placeOf(context))
        .map((_end, label, own) => ({ label, own }))
        .sort((a, b) => rankOf(a.own) - rankOf(b.own))
        .map(({ label }) => label);
    const endLabels = statements.map((subject, object, context) => [
      labelsOf(subject, context),
      labelsOf(object, context),
    ]);
    await state.terms.load(endLabels.flat(2));
    const bestOf = (some: number[]): string => {
      const texts = some.map((label) => state.terms.text(label)).filter(isLiteral);
      return texts.find((text) => isMainLanguage(literalTag(text).language)) ?? texts[0] ?? '';
    };
    const quads = await this.spell(statements);
    return quads.map((quad, row) => {
      const id = statements.at(row, 2);
      const context = state.statements.context(id);
      const usual = ['subject_label', 'object_label']
        .map((name, end): Slot => [name, bestOf(endLabels[row]![end]!)])
        .filter(([, label]) => isLiteral(label));
      const slots = slotsOfStatement(quad, withDefaults(slotsByContext.get(id)!, usual), context);
      return { slots, set: sets.get(context.set), graph: quad[3] };
    });
  }

  private async *contextsBySource(): AsyncGenerator<number[]> {
    const { statements } = this.state;
    const sources = this.source === undefined ? (await statements.countAll('source')).keys() : [this.source];
    for (const source of sources) yield statements.contextsWith('source', source);
  }

  private async setOf(context: number): Promise<Slot[] | undefined> {
    const { set } = this.state.statements.context(context);
    if (set !== 0 && !this.sets.has(set)) this.sets.set(set, await metadataOfSet(this.state, set));
    return this.sets.get(set);
  }

  /** The usual labels that a source gives, sorted by subject. */
  private async labelsAmong(contexts: number[]): Promise<ReadonlyTuples> {
    const { statements, meanings } = this.state;
    const [label] = await findTerms(this.state, [RDFS.label]);
    if (this.takesAnyLabel) await meanings.loadContexts(contexts);
    const isName = ({ relation, isAlternative }: Meaning): boolean => relation === 'label' && !isAlternative;
    const usual = contexts.filter(
      (id) =>
        (statements.context(id).predicate === label || (this.takesAnyLabel && isName(meanings.ofContext(id)))) &&
        isUsualLabel(parseSlots(statements.context(id).slots)),
    );
    const placeOf = labelOrderOf(this.state);
    const predicates = [...new Set(usual.map((id) => statements.context(id).predicate))];
    await this.state.terms.load(predicates);
    for (const predicate of predicates) this.labelRanks.set(predicate, predicate === label ? -1 : placeOf(predicate));
    return (await statements.inContexts(usual)).sort();
  }
}

const needsAxiom = ({ confidence, disputed, slots }: Context): boolean =>
  confidence < 1 || disputed || (slots !== '' && !areOfLabel(parseSlots(slots)));

/**
 * The mappings that a plain statement cannot express. A reader takes them in place of that statement, so where another
 * source makes it with no annotation, that is a mapping too.
 */
export async function* annotatedMappings(
  state: RegistryState,
  name: StatementView,
  { source, ignoreGraphs }: { source?: number; ignoreGraphs: boolean },
): AsyncGenerator<Mapping[]> {
  const { statements } = state;
  const stored = new StoredMappings(state, spellerOf(state, name, ignoreGraphs), source);
  const quadOf = (subject: number, object: number, context: number): string => {
    const { predicate, graph } = statements.context(context);
    return `${subject} ${object} ${predicate} ${ignoreGraphs ? 0 : graph}`;
  };
  const listed = new TextPool();
  // The merged view leaves out the links that it has applied.
  const isInView = ({ slots }: Mapping): boolean =>
    name !== 'merged' || valueOf(slots, 'subject_id') !== valueOf(slots, 'object_id');
  const isAnnotated = (context: number): boolean => needsAxiom(statements.context(context));
  for await (const [batch, mappings] of stored.in((contexts) => contexts.filter(isAnnotated))) {
    yield mappings.filter(isInView);
    const quads = new Set(batch.map(quadOf));
    const sharingEnds = await statements.bySubject.withPairs(batch.copy().sort());
    const plain = new Set((await statements.loadContexts(sharingEnds)).filter((context) => !isAnnotated(context)));
    const twins = sharingEnds.filter((subject, object, context) => {
      if (!plain.has(context) || (source !== undefined && statements.context(context).source !== source)) return false;
      const quad = quadOf(subject, object, context);
      return quads.has(quad) && listed.size === listed.addText(quad);
    });
    yield (await stored.of(twins)).filter(isInView);
  }
}
