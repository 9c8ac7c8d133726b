import type * as RDF from '@rdfjs/types';
import { pushTo } from '../../src/collections/maps.js';
import { NAMESPACES, RDFS } from '../../src/common/vocabulary.js';
import { candidatesFor } from '../../src/http/reconcile/candidates.js';
import { Entities } from '../../src/http/reconcile/entities.js';
import { TypeChecker } from '../../src/http/reconcile/types.js';
import { policyOf } from '../../src/web/until-changed.js';
import { seededRandom } from '../data/random.js';
import { filesIn, folded, linksIn, readStatements, registryOf } from './records.js';

/** The labels to index, and other names of the same records. */
export interface NameSet {
  indexed: RDF.Quad[];
  variants: { text: string; uri: string }[];
  /** The names asked are the indexed ones. Otherwise, those are never asked. */
  isControl?: boolean;
}

const ABSENT_SHARE = 0.2;
const isLatin = (text: string): boolean => /^[^\p{L}]*(?:\p{sc=Latin}[^\p{L}]*)+$/u.test(text);

/** Nomisma's alternative names are asked of its preferred ones, and its names in other languages of its English ones. */
export async function nomismaNames(): Promise<Record<string, NameSet>> {
  const quads = await readStatements(filesIn('nomisma'));
  const [preferred, alternative] = ['prefLabel', 'altLabel'].map((name) => quads.get(NAMESPACES.skos + name)!);
  const english = preferred!.filter(({ object }) => (object as RDF.Literal).language === 'en');
  const asked = (labels: RDF.Quad[], indexed: RDF.Quad[]): NameSet => ({
    indexed,
    variants: labels.map(({ subject, object }) => ({ text: object.value, uri: subject.value })),
  });
  return {
    'Nomisma, alternative names': asked(alternative!, preferred!),
    'Nomisma, alternative names that are indexed': {
      ...asked(alternative!, preferred!.concat(alternative!)),
      isControl: true,
    },
    'Nomisma, other languages': asked(preferred!, english),
    'Nomisma, the indexed names': { ...asked(english, preferred!), isControl: true },
  };
}

/** Mondo's names are indexed. The names that the terms it is mapped to have in their own vocabularies are asked. */
export async function mondoNames(): Promise<Record<string, NameSet>> {
  const quads = await readStatements(filesIn('sssom', 'mondo'));
  const labels = quads.get(RDFS.label)!;
  const mondoOf = new Map(linksIn(quads).map(({ subject, object }) => [object.value, subject.value]));
  const variants = labels.flatMap(({ subject, object }) => {
    const uri = mondoOf.get(subject.value);
    return uri ? [{ text: object.value, uri }] : [];
  });
  const indexed = labels.filter(({ subject }) => !mondoOf.has(subject.value));
  return { 'Mondo, names in DOID, MeSH and NCIt': { indexed, variants } };
}

export interface ReconciliationQuality {
  asked: number;
  /** The shares of names whose record comes first, and among the first five. */
  top1: number;
  top5: number;
  matched: number;
  /** Of all the names, those of records that were left out too. */
  falselyMatched: number;
}

/**
 * Asks for up to `most` variants in the Latin alphabet that differ, in more than case, from their record's indexed names.
 * A fifth of the records are left out of the index: any match for one of their names is false.
 */
export async function measureReconciliation(
  { indexed, variants, isControl = false }: NameSet,
  most: number,
): Promise<ReconciliationQuality> {
  const random = seededRandom(1);
  const own = new Map<string, string[]>();
  for (const { subject, object } of indexed) pushTo(own, subject.value, folded(object.value));
  const absent = new Set([...own.keys()].sort().filter(() => random() < ABSENT_SHARE));
  const distinct = new Map(variants.map((variant) => [`${variant.uri} ${folded(variant.text)}`, variant]));
  const sample = [...distinct.keys()]
    .sort()
    .map((key) => ({ ...distinct.get(key)!, order: random() }))
    .filter(({ text, uri }) => isLatin(text) && own.get(uri)?.includes(folded(text)) === isControl)
    .sort((a, b) => a.order - b.order)
    .slice(0, most);

  const registry = await registryOf(indexed.filter(({ subject }) => !absent.has(subject.value)));
  const counts = { present: 0, top1: 0, top5: 0, matched: 0, falselyMatched: 0 };
  for (const { text, uri } of sample) {
    const entities = new Entities(registry, await policyOf(registry), 'http://localhost');
    const result = await candidatesFor(entities, new TypeChecker(entities), { query: text, limit: 5 });
    const place = result.findIndex(({ description }) => description === uri);
    const match = result.find((candidate) => candidate.match);
    counts.present += Number(!absent.has(uri));
    counts.top1 += Number(place === 0);
    counts.top5 += Number(place >= 0);
    if (match) counts[match.description === uri ? 'matched' : 'falselyMatched']++;
  }
  await registry.close();
  const { present, top1, top5, matched, falselyMatched } = counts;
  return {
    asked: sample.length,
    top1: top1 / present,
    top5: top5 / present,
    matched: matched / present,
    falselyMatched: falselyMatched / sample.length,
  };
}
