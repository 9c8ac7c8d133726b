/** Characters that one entity may stand for, once the entities inside it are expanded. */
const MAX_ENTITY_LENGTH = 64 * 1024;
const MAX_ENTITY_DEPTH = 16;

const PREDEFINED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

// Comments and quoted text are matched too, so that a declaration inside them is passed over.
const DOCTYPE_TOKEN =
  /<!--[^]*?(?:-->|$)|<!ENTITY\s+([^\s%"'<]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)|"[^"]*"|'[^']*'/g;
const CHARACTER_REFERENCE = /&#(?:x([\da-fA-F]{1,6})|(\d{1,7}));/g;
const ENTITY_REFERENCE = /&([^\s&;]+);/g;

export interface EntityHost {
  /** Told of every character that expansion produces. Throws when there are too many. */
  charge(length: number): void;
  invalid(reason: string): Error;
  overLimit(reason: string): Error;
}

/**
 * Adds a DOCTYPE's general entities to a parser's table. Each is expanded when first used, so that one which is
 * external or too large harms only a document that uses it. https://www.w3.org/TR/xml/#sec-entexpand
 */
export function defineEntities(doctype: string, table: Record<string, string>, host: EntityHost): void {
  const declared = new Map<string, string | undefined>();
  const expanded = new Map(Object.entries(PREDEFINED));

  for (const [, name, doubleQuoted, singleQuoted] of doctype.matchAll(DOCTYPE_TOKEN)) {
    if (name === undefined || declared.has(name) || expanded.has(name)) continue;
    declared.set(name, doubleQuoted ?? singleQuoted);
    Object.defineProperty(table, name, { get: () => use(name, 1) });
  }

  function use(name: string, depth: number): string {
    const text = expanded.get(name) ?? expand(name, depth);
    expanded.set(name, text);
    host.charge(text.length);
    return text;
  }

  function expand(name: string, depth: number): string {
    if (!declared.has(name)) throw host.invalid(`the entity &${name}; is not declared`);
    const value = declared.get(name)?.replace(CHARACTER_REFERENCE, toCharacter);
    if (value === undefined) throw host.invalid(`the entity &${name}; is external, and Referent fetches nothing`);
    if (value.includes('<')) throw host.invalid(`the entity &${name}; holds markup, and only text entities are read`);
    if (depth > MAX_ENTITY_DEPTH) {
      throw host.overLimit(`the entity &${name}; refers to itself, or entities nest over ${MAX_ENTITY_DEPTH} deep`);
    }
    const text = value.replace(ENTITY_REFERENCE, (reference, inner: string) =>
      inner.startsWith('#') ? reference.replace(CHARACTER_REFERENCE, toCharacter) : use(inner, depth + 1),
    );
    if (text.length > MAX_ENTITY_LENGTH) {
      throw host.overLimit(`the entity &${name}; expands to over ${MAX_ENTITY_LENGTH} characters`);
    }
    return text;
  }

  function toCharacter(reference: string, hex: string | undefined, decimal: string | undefined): string {
    const code = hex === undefined ? Number(decimal) : parseInt(hex, 16);
    if (code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
      throw host.invalid(`${reference} is not a character`);
    }
    return String.fromCodePoint(code);
  }
}
