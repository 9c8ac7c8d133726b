import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { ReferentError } from '../../common/errors.js';
import { type Config, defaultConfig } from '../../identity/config.js';
import { MAX_PREFERRED_NAMESPACES } from '../../identity/preference.js';
import { asBaseUrl, BASE_URL_RULE } from '../../uri/base-url.js';
import { type AuthorityRule, canonicalize, maskPassword, RESERVED_SCHEMES } from '../../uri/index.js';
import { faultsInWords } from '../../common/words.js';
import { Policy } from '../state/policy.js';
import { expandStrictly } from './storable-uri.js';

const MAX_ENTRIES = 1000;
export const ENDS_IN_HOST = /^[^/]*\/\/[^/?#]*$/;
/** Taken for one URI, such a list would be saved and match nothing. */
const LIST = /^[^<?]+[,;]\s*[a-z][\w.-]*:/i;

function configSchema(expand: (value: string) => string): z.ZodObject & z.ZodType<Config> {
  const uri = z.string().transform((value, context) => {
    try {
      return expand(value);
    } catch (error) {
      context.addIssue((error as Error).message);
      return z.NEVER;
    }
  });
  const uris = z.array(uri).max(MAX_ENTRIES);
  const names = z.array(z.string().min(1)).max(MAX_ENTRIES);
  const namespaces = z.array(uri.transform(canonicalize)).max(MAX_PREFERRED_NAMESPACES);
  const roles = z.record(
    uri,
    z.string().regex(/^(?!(url|hash|reference)$)[\w-]+$/, 'A role is one word, and not url, hash or reference'),
  );
  const prefix = z
    .string()
    .refine((name) => /^[^\s:]+$/.test(name) && !RESERVED_SCHEMES.has(name.toLowerCase()), 'Not usable as a prefix');
  return z.strictObject({
    baseUrl: uri.transform(asBaseUrl).pipe(z.string(BASE_URL_RULE)).nullable(),
    mintNamespace: uri
      .refine((value) => !ENDS_IN_HOST.test(value), 'A name would become part of the host: add a "/"')
      .nullable(),
    prefixes: z.record(prefix, uri),
    // The URI layer checks each rule, and names what is wrong with it.
    rules: z.array(z.custom<AuthorityRule>()).max(MAX_ENTRIES),
    disabledRules: names,
    uriSynonyms: z.record(
      uri,
      z.preprocess((value) => [value].flat(), z.array(uri)),
    ),
    linkPredicates: uris.min(1),
    schemaSameAsSources: names,
    minConfidence: z.number().min(0).max(1),
    merging: z.enum(['careful', 'all']),
    sourcePriority: names,
    uniqueNamespaces: namespaces,
    preferredNamespaces: namespaces,
    thingTypes: uris,
    documentTypes: uris,
    workTypes: uris,
    thingProperties: uris,
    pageProperties: roles,
    topicProperties: roles,
    replacedByProperties: uris,
    replacesProperties: uris,
    deprecatedProperties: uris,
    labelProperties: uris,
  });
}

function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((fault) => ({
    ...fault,
    ...('issues' in fault && { message: fault.issues[0]!.message }),
  }));
  throw new ReferentError(
    'invalid-config',
    maskPassword(`The configuration was not changed. ${faultsInWords(faults)}`),
  );
}

/** Every key and text in a value. */
const textsIn = (value: unknown): unknown[] =>
  typeof value === 'object' && value !== null ? Object.entries(value).flat().flatMap(textsIn) : [value];

/** Checks the configuration that a change gives, and expands the CURIEs in it, by the prefixes that it will have. */
export function parseConfig(current: Policy, change: Partial<Config>): Config {
  const config = { ...current.config, ...change };
  const saved = new Set(textsIn({ ...current.config, rules: [], sourcePriority: [], schemaSameAsSources: [] }));
  // A saved URI was accepted once, perhaps in angle brackets, so it is not taken for a CURIE.
  const expandBy = (policy: Policy) => (value: string) => {
    if (saved.has(value)) return value;
    if (LIST.test(value))
      throw new Error(`"${value}" looks like a list. Give each value apart, or one URI in angle brackets`);
    return expandStrictly(policy, value);
  };
  const prefixes = parse(z.object({ prefixes: configSchema(expandBy(current)).shape.prefixes }), config)
    .prefixes as Config['prefixes'];
  for (const namespace of Object.values(prefixes)) saved.add(namespace);
  const next = new Policy({ ...current.config, prefixes: { ...current.config.prefixes, ...prefixes } });
  // An earlier release may have accepted a value that this one would not, which must not block other changes.
  const unchanged = (Object.keys(current.config) as (keyof Config)[]).filter((name) =>
    isDeepStrictEqual(current.config[name], config[name]),
  );
  const asIn = (from: Config): Partial<Config> => Object.fromEntries(unchanged.map((name) => [name, from[name]]));
  const checked = parse<Config>(configSchema(expandBy(next)), { ...config, prefixes, ...asIn(defaultConfig()) });
  return { ...checked, ...structuredClone(asIn(current.config)) };
}
