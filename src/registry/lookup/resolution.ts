import { thresholds } from '../../common/thresholds.js';
import { Least } from '../../collections/least.js';
import { compareText } from '../../collections/maps.js';
import { idOfTerm } from '../../identity/ids.js';
import { type DocumentNote, replacementsOf, type TopicNote } from '../../identity/notes.js';
import type { Pace } from '../../threads/pace.js';
import type { Identity, UriRules } from '../../uri/index.js';
import { decodeCursor, encodeCursor } from '../cursors.js';
import type { Summary } from '../../store/layout/cluster-record.js';
import type { ClusterRef, Resolution } from '../types.js';

/** Of `documents`, and of `about`. */
export const LISTED_PER_PAGE = 1000;

/** A document that has several roles is listed under the one that says most. Configured roles come before these. */
const VAGUE_ROLES = ['description', 'page', 'url', 'reference', 'hash'];

export const refOf = ({ anchor, preferred, size }: Summary): ClusterRef => ({ id: idOfTerm(anchor), preferred, size });

export function documentNotes({ kind, extras }: Summary): DocumentNote[] {
  return (extras.notes ?? []).filter((note): note is DocumentNote => {
    if (note.type !== 'document' || (note.ifThing && kind !== 'thing')) return false;
    return kind !== 'document' || (note.role !== 'hash' && note.role !== 'url');
  });
}

export function topicNotes({ kind, extras }: Summary): TopicNote[] {
  return kind === 'document' ? (extras.notes ?? []).filter((note) => note.type === 'topic') : [];
}

type Document = Resolution['documents'][number];

/** The last entry that each list of a resolution has shown. It is empty for a list that has ended. */
export interface Shown {
  member: string;
  document: Document;
  topic: string;
}

export function shownBefore(cursor: string): Shown {
  const [member, role, uri, topic] = decodeCursor<[string, string, string, string]>(cursor, ['', '', '', '']);
  return { member, document: { uri, role }, topic };
}

const compareDocuments = (a: Document, b: Document): number =>
  a.role === b.role
    ? compareText(a.uri, b.uri)
    : VAGUE_ROLES.indexOf(a.role) - VAGUE_ROLES.indexOf(b.role) || compareText(a.role, b.role);

/** Each document once, whatever its spellings and roles. */
export class DocumentList {
  private readonly byKey = new Map<string, Document>();

  constructor(private readonly rules: UriRules) {}

  add(uri: string, role: string): void {
    const { key } = this.rules.identify(uri);
    const [document, rival] = [{ uri, role }, this.byKey.get(key)];
    if (!rival || compareDocuments(document, rival) < 0) this.byKey.set(key, document);
  }

  all(): Document[] {
    return [...this.byKey.values()].sort(compareDocuments);
  }

  /** With one more than a page if there are more. */
  async page(pace: Pace, after?: Document): Promise<Document[]> {
    const page = new Least(LISTED_PER_PAGE + 1, compareDocuments, after);
    await pace.forEach(this.byKey.values(), (document) => page.add(document));
    return page.sorted();
  }
}

/** For the few notes of a short row, which all have a URI. */
export function listDocuments(notes: DocumentNote[], rules: UriRules): Document[] {
  if (notes.length < 2) return notes.map(({ uri, role }) => ({ uri: uri!, role }));
  const list = new DocumentList(rules);
  for (const { uri, role } of notes) list.add(uri!, role);
  return list.all();
}

/** Each list starts at the cursor, and has one more than a page if there are more. */
export function presentResolution(
  { asked, identity }: { asked: string; identity: Pick<Identity, 'canonical' | 'key'> },
  node: number,
  summary: Summary,
  documents: Document[],
  about: string[],
  members?: string[],
): Resolution {
  const uris = members ?? summary.uris;
  const lastMember =
    (members?.length ?? summary.size) > thresholds.membersPerPage && uris[thresholds.membersPerPage - 1];
  const lastDocument = documents.length > LISTED_PER_PAGE ? documents[LISTED_PER_PAGE - 1] : undefined;
  const lastTopic = about.length > LISTED_PER_PAGE && about[LISTED_PER_PAGE - 1];
  const resolution: Resolution = {
    uri: asked,
    canonical: identity.canonical,
    found: true,
    kind: summary.kind,
    id: summary.anchor === 0 ? null : idOfTerm(summary.anchor),
    uriId: node === 0 ? null : idOfTerm(node),
    preferred: summary.preferred,
    size: summary.size,
    equivalents: uris.length > thresholds.membersPerPage ? uris.slice(0, thresholds.membersPerPage) : uris,
    documents: lastDocument ? documents.slice(0, LISTED_PER_PAGE) : documents,
    about: lastTopic ? about.slice(0, LISTED_PER_PAGE) : about,
  };
  const replacements = replacementsOf(summary.extras.notes, identity.key);
  if (replacements) resolution.retired = true;
  if (replacements?.length) resolution.replacedBy = replacements[0];
  if (lastMember || lastDocument || lastTopic)
    resolution.next = encodeCursor(
      lastMember || '',
      lastDocument?.role ?? '',
      lastDocument?.uri ?? '',
      lastTopic || '',
    );
  return resolution;
}
