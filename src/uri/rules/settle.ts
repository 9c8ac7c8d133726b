import { compareText } from '../../collections/maps.js';
import type { Matched } from './matcher.js';

/** Real chains have two or three steps. A rule that feeds itself could go on for as long as the URI is. */
const MOST_STEPS = 16;

export interface Settled {
  /** The respellings on the way, in order. */
  steps: Matched[];
  key: string;
  match: Matched['match'] | undefined;
}

/**
 * Respells a URI until no rule changes it, since one rule's official spelling may be another's input.
 * The outcome depends only on where the chain ends, so all variants share it. An endless chain changes nothing.
 */
export function settle(uri: string, respell: (uri: string) => Matched | undefined): Settled {
  const steps: Matched[] = [];
  const visited = [uri];
  let key = uri;
  while (steps.length < MOST_STEPS) {
    const step = respell(key);
    if (step === undefined || step.key === key) return { steps, key, match: step?.match };
    steps.push(step);
    key = step.key;
    if (visited.includes(key)) return leaveCycle(steps, visited.indexOf(key));
    visited.push(key);
  }
  return { steps: [], key: uri, match: undefined };
}

/** Where rules disagree on the official spelling, the first rule has its way. The first that knows a kind gives it. */
function leaveCycle(steps: Matched[], start: number): Settled {
  const cycle = steps.slice(start).sort((a, b) => a.match.rank - b.match.rank || compareText(a.key, b.key));
  const winner = cycle[0]!;
  const { match } = cycle.find((step) => step.match.role !== 'spelling') ?? winner;
  const startsAtKey = start === 0 && winner === steps.at(-1);
  const arrival = startsAtKey ? 0 : steps.findIndex((step) => step.key === winner.key) + 1;
  return { steps: steps.slice(0, arrival), key: winner.key, match };
}
