import type { SaxesAttributeNS, SaxesTagNS } from 'saxes';
import { compareText } from '../../../collections/maps.js';

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#x9;',
  '\n': '&#xA;',
  '\r': '&#xD;',
};

const escape = (text: string, special: RegExp): string => text.replace(special, (character) => ESCAPES[character]!);
const attributeText = (name: string, value: string): string => ` ${name}="${escape(value, /[&<"\t\n\r]/g)}"`;

const declaresNamespace = ({ name, prefix }: SaxesAttributeNS): boolean => prefix === 'xmlns' || name === 'xmlns';

/** The content of an `rdf:parseType="Literal"` element, by https://www.w3.org/TR/xml-exc-c14n/ without comments. */
export class XmlLiteral {
  text = '';
  private readonly elements: { name: string; declared: Map<string, string> }[] = [];

  get depth(): number {
    return this.elements.length;
  }

  open(tag: SaxesTagNS): void {
    const attributes = Object.values(tag.attributes)
      .filter((attribute) => !declaresNamespace(attribute))
      .sort((a, b) => compareText(a.uri, b.uri) || compareText(a.local, b.local));
    const declared = new Map<string, string>();
    for (const { prefix, uri } of [tag, ...attributes.filter((attribute) => attribute.prefix !== '')]) {
      if (prefix !== 'xml' && this.namespaceInScope(prefix) !== uri) declared.set(prefix, uri);
    }
    this.elements.push({ name: tag.name, declared });

    const declarations = [...declared]
      .sort(([a], [b]) => compareText(a, b))
      .map(([prefix, uri]) => attributeText(prefix === '' ? 'xmlns' : `xmlns:${prefix}`, uri));
    const values = attributes.map(({ name, value }) => attributeText(name, value));
    this.text += `<${tag.name}${declarations.join('')}${values.join('')}>`;
  }

  addText(text: string): void {
    this.text += escape(text, /[&<>\r]/g);
  }

  close(): void {
    this.text += `</${this.elements.pop()!.name}>`;
  }

  private namespaceInScope(prefix: string): string {
    return this.elements.findLast(({ declared }) => declared.has(prefix))?.declared.get(prefix) ?? '';
  }
}
