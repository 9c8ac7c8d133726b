import type { BaseQuad, NamedNode, Term } from '@rdfjs/types';
import type { Vagueness } from '../types.js';

// Some relative references resolve to an IRI that unrelated records share, so that links to it would make them all one.

const vagueTerms = new WeakMap<Term, Vagueness>();

/** Templates leave that where they have no value. */
export const isEmptyReference = (written: string): boolean => written === '' || written === '#';

export const isRootedReference = (written: string): boolean => written.startsWith('/');

/** It starts from the root of a site, of which a saved file's own URL tells nothing. */
const isRootedInFiles = (written: string, resolved: string): boolean =>
  isRootedReference(written) && resolved.startsWith('file:');

/** Each IRI is compared with these. Past so many, every file's URL counts as one. */
const MOST_ROOTED_FOLDERS = 100;

/** Tells the vague references of one document. */
export class VagueReferences {
  /** Of the prefixes and bases that were declared from the root of a site. */
  readonly #rootedFolders: string[] = [];

  /** Takes a prefix or a base. */
  declare(written: string, iri: string): void {
    if (!isRootedInFiles(written, iri) || this.#isInRootedFolder(iri)) return;
    const folders = this.#rootedFolders;
    folders.push(folders.length < MOST_ROOTED_FOLDERS ? iri.slice(0, iri.lastIndexOf('/') + 1) : 'file:');
  }

  /** `written` is the reference that resolved to the IRI, if there was one. */
  vaguenessOf(written: string | undefined, iri: string): Vagueness | undefined {
    if (this.#isInRootedFolder(iri)) return 'rooted';
    if (written === undefined) return undefined;
    return isEmptyReference(written) ? 'empty' : isRootedInFiles(written, iri) ? 'rooted' : undefined;
  }

  /** Remembers it with the node, if it is vague. */
  mark<Node extends NamedNode>(written: string | undefined, node: Node): Node {
    const vagueness = this.vaguenessOf(written, node.value);
    if (vagueness) vagueTerms.set(node, vagueness);
    return node;
  }

  #isInRootedFolder(iri: string): boolean {
    return this.#rootedFolders.length > 0 && this.#rootedFolders.some((folder) => iri.startsWith(folder));
  }
}

/** As a subject, an empty reference rightly means the document. */
export const vaguenessOf = ({ subject, object }: BaseQuad): Vagueness | undefined =>
  vagueTerms.get(subject) === 'rooted' ? 'rooted' : vagueTerms.get(object);
