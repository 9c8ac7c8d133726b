import type { Conflict, Suspect } from '../../registry/types.js';

/** A cluster as the browser gets it. Links name their ends by place in `nodes`, to keep a large one small. */
export interface GraphData {
  nodes: GraphNode[];
  links: [from: number, to: number, type: LinkType][];
  /** The most suspect links, and the first held ones. */
  suspects: Suspect[];
  held: Conflict[];
  totals: { members: number; links: number; suspects: number; held: number; groups: number; undrawnDocuments: number };
}

export interface GraphNode {
  uri: string;
  /** Its variants that links use. */
  spellings?: string[];
  /** A label, or else the end of its URI. With the site, it is enough to tell nodes apart. */
  name: string;
  site: string;
  /** Absent for what lies outside the cluster: a document about it, or the far end of a held link. */
  community?: number;
  isDocument?: boolean;
  isPreferred?: boolean;
}

/** From the plainest to the one that most needs to be seen. */
export const LINK_TYPES = ['link', 'about', 'suspect', 'held'] as const;

export type LinkType = (typeof LINK_TYPES)[number];
