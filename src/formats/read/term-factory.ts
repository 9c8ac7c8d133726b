import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';
import { RDF as RDF_TERMS, XSD } from '../../common/vocabulary.js';
import { plainLabel } from '../term-text.js';

const STRING = DataFactory.namedNode(XSD.string);
const LANGUAGE_STRING = DataFactory.namedNode(RDF_TERMS.langString);

/** n3's own literal joins its parts into one string, and splits it wrongly when the datatype is invalid. */
class Literal implements RDF.Literal {
  readonly termType = 'Literal';

  constructor(
    readonly value: string,
    readonly datatype: RDF.NamedNode,
    readonly language = '',
    readonly direction: RDF.Literal['direction'] = '',
  ) {}

  equals(other: RDF.Term | null | undefined): boolean {
    if (other?.termType !== 'Literal') return false;
    return other.value === this.value && other.language === this.language && other.datatype.equals(this.datatype);
  }
}

function literal(value: string, tag?: string | RDF.NamedNode | RDF.DirectionalLanguage): RDF.Literal {
  if (!tag) return new Literal(value, STRING);
  if (typeof tag === 'string') return new Literal(value, LANGUAGE_STRING, tag);
  return 'termType' in tag ? new Literal(value, tag) : new Literal(value, LANGUAGE_STRING, tag.language, tag.direction);
}

/** Keeps blank node labels as they were written. */
export const termFactory = { ...(DataFactory as unknown as RDF.DataFactory), literal } satisfies RDF.DataFactory;

/**
 * For a syntax with unlabelled blank nodes. They are numbered within the document, so that every read gives the same
 * labels, and a written label never meets a made one.
 */
export function labellingFactory(): RDF.DataFactory {
  let unlabelled = 0;
  const blankNode = (label?: string): RDF.BlankNode =>
    DataFactory.blankNode(label === undefined ? `a${unlabelled++}` : `b${plainLabel(label)}`);
  return { ...termFactory, blankNode };
}
