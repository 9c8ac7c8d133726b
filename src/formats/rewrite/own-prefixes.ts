import { spanOf, textOf } from '../../collections/spans.js';
import { createPrefixMap } from '../../uri/index.js';
import { isNamespace } from '../tables/identifiers.js';
import { parseMetadata } from '../tables/sssom-metadata.js';
import type { RewriteRowsOptions } from './rewrite-rows.js';

/** `above` is the text before a table's rows. Metadata that is not YAML is a comment like any other. */
function prefixesIn(above: string, name: string): [string, string][] {
  const yaml = (above.match(/(?<=^\uFEFF?#).*/gm) ?? []).join('\n');
  try {
    return parseMetadata(yaml, name).prefixes.filter(([, namespace]) => isNamespace(namespace));
  } catch {
    return [];
  }
}

/** The CURIEs of an SSSOM table mean what its `curie_map` says, where the registry has another namespace for a prefix. */
export function withOwnPrefixes(above: string, options: RewriteRowsOptions): RewriteRowsOptions {
  const { prefixes: known, rules, name } = options;
  const clashing = prefixesIn(above, name).filter(([prefix, namespace]) => {
    const other = known.expand(`${prefix}:`);
    return other !== `${prefix}:` && other !== namespace && !rules.joinNamespaces(other, namespace);
  });
  if (clashing.length === 0) return options;
  const own = createPrefixMap(Object.fromEntries(clashing));
  const shortened = (uri: string): string => {
    const curie = known.compact(uri) ?? uri;
    return own.compact(uri) ?? (own.expand(curie) === curie ? curie : uri);
  };
  return {
    ...options,
    async replace(values) {
      const texts = values.map(textOf);
      const uris = texts.map((text) => (own.expand(text) === text ? known.expand(text) : own.expand(text)));
      const replaced = await options.replace(uris.map((uri) => spanOf(uri)));
      return replaced.map((uri, at) => (uri && uris[at] !== texts[at] ? spanOf(shortened(textOf(uri))) : uri));
    },
  };
}
