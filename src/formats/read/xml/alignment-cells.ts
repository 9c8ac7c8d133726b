import type { SaxesTagNS } from 'saxes';
import { baseOf } from './base.js';
import type { XmlHandler } from './xml-events.js';
import { resolveAgainst } from '../resolve-against.js';
import { VagueReferences } from '../vague-reference.js';

/** Files write it with and without the `#`. */
const ALIGNMENT_NAMESPACE = /^(?:https?:\/\/knowledgeweb\.semanticweb\.org\/heterogeneity\/alignment[#/]?)?$/;

const FIELDS = ['entity1', 'entity2', 'relation', 'measure'] as const;
type Field = (typeof FIELDS)[number];

export interface Cell extends Partial<Record<Field, string>> {
  line: number;
  /** An end is an EDOAL expression, not a named entity. */
  complex?: boolean;
  repeated?: Field;
}

const fieldOf = (name: string): Field | undefined => FIELDS.find((field) => field === name);
const isEntity = (field: Field): boolean => field === 'entity1' || field === 'entity2';

/** In any namespace, or none. */
function attributeOf({ attributes }: SaxesTagNS, local: string): string | undefined {
  for (const name in attributes) if (attributes[name]!.local === local) return attributes[name]!.value;
  return undefined;
}

/** Finds cells by their elements, since many published alignments are XML but not valid RDF/XML. */
export class AlignmentCells implements XmlHandler {
  sawAlignment = false;
  private readonly bases: (string | undefined)[];
  private readonly vague = new VagueReferences();
  /** The spelling of the namespace that was seen last. */
  private namespace: string | undefined;
  private cell: Cell | undefined;
  private field: Field | undefined;
  /** Of the open element, below its cell. */
  private depth = 0;

  constructor(
    base: string | undefined,
    private readonly position: { line: number },
    private readonly onCell: (cell: Cell) => void,
  ) {
    this.bases = [base];
  }

  open(tag: SaxesTagNS): void {
    this.bases.push(baseOf(tag, this.bases.at(-1), this.vague));
    if (!this.cell) return this.openOutsideCell(tag);
    if (++this.depth === 1) this.field = this.isInAlignmentNamespace(tag) ? fieldOf(tag.local) : undefined;
    if (!this.field || !isEntity(this.field)) return;

    const reference = attributeOf(tag, 'resource') ?? attributeOf(tag, 'about');
    if (reference !== undefined && this.depth <= 2) this.set(this.field, this.resolve(reference.trim()));
    else if (this.depth > 1) this.cell.complex = true;
  }

  text(text: string): void {
    if (this.field && this.depth === 1 && /\S/.test(text)) this.set(this.field, text.trim());
  }

  close(): void {
    this.bases.pop();
    if (!this.cell) return;
    if (this.depth === 0) {
      this.onCell(this.cell);
      this.cell = undefined;
    } else if (--this.depth === 0) this.field = undefined;
  }

  private openOutsideCell(tag: SaxesTagNS): void {
    if (!this.isInAlignmentNamespace(tag)) return;
    const isCell = tag.local === 'Cell' || (tag.local === 'map' && attributeOf(tag, 'parseType') !== undefined);
    if (isCell || tag.local === 'Alignment') this.sawAlignment = true;
    if (!isCell) return;
    this.cell = { line: this.position.line };
    for (const name in tag.attributes) {
      const { local, value } = tag.attributes[name]!;
      const field = fieldOf(local);
      if (field) this.set(field, value.trim());
    }
  }

  private isInAlignmentNamespace({ uri }: SaxesTagNS): boolean {
    if (uri !== this.namespace && ALIGNMENT_NAMESPACE.test(uri)) this.namespace = uri;
    return uri === this.namespace;
  }

  /** A vague reference stays as it is, so that its cell is rejected. */
  private resolve(reference: string): string {
    const iri = resolveAgainst(reference, this.bases.at(-1));
    return this.vague.vaguenessOf(reference, iri) ? reference : iri;
  }

  private set(field: Field, value: string): void {
    if (this.cell![field] !== undefined) this.cell!.repeated = field;
    this.cell![field] = value;
  }
}
