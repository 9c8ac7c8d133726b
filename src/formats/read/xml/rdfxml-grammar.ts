import type { NamedNode, Literal, Quad } from '@rdfjs/types';
import { RdfXmlParser, type IActiveTag } from 'rdfxml-streaming-parser';
import type { SaxesAttributeNS, SaxesTagNS } from 'saxes';
import { NAMESPACES } from '../../../common/vocabulary.js';
import { labellingFactory, termFactory } from '../term-factory.js';
import { baseOf } from './base.js';
import { resolveAgainst } from '../resolve-against.js';
import { VagueReferences } from '../vague-reference.js';

/** Marks an attribute value as an IRI. XML text cannot hold this character. */
const IRI_MARK = '\0';
const ABOUT = `${NAMESPACES.rdf}about`;

export interface GrammarHost {
  base: string | undefined;
  statement(quad: Quad): void;
  invalid(reason: string): Error;
  /** Content that is in no statement, and that the grammar would drop or misread without a word. */
  stray(reason: string, text: string): void;
}

/**
 * rdfxml-streaming-parser's grammar, fed by a parser of ours. It checks no IRI here: one bad IRI would end the document,
 * and it removes dot segments from absolute IRIs.
 */
export class RdfXmlGrammar extends RdfXmlParser {
  /** The element opened last is a property whose value can be text. */
  takesText = false;
  private readonly vague = new VagueReferences();

  constructor(private readonly host: GrammarHost) {
    super({ baseIRI: host.base, validateUri: false, dataFactory: labellingFactory() });
  }

  openElement(tag: SaxesTagNS): void {
    this.onTag(tag);
  }

  addText(text: string): void {
    this.onText(text);
  }

  closeElement(): void {
    this.onCloseTag();
  }

  override push(quad: Quad): boolean {
    const { predicate, object } = quad;
    if (predicate.value !== ABOUT) this.host.statement(quad);
    else this.host.stray('On a property, write rdf:resource, and not rdf:about.', `rdf:about="${object.value}"`);
    return true;
  }

  override newParseError(message: string): Error {
    return this.host.invalid(`the RDF/XML is not valid: ${message.replace(/\.$/, '')}`);
  }

  override valueToUri(value: string, { baseIRI }: IActiveTag): NamedNode {
    return this.vague.mark(value, termFactory.namedNode(resolveAgainst(value, baseIRI)));
  }

  override createLiteral(value: string, activeTag: IActiveTag): Literal {
    if (value[0] === IRI_MARK) return termFactory.namedNode(value.slice(1)) as unknown as Literal;
    return super.createLiteral(value, activeTag);
  }

  protected override attachSaxListeners(): void {}

  protected override onTagResource(tag: SaxesTagNS, active: IActiveTag, parent: IActiveTag, isRoot: boolean): void {
    super.onTagResource(applyScope(tag, active, '', this.vague), active, parent, isRoot);
    this.takesText = false;
  }

  protected override onTagProperty(tag: SaxesTagNS, active: IActiveTag, parent: IActiveTag): void {
    super.onTagProperty(applyScope(tag, active, IRI_MARK, this.vague), active, parent);
    this.takesText = Boolean(active.predicate) && !active.hadChildren;
  }
}

/**
 * The library reads attributes in order, so `xml:base`, `xml:lang` and `rdf:nodeID` would miss those before them. It also
 * ignores `xml:base` on a property, leaves an `rdf:type` attribute unresolved, and makes a literal of it on a property.
 */
function applyScope(tag: SaxesTagNS, active: IActiveTag, typeMark: string, vague: VagueReferences): SaxesTagNS {
  active.baseIRI = baseOf(tag, active.baseIRI, vague);
  const { attributes } = tag;
  const language = attributes['xml:lang'];
  if (language) active.language = language.value.toLowerCase();
  if ('xml:base' in attributes) delete attributes['xml:base'];

  let nodeId: SaxesAttributeNS | undefined;
  for (const name in attributes) {
    const attribute = attributes[name]!;
    // The library would copy each declaration to every element below it.
    if (attribute.prefix === 'xmlns') delete attributes[name];
    if (attribute.uri !== NAMESPACES.rdf) continue;
    if (attribute.local === 'type') attribute.value = typeMark + resolveAgainst(attribute.value, active.baseIRI);
    if (attribute.local === 'nodeID') nodeId = attribute;
  }
  return nodeId ? { ...tag, attributes: { [nodeId.name]: nodeId, ...attributes } } : tag;
}
