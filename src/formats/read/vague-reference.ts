import type { BaseQuad, NamedNode, Term } from '@rdfjs/types';
import type { Vagueness } from '../types.js';

// Some relative references resolve to an IRI that unrelated records share, so that links to it would make them all one.

const vagueTerms = new WeakMap<Term, Vagueness>();

/** Templates leave that where they have no value. */
export const isEmptyReference = (written: string): boolean => written === '' || written === '#';

export const isRootedReference = (written: string): boolean => written.startsWith('/');

/** It starts from the root of a site, of which a saved file's own URL tells nothing. */
export const isRootedInFiles = (written: string, resolved: string): boolean =>
  isRootedReference(written) && resolved.startsWith('file:');

/** Remembers how a resolved IRI was written, if that was vague. */
export function writtenAs<Node extends NamedNode>(written: string, node: Node): Node {
  if (isEmptyReference(written)) vagueTerms.set(node, 'empty');
  else if (isRootedInFiles(written, node.value)) vagueTerms.set(node, 'rooted');
  return node;
}

/** As a subject, an empty reference rightly means the document. */
export const vaguenessOf = ({ subject, object }: BaseQuad): Vagueness | undefined =>
  vagueTerms.get(subject) === 'rooted' ? 'rooted' : vagueTerms.get(object);
