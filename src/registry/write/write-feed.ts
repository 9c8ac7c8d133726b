import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { appendToFeed, ClusterChanges, EventList, uriChangesOfWrite } from '../feed/index.js';
import type { UriChange } from '../types.js';
import type { Cause } from './outcome.js';
import type { Workspace } from './workspace.js';

/** What one write has to tell the feed, and has not stored yet. */
export class WriteFeed {
  readonly clusterChanges: ClusterChanges;
  moves: ReadonlyTuples = new Tuples();
  /** The index was made anew with no old one to compare it with, so the feed gets the one event `rebuilt`. */
  hasLostTrack = false;

  constructor(
    private readonly cause: Cause,
    private readonly firstTerm: number,
  ) {
    this.clusterChanges = new ClusterChanges(cause === 'import' ? firstTerm : undefined);
  }

  async endPart(workspace: Workspace): Promise<void> {
    await this.saveEvents(workspace, this.clusterChanges.events());
    this.clusterChanges.clearEvents();
    this.moves = new Tuples();
  }

  end(workspace: Workspace): Promise<void> {
    const { clusterChanges } = this;
    if (!this.hasLostTrack) return this.saveEvents(workspace, [...clusterChanges.events(), ...clusterChanges.counts()]);
    const rebuilt = new EventList('rebuilt');
    rebuilt.add([]);
    return this.saveEvents(workspace, [rebuilt]);
  }

  async listUris(workspace: Workspace): Promise<UriChange[]> {
    await this.saveMoves(workspace, undefined);
    return uriChangesOfWrite(workspace.state);
  }

  private async saveEvents(workspace: Workspace, events: EventList[]): Promise<void> {
    const { state, counters, transaction } = workspace;
    const cursor = await appendToFeed(state, this.cause, events, transaction);
    await this.saveMoves(workspace, cursor > counters.lastChange ? cursor : undefined);
    counters.movesFrom ??= counters.lastChange;
    counters.lastChange = cursor;
  }

  private saveMoves({ state, counters, transaction }: Workspace, cursor: number | undefined): Promise<void> {
    const write = { version: counters.version + 1, cursor, firstTerm: this.firstTerm };
    return state.moves.add(transaction, write, this.moves);
  }
}
