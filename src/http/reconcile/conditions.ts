import { isPlaceholder } from '../../formats/tables/bare-identifiers.js';
import { isNoName } from '../../identity/merging/labels.js';
import { MISSING_WORDS } from '../../uri/authorities/forms.js';
import type { Entities, Found } from './entities.js';
import { findCondition, type Property } from './properties.js';
import type { Query } from './requests.js';

/** How many of a candidate's values are looked up, to compare their equivalents and labels too. */
const VALUES_FOLLOWED = 50;

/** What a query says of one property. */
export interface Condition {
  property: Property;
  /** The entities that the values name. */
  named: Found[];
  /** Each way to write a value, by `spelling`. */
  values: string[];
  /** The values are words for none, which speak against nobody. One may be meant, as `NA` for Namibia. */
  mayBeEmpty: boolean;
}

export interface Fit {
  /** How many conditions it meets. One for which it has no value is neither met nor contradicted. */
  met: number;
  isContradicted: boolean;
  /** It has one of the given identifiers. */
  isIdentified: boolean;
}

const spelling = (text: string): string => text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

/** A property that the registry does not know says nothing of any candidate, and is passed over. */
export async function conditionsOf(entities: Entities, { properties = [] }: Query): Promise<Condition[]> {
  const conditions: Condition[] = [];
  for (const { pid, v } of properties) {
    const property = findCondition(pid, entities.policy);
    const given = v.filter(({ id }) => !(property?.identifies ? isPlaceholder(id.trim()) : id === ''));
    if (!property || given.length === 0) continue;
    const named: Found[] = [];
    for (const name of given.flatMap(({ id }) => [id, ...(property.urisFor?.(id) ?? [])])) {
      const found = await entities.find(name);
      if (found) named.push(found);
    }
    const values = [
      ...given.flatMap(({ id, name }) => [id, entities.policy.expand(id), ...(name ? [name] : [])]),
      ...named.flatMap(({ resolution }) => [...resolution.equivalents, entities.keyOf(resolution.canonical)]),
    ];
    const mayBeEmpty = given.every(({ id }) => isNoName(id) || MISSING_WORDS.includes(id.trim().replace(/^#/, '')));
    conditions.push({ property, named, values: values.map(spelling), mayBeEmpty });
  }
  return conditions;
}

const DATE = /^(-?\d{3,4})-(0\d|1[0-2])(?:-(\d\d)(?:[t ](\d\d:[\d:.]+(?:z|[+-][\d:]+)?))?)?(?!\d)/;
const YEAR = /^-?\d{1,4}$/;

/** A year, a month or a day agrees with any time within it. */
function isWithin(value: string, period: string): boolean {
  const [, year, month, day, time] = DATE.exec(value) ?? [];
  if (YEAR.test(period)) return Number(period) === Number(YEAR.test(value) ? value : year);
  if (day === undefined) return false;
  const instant = (text: string): number => Date.parse(text.replace(' ', 't').toUpperCase());
  return (
    [`${year}-${month}`, `${year}-${month}-${day}`].includes(period) || (!!time && instant(value) === instant(period))
  );
}

/** A spreadsheet writes 1950 as `1950.0`. Other numbers may be codes, in which a zero counts. */
function agree(stored: string, given: string): boolean {
  const [a, b] = [stored, given].map((value) => value.replace(/^(-?\d+)\.0+$/, '$1')) as [string, string];
  return a === b || isWithin(a, b) || (DATE.exec(b)?.[3] !== undefined && isWithin(b, a));
}

const numericAmong = (values: string[]): string[] => values.filter((value) => /^-?\d/.test(value));

/** A URI can be given by its bare identifier. */
function shortForms(value: string): string[] {
  const bare = /^[a-z][\w+.-]*:(?:\S*[/#:=])?([^\s/#:=]+)\/?$/i.exec(value)?.[1];
  return bare === undefined ? [] : [bare, bare.replace(/^[a-z]+_(?=\d+$)/i, '')];
}

export async function fitOf(entities: Entities, found: Found, conditions: Condition[]): Promise<Fit> {
  const fit = { met: 0, isContradicted: false, isIdentified: false };
  for (const { property, values, mayBeEmpty } of conditions) {
    const own = await property.valuesOf(found, entities);
    if (own.length === 0) continue;
    const followed = property.identifies ? [] : own.filter((value) => /^\S+:\S+$/.test(value));
    const others = await entities.findAll(followed.slice(0, VALUES_FOLLOWED));
    const forms = own.concat(
      others.flatMap((other) => [other?.resolution.equivalents ?? [], other?.label ?? []].flat()),
    );
    const numeric = property.identifies ? [] : numericAmong(own).map(spelling);
    const isMet =
      forms.flatMap((form) => [form, ...shortForms(form)]).some((form) => values.includes(spelling(form))) ||
      numericAmong(values).some((value) => numeric.some((one) => agree(one, value)));
    if (isMet) {
      fit.met++;
      fit.isIdentified ||= property.identifies === true;
    } else if (!mayBeEmpty) fit.isContradicted = true;
  }
  return fit;
}
