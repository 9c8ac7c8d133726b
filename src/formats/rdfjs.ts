import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';
import { isBlank, isLiteral, literalTag, literalValue } from './term-text.js';
import type { TermText, TextQuad } from './types.js';

function textToTerm(text: TermText): RDF.NamedNode | RDF.BlankNode | RDF.Literal | RDF.DefaultGraph {
  if (text === '') return DataFactory.defaultGraph();
  if (isBlank(text)) return DataFactory.blankNode(text.slice('_:'.length));
  if (!isLiteral(text)) return DataFactory.namedNode(text);
  const { language, datatype } = literalTag(text);
  return DataFactory.literal(literalValue(text), datatype === undefined ? language : DataFactory.namedNode(datatype));
}

export function textToQuad([subject, predicate, object, graph]: TextQuad): RDF.Quad {
  return DataFactory.quad(
    textToTerm(subject) as RDF.Quad_Subject,
    textToTerm(predicate) as RDF.Quad_Predicate,
    textToTerm(object) as RDF.Quad_Object,
    textToTerm(graph) as RDF.Quad_Graph,
  );
}
