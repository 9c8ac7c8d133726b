import type * as RDF from '@rdfjs/types';
import { isBlank, isLanguageTag, isLiteral, literalText } from '../../../formats/term-text.js';
import type { TermText, TextQuad } from '../../../formats/types.js';

const WRITABLE_IRI = /^[a-z][a-z\d+.-]*:[^\0- <>"{}|^`\\]*$/i;

/**
 * A query can make terms that RDF lacks, such as `IRI("a b")`, and which would break out of their place in a result.
 * They count as an error in their expression, which leaves a variable unbound.
 */
export function resultText(term: RDF.Term | undefined): TermText | undefined {
  switch (term?.termType) {
    case 'NamedNode':
      return WRITABLE_IRI.test(term.value) ? term.value : undefined;
    case 'BlankNode':
      return `_:${term.value.replace(/\W/g, (character) => `x-${character.charCodeAt(0)}-`) || 'x-'}`;
    case 'Literal': {
      const { language, datatype } = term;
      const isWritable = language ? isLanguageTag(language) : WRITABLE_IRI.test(datatype.value);
      return isWritable ? literalText(term.value, { language, datatype: datatype.value }) : undefined;
    }
    default:
      return undefined;
  }
}

/** Nothing for an illegal triple: https://www.w3.org/TR/sparql11-query/#construct */
export function resultTriple(quad: RDF.Quad): TextQuad | undefined {
  const [subject, predicate, object] = [quad.subject, quad.predicate, quad.object].map(resultText);
  if (!subject || !predicate || !object || isLiteral(subject) || isLiteral(predicate) || isBlank(predicate))
    return undefined;
  return [subject, predicate, object, ''];
}
