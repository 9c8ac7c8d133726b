import { runProgram } from '../measure.js';
import { COMMAND } from '../referent.js';
import { medianMs } from '../report.js';
import { type Asked, freshUri, oneLink, type Subject, type Timings } from './subject.js';

const ROUNDS = 3;

/** Each is given one link on standard input. */
const COMMANDS: Record<string, (asked: Asked) => string[]> = {
  parse: ({ uri }) => [uri],
  canonicalize: ({ uri }) => [uri],
  resolve: ({ uri }) => [uri],
  describe: ({ uri }) => [uri],
  explain: ({ uri, other }) => [uri, other],
  search: ({ label }) => [label],
  suspects: ({ uri }) => [uri],
  stats: () => [],
  sources: () => [],
  conflicts: () => [],
  config: () => [],
  rewrite: () => ['-'],
  link: (asked) => [asked.uri, freshUri(asked)],
  unlink: (asked) => [asked.uri, freshUri(asked)],
  register: ({ uri }) => [uri, '--kind', 'thing'],
  unregister: ({ uri }) => [uri],
  prefer: ({ other }) => [other],
  import: ({ uri }) => ['-', '--source', uri],
  'drop-source': ({ uri }) => [uri],
};

export async function timeCommands({ db, asked }: Subject): Promise<Timings> {
  const timings: Timings = new Map();
  for (const [name, argumentsOf] of Object.entries(COMMANDS)) {
    const run = (one: Asked): Promise<string> =>
      runProgram(process.execPath, [COMMAND, name, ...argumentsOf(one), '--db', db], oneLink(one));
    timings.set(name, await medianMs(ROUNDS, (round) => run(asked[round]!)));
  }
  return timings;
}
