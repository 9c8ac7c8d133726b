import { pushTo } from '../../../collections/maps.js';
import { namesAgree } from '../../names/compare.js';
import { namesIn } from '../../names/name.js';
import { BLANK_SPACE } from '../../spaces.js';
import type { Label, Member, Rivals } from '../component.js';
import { chiefAmong, isShortFor } from '../labels.js';
import { asRivals, type Facts, pairUp, sharingASpace } from './duplicates.js';

/** So many different names are compared in pairs. More are no longer variants of one. */
const MOST_NEAR_NAMES = 100;

/**
 * Two records of one publisher, with different names, that both claim an outside identifier: the usual result of
 * copying a record and forgetting to change its links. A registered thing is a record, whichever way its links point.
 */
export function rivalRecords(facts: Facts): Rivals[] {
  const { members, links } = facts;
  if (!members.some(({ labels }) => labels.length > 0)) return [];
  const claimants = new Set<number>();
  for (const { a, b, claims } of links)
    if (members[a]!.space !== members[b]!.space) for (const { subject } of claims) claimants.add(subject);
  const isRecord = ({ labels, registered }: Member, at: number): boolean =>
    labels.length > 0 && (registered || claimants.has(at));
  const lists: number[][] = [];
  const namesakes: [number, number][] = [];
  for (const records of sharingASpace(members, isRecord)) {
    for (const alike of namesakesAmong(members, records)) pairUp(alike, namesakes);
    const areBlank = members[records[0]!]!.space === BLANK_SPACE;
    for (const own of areBlank ? byPublisher(members, records) : [records]) lists.push(own);
    for (const alike of nearNamesakesAmong(members, records, areBlank)) pairUp(alike, namesakes);
  }
  return asRivals('rival-records', lists, facts, namesakes);
}

/**
 * Lists of records in which one's chief name is a label of the others. A name in English or in no language is compared
 * only with others of that kind. Alternative names alone are no sign: a copied record keeps them, and namesakes share them.
 */
function namesakesAmong(members: Member[], records: number[]): number[][] {
  const byName = new Map<string, number[]>();
  const foreign = new Set<string>();
  for (const record of records) {
    for (const { name, isMain } of chiefAmong(members[record]!.labels)) {
      pushTo(byName, name, record);
      if (!isMain) foreign.add(name);
    }
  }
  for (const record of records)
    for (const { name, isMain } of members[record]!.labels)
      if (isMain || foreign.has(name)) byName.get(name)?.push(record);
  return [...byName.values()];
}

/** A blank node is in no namespace, so its publisher is the source of its label. */
function byPublisher(members: Member[], blanks: number[]): number[][] {
  const bySource = new Map<number, number[]>();
  for (const blank of blanks)
    for (const source of new Set(members[blank]!.labels.map(({ source }) => source))) pushTo(bySource, source, blank);
  return [...bySource].sort(([a], [b]) => a - b).map(([, own]) => own);
}

/**
 * Each mention of a thing is a blank node of its own, so two of them do not claim to be two things as two URIs do. They
 * are rivals only if their names are clearly different, which "J. Smith" and "John Smith" are not. Between URIs, only a
 * name in parts is allowed to be short.
 */
function nearNamesakesAmong(members: Member[], records: number[], areBlank: boolean): number[][] {
  if (!areBlank && !records.some((record) => members[record]!.labels.some(({ isComposed }) => isComposed))) return [];
  const byText = new Map<string, { label: Label; record: number }>();
  for (const record of records)
    for (const label of chiefAmong(members[record]!.labels))
      if (!byText.get(label.text)?.label.isComposed) byText.set(label.text, { label, record });
  if (byText.size > MOST_NEAR_NAMES) return [];
  const named = [...byText].map(([text, one]) => ({ ...one, names: areBlank ? namesIn([text]) : [] }));
  return named.flatMap((one, at) =>
    named
      .slice(at + 1)
      .filter((other) =>
        areBlank
          ? namesAgree(one.names, other.names) !== false
          : isShortFor(one.label, other.label) || isShortFor(other.label, one.label),
      )
      .map((other) => [one.record, other.record]),
  );
}
