import type { SaxesTagNS } from 'saxes';
import { NAMESPACES } from '../../../common/vocabulary.js';
import { LIMITS, mebibytes } from '../../limits.js';
import { RdfXmlGrammar, type GrammarHost } from './rdfxml-grammar.js';
import type { XmlHandler } from './xml-events.js';
import { XmlLiteral } from './xml-literal.js';

/** https://www.w3.org/TR/rdf-syntax-grammar/#section-attribute-node */
const UNQUALIFIED_RDF_ATTRIBUTES = new Set(['ID', 'about', 'resource', 'parseType', 'type']);
const STRUCTURED_PARSE_TYPES = new Set(['Resource', 'Collection']);

const RDF_ELEMENT: SaxesTagNS = {
  name: 'rdf:RDF',
  prefix: 'rdf',
  local: 'RDF',
  uri: NAMESPACES.rdf,
  attributes: {},
  ns: {},
  isSelfClosing: false,
};

export interface RdfXmlHost extends GrammarHost {
  overLimit(reason: string): Error;
}

/** Passes XML to the grammar, mending what it would lose or mangle. */
export class RdfXmlHandler implements XmlHandler {
  private readonly grammar: RdfXmlGrammar;
  private literal: XmlLiteral | undefined;
  private sawRoot = false;
  private pendingText = '';
  /** The innermost element has had no child. */
  private inLeaf = false;

  constructor(private readonly host: RdfXmlHost) {
    this.grammar = new RdfXmlGrammar(host);
  }

  open(tag: SaxesTagNS): void {
    if (this.literal) {
      this.literal.open(tag);
      return this.checkLiteral();
    }
    if (!this.sawRoot) this.openRoot(tag);
    this.rejectPendingText();
    this.inLeaf = true;
    const parseType = this.qualifyAttributes(tag);
    this.grammar.openElement(tag);
    if (parseType === 'Literal') this.literal = new XmlLiteral();
  }

  text(text: string): void {
    if (this.literal) {
      this.literal.addText(text);
      return this.checkLiteral();
    }
    this.pendingText = text;
  }

  close(): void {
    if (this.literal?.depth) return this.literal.close();
    if (this.literal) this.grammar.addText(this.literal.text);
    else if (this.inLeaf && this.grammar.takesText) this.grammar.addText(this.pendingText);
    else this.rejectPendingText();
    this.literal = undefined;
    this.pendingText = '';
    this.inLeaf = false;
    this.grammar.closeElement();
  }

  /** A node element may be the root, but the library ignores the root's attributes, `rdf:about` among them. */
  private openRoot(tag: SaxesTagNS): void {
    this.sawRoot = true;
    if (tag.uri === '' || tag.local === 'html') {
      throw this.host.invalid(`this is not RDF/XML: its root element is <${tag.name}>, not <rdf:RDF>`);
    }
    if (tag.uri !== NAMESPACES.rdf || tag.local !== 'RDF') this.grammar.openElement(RDF_ELEMENT);
  }

  /** Returns the element's parse type, with any that RDF 1.1 does not define as `Literal`. */
  private qualifyAttributes({ attributes }: SaxesTagNS): string | undefined {
    let parseType: string | undefined;
    for (const name in attributes) {
      const attribute = attributes[name]!;
      if (attribute.uri === '' && UNQUALIFIED_RDF_ATTRIBUTES.has(name)) attribute.uri = NAMESPACES.rdf;
      if (attribute.uri === '' && !/^xml/i.test(name)) {
        this.host.stray('An attribute without a namespace is no property.', `${name}="${attribute.value}"`);
      }
      if (attribute.uri !== NAMESPACES.rdf || attribute.local !== 'parseType') continue;
      if (attribute.value === 'Triple') throw this.host.invalid('RDF 1.2 triple terms are not read from RDF/XML');
      if (!STRUCTURED_PARSE_TYPES.has(attribute.value)) attribute.value = 'Literal';
      parseType = attribute.value;
    }
    return parseType;
  }

  private rejectPendingText(): void {
    if (/\S/.test(this.pendingText))
      this.host.stray('This text is not the value of a property.', this.pendingText.trim());
    this.pendingText = '';
  }

  private checkLiteral(): void {
    if (this.literal!.text.length > LIMITS.lineBytes) {
      throw this.host.overLimit(`an XML literal is over the limit of ${mebibytes(LIMITS.lineBytes)}`);
    }
  }
}
