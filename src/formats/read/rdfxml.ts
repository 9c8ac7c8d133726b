import { BatchBuilder } from './batch-builder.js';
import type { Reader } from './reader.js';
import { RdfXmlHandler } from './xml/rdfxml-handler.js';
import { XmlEvents } from './xml/xml-events.js';

/** https://www.w3.org/TR/rdf-syntax-grammar/ */
export const readRdfXml: Reader = (bytes, context) => {
  const builder = new BatchBuilder(context);
  const xml = new XmlEvents(context.name);
  const handler = new RdfXmlHandler({
    base: context.base,
    statement: (quad) => builder.addQuad(quad, xml.line),
    stray: (reason, text) => builder.reject(reason, text, xml.line),
    invalid: (problem) => xml.invalid(problem),
    overLimit: (problem) => xml.overLimit(problem),
  });
  return xml.read(bytes, handler, builder);
};
