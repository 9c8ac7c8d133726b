import { Phrase } from '../../collections/byte-writer.js';
import { thresholds } from '../../common/thresholds.js';
import { idOfTerm } from '../../identity/ids.js';
import { KINDS } from '../../identity/traits.js';
import type { Head } from '../../store/layout/cluster-record.js';
import type { ClusterRow } from '../../store/layout/member-index/cluster-row.js';
import { type MemberWriter, StemPhrases } from '../../store/layout/member-index/member-writer.js';
import type { Resolution } from '../types.js';
import { presentResolution } from './resolution.js';

/** A phrase for each kind. */
const aroundKind = (before: string, after: string): Map<string, Phrase> =>
  new Map(KINDS.map((kind) => [kind, new Phrase(before + kind + after)]));

const [FIRST_CELL, NEXT_CELL, KIND_CELL] = [new StemPhrases(''), new StemPhrases('\t'), aroundKind('\t', '\t')];

// The text of `JSON.stringify(answer.resolution())`, around its values. A stored URI has nothing that JSON escapes.
const URI = new StemPhrases('{"uri":"');
const CANONICAL = new StemPhrases('","canonical":"');
const KIND = aroundKind('","found":true,"kind":"', '","id":"');
const URI_ID = new Phrase('","uriId":"');
const BEFORE_PREFERRED = '","preferred":"';
const PREFERRED = new StemPhrases(BEFORE_PREFERRED);
const SIZE = new Phrase('","size":');
const [FIRST_EQUIVALENT, NEXT_EQUIVALENT] = [new StemPhrases(',"equivalents":["'), new StemPhrases('","')];
const END = new Phrase('"],"documents":[],"about":[]}');

/** From this size on, a cluster's list is copied sooner than it is written, and is likely to be asked for again. */
const SIZE_WORTH_KEEPING = 24;
const MAX_KEPT_BYTES = 32 * 2 ** 20;

/** For the larger clusters of one state: the JSON from `preferred` on, which is the same for all their members. */
export class Endings {
  private readonly byAnchor = new Map<number, Uint8Array>();
  private bytes = 0;

  /** Gives none for a small cluster, or once there is no room. A list that is cut needs its cursor, so it always gets one. */
  of(answer: PlainAnswer): Uint8Array | undefined {
    const { anchor, size } = answer.head;
    const isCut = size > thresholds.membersPerPage;
    if (size < SIZE_WORTH_KEEPING && !isCut) return undefined;
    const kept = this.byAnchor.get(anchor);
    const isFull = this.bytes > MAX_KEPT_BYTES;
    if (kept || (isFull && !isCut)) return kept;
    const json = JSON.stringify(answer.resolution());
    const ending = new TextEncoder().encode(json.slice(json.lastIndexOf(BEFORE_PREFERRED)));
    if (isFull) return ending;
    this.byAnchor.set(anchor, ending);
    this.bytes += ending.length;
    return ending;
  }
}

/** A URI whose whole answer is in one row: a member as it is spelled, with no documents, topics or further pages. */
export class PlainAnswer {
  constructor(
    private readonly asked: string,
    private readonly canonical: string,
    private readonly row: ClusterRow,
    readonly head: Head,
    private readonly endings: Endings,
  ) {}

  resolution(): Resolution {
    const { asked, canonical, row } = this;
    // Only a retired member is told by its key, and a plain row has none.
    return presentResolution({ asked, identity: { canonical, key: '' } }, row.node(), row.summary(), [], []);
  }

  /** Its `uri`, `preferred`, `kind` and `id`, with tabs between. */
  writeCells(cells: MemberWriter): void {
    const { asked, row, head } = this;
    if (asked === this.canonical) row.writeMember(cells, FIRST_CELL);
    else cells.text(asked);
    row.writePreferred(cells, NEXT_CELL);
    cells.phrase(KIND_CELL.get(head.kind)!).ascii(idOfTerm(head.anchor));
  }

  writeJson(json: MemberWriter): void {
    const { asked, row, head } = this;
    if (asked === this.canonical) row.writeMember(json, URI);
    else json.text(JSON.stringify({ uri: asked }).slice(0, -2));
    row.writeMember(json, CANONICAL);
    const id = idOfTerm(head.anchor);
    const uriIdPlace = json.phrase(KIND.get(head.kind)!).ascii(id).phrase(URI_ID).length;
    const ending = this.endings.of(this);
    if (ending) return void json.ascii(idOfTerm(row.node())).bytes(ending);
    // The URI's own id is known once the members are written. It is as long as any other.
    row.writePreferred(json.ascii(id), PREFERRED);
    const node = row.writeMembers(json.phrase(SIZE).ascii(`${head.size}`), FIRST_EQUIVALENT, NEXT_EQUIVALENT);
    if (node !== head.anchor) json.overwrite(uriIdPlace, idOfTerm(node));
    json.phrase(END);
  }
}
