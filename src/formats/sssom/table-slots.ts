import { NAMESPACES, XSD } from '../../common/vocabulary.js';
import { isStorable } from '../../uri/index.js';
import { cellText, headingKey } from '../tables/cells.js';
import { type Prefixes, uriOfCell } from '../tables/identifiers.js';
import type { SssomMetadata } from '../tables/sssom-metadata.js';
import { literalText } from '../term-text.js';
import type { Annotation, TermText } from '../types.js';
import { MappingLabels } from './labels.js';
import { ENDS, FULL_WEIGHT, justification, negation } from './mapping.js';
import { unshielded } from '../../common/formulas.js';
import { splitList, termOfValue } from './slot-values.js';
import { extensionName, type Slot, type SlotDefinition, slotsText, STANDARD_SLOTS, withDefaults } from './slots.js';

const MAX_CACHED_ROWS = 10_000;

const BY_KEY = new Map([
  ...Array.from(STANDARD_SLOTS.values(), (slot) => [headingKey(slot.name), slot] as const),
  // As they were called before SSSOM 1.0.
  ['semanticsimilarityscore', STANDARD_SLOTS.get('similarity_score')!],
  ['semanticsimilaritymeasure', STANDARD_SLOTS.get('similarity_measure')!],
]);

/** Before SSSOM 1.0, `match_type` held the justification. */
const MATCH_TYPES = new Map([
  ['Lexical', 'LexicalMatching'],
  ['Logical', 'LogicalReasoning'],
  ['HumanCurated', 'ManualMappingCuration'],
  ['Complex', 'CompositeMatching'],
  ['Unspecified', 'UnspecifiedMatching'],
  ['SemanticSimilarity', 'SemanticSimilarityThresholdMatching'],
]);

/** The slots that the statement itself, or a label statement, holds. */
const OF_THE_STATEMENT: string[] = [...ENDS, 'predicate_modifier', 'subject_label', 'object_label'];

export interface RowEnds {
  subject: TermText;
  object: TermText;
  subjectLabel: string;
  objectLabel: string;
  /** The predicate, if the row says `Not`. */
  negated?: TermText;
}

/** Reads what an SSSOM table says about its set and about each mapping. */
export class TableSlots {
  private readonly columns: [index: number, slot: SlotDefinition][];
  private readonly set: string;
  private readonly labels = new MappingLabels();
  private readonly originColumn: [index: number, slot: SlotDefinition] | undefined;
  private lastOrigin: { cell?: string; term?: TermText } = {};
  /** Most rows say the same of their mappings. */
  private readonly annotations = new Map<string, Annotation>();

  constructor(
    header: string[],
    private readonly metadata: SssomMetadata,
    private readonly prefixes: Prefixes,
  ) {
    this.columns = header
      .map((heading, index): [number, SlotDefinition] => [index, this.define(cellText(heading) || `${index + 1}`)])
      .filter(([, { name }]) => !OF_THE_STATEMENT.includes(name));
    this.originColumn = this.columns.find(([, { name }]) => name === 'mapping_source');
    this.set = slotsText([
      ...metadata.prefixes.map(([prefix, namespace]): Slot => ['curie_map', literalText(namespace), prefix]),
      ...metadata.slots.flatMap(([name, values]) => this.slotsOf(this.define(name), values)),
    ]);
  }

  ofRow(cells: string[], ends: RowEnds, weight = FULL_WEIGHT): Annotation {
    const others = ends.negated ? negation(ends.negated) : [];
    const keepIfUnusual = (name: string, uri: TermText, label: string): void => {
      if (label !== '' && !this.labels.isUsual(uri, label, this.originOf(cells)))
        others.push([name, literalText(label)]);
    };
    keepIfUnusual('subject_label', ends.subject, ends.subjectLabel);
    keepIfUnusual('object_label', ends.object, ends.objectLabel);
    let key = slotsText(others);
    for (const [index] of this.columns) key += `\0${cells[index] ?? ''}`;
    let annotation = this.annotations.get(key);
    if (!annotation) {
      if (this.annotations.size === MAX_CACHED_ROWS) this.annotations.clear();
      annotation = { ...weight, slots: slotsText([...others, ...this.readCells(cells)]), set: this.set };
      this.annotations.set(key, annotation);
    }
    return annotation;
  }

  ofLabel(cells: string[], uri: TermText, label: string): Annotation | undefined {
    return this.labels.annotationOf(uri, label, this.originOf(cells));
  }

  private originOf(cells: string[]): TermText | undefined {
    if (!this.originColumn) return undefined;
    const [index, slot] = this.originColumn;
    const cell = cells[index]?.trim() ?? '';
    if (cell !== this.lastOrigin.cell) this.lastOrigin = { cell, term: this.slotsOf(slot, [unshielded(cell)])[0]?.[1] };
    return this.lastOrigin.term;
  }

  private readCells(cells: string[]): Slot[] {
    const slots: Slot[] = [];
    const legacy: Slot[] = [];
    for (const [index, slot] of this.columns) {
      const text = unshielded(cells[index]?.trim() ?? '');
      const matchType = slot.name === 'match_type' && MATCH_TYPES.get(text.replace(/^sssomc?:/i, ''));
      if (matchType) legacy.push(justification(matchType));
      else for (const read of this.slotsOf(slot, slot.isList ? splitList(text) : [text])) slots.push(read);
    }
    return withDefaults(slots, legacy);
  }

  private slotsOf(slot: SlotDefinition, values: string[]): Slot[] {
    return values.filter(Boolean).map((text) => {
      const term = termOfValue(slot.kind === 'text' ? text : cellText(text), slot, this.expand);
      return STANDARD_SLOTS.has(slot.name) ? [slot.name, term] : [slot.name, term, slot.property];
    });
  }

  /** A heading that is neither standard nor defined is kept too, under the property that SSSOM gives it. */
  private define(heading: string): SlotDefinition {
    const standard = BY_KEY.get(headingKey(heading));
    if (standard) return standard;
    const name = extensionName(heading);
    const { property = '', typeHint = '' } = this.metadata.extensions.get(heading) ?? {};
    const type = this.expand(typeHint);
    return {
      name: STANDARD_SLOTS.has(name) || name === 'curie_map' ? `ext_${name}` : name,
      kind: /\/uriorcurie$/i.test(type ?? '') ? 'reference' : 'text',
      property: this.expand(property) ?? `http://sssom.invalid/${name}`,
      datatype: type?.startsWith(NAMESPACES.xsd) ? type : XSD.string,
    };
  }

  private readonly expand = (curie: string): string | undefined => {
    const uri = uriOfCell(curie, 'value', this.prefixes);
    return typeof uri === 'string' && isStorable(uri) ? uri : undefined;
  };
}
