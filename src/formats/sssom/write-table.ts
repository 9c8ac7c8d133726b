import { stringify } from 'csv-stringify/sync';
import { stringify as toYaml } from 'yaml';
import { pushTo } from '../../collections/maps.js';
import { isLiteral, literalTag } from '../term-text.js';
import type { TermText } from '../types.js';
import { CurieMap, type Spellings } from './curie-map.js';
import { ENDS, type Mapping } from './mapping.js';
import { shielded } from '../../common/formulas.js';
import { joinList, plainValue } from './slot-values.js';
import { type Slot, type SlotDefinition, SSSOM, STANDARD_SLOTS, valueOf, withDefaults, without } from './slots.js';

const UNSPECIFIED_LICENSE: Slot = ['license', `${SSSOM}license/unspecified`];
const ORDER = new Map([...STANDARD_SLOTS.keys()].map((name, index) => [name, index]));

export interface TableOptions extends Spellings {
  /** For a table that is not one set with an id of its own. */
  setId: string;
  /** Leaves out a row that says nothing new once its spellings have one prefix. */
  skipsRepeats?: boolean;
}

/** The standard slots and the extensions that are in use, each under one name. */
class Columns {
  private readonly extensions = new Map<string, SlotDefinition>();

  of([name, value, property]: Slot): SlotDefinition {
    if (property === undefined) return STANDARD_SLOTS.get(name)!;
    if (!this.extensions.has(property)) {
      const isTaken = [...this.extensions.values()].some((other) => other.name === name);
      this.extensions.set(property, {
        name: isTaken ? `${name}_${this.extensions.size + 1}` : name,
        kind: isLiteral(value) ? 'text' : 'reference',
        property,
        datatype: isLiteral(value) ? literalTag(value).datatype : 'https://w3id.org/linkml/Uriorcurie',
      });
    }
    return this.extensions.get(property)!;
  }

  /** The values of each slot. */
  group(slots: Slot[]): Map<SlotDefinition, TermText[]> {
    const values = new Map<SlotDefinition, TermText[]>();
    for (const slot of slots) pushTo(values, this.of(slot), slot[1]);
    return values;
  }

  definitions(curie: (uri: string) => string): Record<string, string | undefined>[] {
    return Array.from(this.extensions.values(), ({ name, property, datatype }) => ({
      slot_name: name,
      property: curie(property),
      type_hint: datatype && curie(datatype),
    }));
  }
}

const inOrder = (slots: Iterable<SlotDefinition>): SlotDefinition[] =>
  [...slots].sort((a, b) => (ORDER.get(a.name) ?? ORDER.size) - (ORDER.get(b.name) ?? ORDER.size));

/** What a set says of each of its mappings, which they take along into a table of several sets. */
function inheritedFrom(set: Slot[]): Slot[] {
  const id = valueOf(set, 'mapping_set_id');
  const inherited = set.filter(([name]) => name === 'license' || STANDARD_SLOTS.get(name)?.isPropagated);
  return id === undefined ? inherited : [...inherited, ['mapping_source', id]];
}

const prefixesOf = (set: Slot[]): [string, string][] =>
  set.filter(([name]) => name === 'curie_map').map(([, namespace, prefix]) => [prefix!, plainValue(namespace)]);

/**
 * https://mapping-commons.github.io/sssom/spec-formats-tsv/
 * `sets` has the set of every mapping, and undefined if some have none. The mappings are gone through twice, since the
 * header must list their slots and prefixes.
 */
export async function* writeTable(
  mappings: () => AsyncIterable<Mapping[]>,
  sets: (Slot[] | undefined)[],
  options: TableOptions,
): AsyncGenerator<string> {
  const only = sets.length === 1 ? sets[0] : undefined;
  const known = sets.filter((set) => set !== undefined);
  const inherited = new Map(only ? [] : known.map((set) => [set, inheritedFrom(set)]));
  const sourceIds = new Set(known.flatMap((set) => valueOf(set, 'mapping_set_id') ?? []));
  const metadata = withDefaults(
    only ? without(only, 'curie_map') : Array.from(sourceIds, (id): Slot => ['mapping_set_source', id]),
    [['mapping_set_id', options.setId], UNSPECIFIED_LICENSE],
  );
  const slotsOf = ({ slots, set }: Mapping): Slot[] =>
    inherited.has(set!) ? withDefaults(slots, inherited.get(set!)!) : slots;
  const curies = new CurieMap(options, { own: only && prefixesOf(only), others: known.flatMap(prefixesOf) });
  const columns = new Columns();
  const isCurie = ({ kind }: SlotDefinition, value: TermText): boolean => kind === 'reference' && !isLiteral(value);

  const used = new Set([...ENDS, 'mapping_justification'].map((name) => STANDARD_SLOTS.get(name)!));
  const note = (slot: Slot): SlotDefinition => {
    const column = columns.of(slot);
    if (isCurie(column, slot[1])) curies.note(slot[1]);
    return column;
  };
  metadata.forEach(note);
  for await (const batch of mappings())
    for (const mapping of batch) for (const slot of slotsOf(mapping)) used.add(note(slot));
  columns.definitions((uri) => (curies.note(uri), uri));

  const curieMap = await curies.declare();
  const textsOf = (column: SlotDefinition, values: TermText[] = []): string[] =>
    values.map((value) =>
      isCurie(column, value)
        ? curies.compact(value)
        : column.kind === 'choice' || isLiteral(value)
          ? plainValue(value)
          : value,
    );
  const ofSet = columns.group(metadata);
  const header = new Map<string, unknown>([['curie_map', new Map(curieMap)]]);
  for (const column of inOrder(ofSet.keys())) {
    const texts = textsOf(column, ofSet.get(column));
    const isNumber = column.kind === 'number' && !Number.isNaN(Number(texts[0]));
    header.set(column.name, column.isList || texts.length > 1 ? texts : isNumber ? Number(texts[0]) : texts[0]);
  }
  const definitions = columns.definitions((uri) => curies.compact(uri));
  if (definitions.length > 0) header.set('extension_definitions', definitions);
  // With no block scalars, no line is empty or ends in white space, which a spreadsheet would change.
  yield toYaml(header, {
    lineWidth: 0,
    compat: 'yaml-1.1',
    blockQuote: false,
    doubleQuotedAsJSON: true,
    singleQuote: false,
  }).replace(/[^\n]+/g, '#$&');

  const heading = inOrder(used);
  yield `${heading.map(({ name }) => name).join('\t')}\n`;
  const isNew = options.skipsRepeats ? newPairs(heading) : (): boolean => true;
  for await (const batch of mappings()) {
    const rows = batch.map((mapping) => {
      const values = columns.group(slotsOf(mapping));
      return heading.map((column) => {
        const texts = textsOf(column, values.get(column));
        return shielded(column.isList ? joinList(texts) : texts.join('|'));
      });
    });
    // Where a spreadsheet splits on commas or semicolons, what follows one could start a formula.
    yield stringify(rows.filter(isNew), { delimiter: '\t', quoted_match: /[,;\r]/ });
  }
}

/** For rows in which those with one object are neighbours. */
function newPairs(heading: SlotDefinition[]): (row: string[]) => boolean {
  const [subject, , object] = ENDS.map((end) => heading.findIndex(({ name }) => name === end)) as [
    number,
    number,
    number,
  ];
  let last: string | undefined;
  let seen = new Set<string>();
  return (row) => {
    if (row[object] !== last) seen = new Set([(last = row[object]!)]);
    return seen.size < seen.add(row[subject]!).size;
  };
}
