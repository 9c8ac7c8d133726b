import { pushTo } from '../../collections/maps.js';
import { FOAF } from '../../common/vocabulary.js';
import type { UriRules } from '../../uri/index.js';
import type { Config } from '../config.js';
import { ANY_WORK, TYPED_ANY_DOCUMENT, TYPED_DOCUMENT, TYPED_PAGE, TYPED_THING, TYPED_WORK } from '../traits.js';
import { CLASS_TREES } from './class-trees.js';
import { familyTraitsOf } from './families.js';

/** What the configured types say of an instance. A listed class stands for the classes below it too. */
export class Types {
  private readonly kinds = new Map<string, number>();
  private readonly works: Set<string>;
  /** By the key of a namespace, where each class's parents are worked out on first use. */
  private readonly trees: { start: string; official: string; subclasses: string; parents?: Map<string, string[]> }[];

  constructor(
    config: Config,
    private readonly rules: UriRules,
  ) {
    for (const type of config.thingTypes) this.kinds.set(this.keyOf(type), TYPED_THING);
    for (const type of config.documentTypes)
      this.kinds.set(this.keyOf(type), type === FOAF.Document ? TYPED_ANY_DOCUMENT : TYPED_PAGE);
    this.works = new Set(config.workTypes.map((type) => this.keyOf(type)));
    this.trees = CLASS_TREES.flatMap(({ namespaces, subclasses }) =>
      namespaces.map((namespace) => ({
        start: this.keyOf(`${namespace}A`).slice(0, -1),
        official: namespaces[0]!,
        subclasses,
      })),
    );
  }

  /** The nearest listed class gives the kind, so a user can make an exception of a subclass. */
  traitsOf(key: string): number {
    const lineage = this.lineageOf(key);
    const kind = lineage.map((type) => this.kinds.get(type)).find(Boolean) ?? 0;
    if (kind & TYPED_DOCUMENT) return kind;
    const families = familyTraitsOf(lineage);
    if (!lineage.some((type) => this.works.has(type))) return kind | families;
    return kind | TYPED_WORK | (families || ANY_WORK);
  }

  /** The class, then those above it, nearest first. */
  lineageOf(key: string): string[] {
    const tree = this.trees.find(({ start }) => key.startsWith(start));
    if (tree === undefined) return [key];
    const parents = (tree.parents ??= parentsIn(tree.subclasses));
    const names = new Set([key.slice(tree.start.length)]);
    for (const name of names) for (const parent of parents.get(name) ?? []) names.add(parent);
    return [key, ...[...names].map((name) => this.keyOf(tree.official + name))];
  }

  private keyOf(uri: string): string {
    return this.rules.identify(uri).key;
  }
}

function parentsIn(subclasses: string): Map<string, string[]> {
  const parents = new Map<string, string[]>();
  let parent = '';
  for (const word of subclasses.trim().split(/\s+/)) {
    if (word.endsWith(':')) parent = word.slice(0, -1);
    else pushTo(parents, word, parent);
  }
  return parents;
}
