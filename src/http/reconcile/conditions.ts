import { isPlaceholder } from '../../formats/tables/bare-identifiers.js';
import { isNoName } from '../../identity/merging/labels.js';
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
    const given = v.filter(({ id }) => !(property?.identifies ? isPlaceholder(id.trim()) : isNoName(id)));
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
    conditions.push({ property, named, values: values.map(spelling) });
  }
  return conditions;
}

const DATE = /^(-?\d{1,4})(?:\.0|-(\d\d)(?:-(\d\d))?)?(?:t[\d:.]+)?(?:z|[+-]\d\d:\d\d)?$/;
const NUMBER = /^[+-]?\d{1,15}(?:\.\d+)?$/;

/** Numbers are compared by value, and dates as far as both go. */
function areEqualInValue(a: string, b: string): boolean {
  if (NUMBER.test(a) && NUMBER.test(b)) return Number(a) === Number(b);
  const [first, second] = [DATE.exec(a), DATE.exec(b)];
  if (!first || !second || (a.includes('t') && b.includes('t'))) return false;
  return [1, 2, 3].every((part) => !first[part] || !second[part] || Number(first[part]) === Number(second[part]));
}

/** A URI can be given by its bare identifier. */
function shortForms(value: string): string[] {
  const bare = /^[a-z][\w+.-]*:(?:\S*[/#:=])?([^\s/#:=]+)\/?$/i.exec(value)?.[1];
  return bare === undefined ? [] : [bare, bare.replace(/^[a-z]+_(?=\d+$)/i, '')];
}

export async function fitOf(entities: Entities, found: Found, conditions: Condition[]): Promise<Fit> {
  const fit = { met: 0, isContradicted: false, isIdentified: false };
  for (const { property, values } of conditions) {
    const own = await property.valuesOf(found, entities);
    if (own.length === 0) continue;
    const followed = property.identifies ? [] : own.filter((value) => /^\S+:\S+$/.test(value));
    const others = await entities.findAll(followed.slice(0, VALUES_FOLLOWED));
    const forms = own.concat(
      others.flatMap((other) => [other?.resolution.equivalents ?? [], other?.label ?? []].flat()),
    );
    const isMet =
      forms.flatMap((form) => [form, ...shortForms(form)]).some((form) => values.includes(spelling(form))) ||
      (!property.identifies && own.map(spelling).some((one) => values.some((value) => areEqualInValue(one, value))));
    if (isMet) {
      fit.met++;
      fit.isIdentified ||= property.identifies === true;
    } else fit.isContradicted = true;
  }
  return fit;
}
