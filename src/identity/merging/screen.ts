import { rarelyDuplicates } from '../spaces.js';
import { LABELLED } from '../traits.js';
import { LEAST_RIVAL_SPACES } from './evidence/rival-communities.js';
import { BOTH, personhoodOf } from './evidence/rival-types.js';
import { LEAST_GROUP } from './groups.js';

interface Tally {
  component: number;
  members: number;
  labelled: number;
}

/**
 * Tells, by counting alone, the components in which inference can hold nothing, which is nearly all of them. It takes
 * one component after another. Each kind of evidence needs a condition here that is true whenever it finds rivals.
 */
export class Screen {
  private readonly tallies = new Map<number, Tally>();
  private component = 0;
  private members = 0;
  /** The most members that one space has. */
  private mostInSpace = 0;
  private repeatedSpaces = 0;
  private hasRivals = false;
  private personhoods = 0;

  begin(): void {
    this.component++;
    this.members = this.mostInSpace = this.repeatedSpaces = this.personhoods = 0;
    this.hasRivals = false;
  }

  /** Takes some members of one space, of which so many have a label. */
  add(space: number, members: number, labelled: number): void {
    this.members += members;
    if (space === 0) return;
    let tally = this.tallies.get(space);
    if (!tally) this.tallies.set(space, (tally = { component: 0, members: 0, labelled: 0 }));
    if (tally.component !== this.component) {
      tally.component = this.component;
      tally.members = tally.labelled = 0;
    }
    if (tally.members < 2 && tally.members + members >= 2) this.repeatedSpaces++;
    tally.members += members;
    this.mostInSpace = Math.max(this.mostInSpace, tally.members);
    tally.labelled += labelled;
    this.hasRivals ||= tally.labelled > 1 || (tally.members > 1 && rarelyDuplicates(space));
  }

  addPersonhood(personhood: number): void {
    this.personhoods |= personhood;
  }

  /** `cycles` is at least the number of links that could go without splitting the component. Each group has one. */
  mayHold(cycles: number): boolean {
    if (this.personhoods === BOTH) return true;
    // Links within one space excuse each other.
    if (this.mostInSpace === this.members) return false;
    return (
      this.hasRivals || (cycles >= 2 && this.members >= 2 * LEAST_GROUP && this.repeatedSpaces >= LEAST_RIVAL_SPACES)
    );
  }
}

/** Whether a member can be a rival of another in its space. */
export const mayRivalInSpace = (space: number, traits: number): boolean =>
  (traits & LABELLED) !== 0 || rarelyDuplicates(space);

/** Whether a member can be anybody's rival by inference. A branch of members that cannot changes no decision. */
export const mayBeRival = (space: number, traits: number): boolean =>
  mayRivalInSpace(space, traits) || personhoodOf(traits) !== 0;
