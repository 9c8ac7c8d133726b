import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from './exit-codes.js';
import { parseSize } from '../common/sizes.js';
import { type FORMATS, formatsCalled } from '../formats/media-types.js';
import { pageSize } from '../registry/cursors.js';
import type { WriteOptions } from '../registry/types.js';

/** Reports a value that the library refuses as a usage error, with that exit code. */
function parsedBy<T>(parse: (value: string) => T): (value: string) => T {
  return (value) => {
    try {
      return parse(value);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };
}

/** An empty value is most often a shell variable that was never set. */
export function nonEmpty(value: string): string {
  if (value === '') throw new InvalidArgumentError('It is empty.');
  return value;
}

export const size = parsedBy(parseSize);

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The library calls it `by`. */
const curatorOption = (): Option =>
  Object.assign(new Option('--as <name>', "who, for the log (default: the system's user)").argParser(nonEmpty), {
    attributeName: () => 'by',
  });

/** Adds the flags that every write has. `writeOptionsOf` hands them to the library. */
export const withWriteFlags = (command: Command): Command =>
  command
    .option('--dry-run', 'show what would follow, and write nothing')
    .option('--uris', 'list each URI whose preferred URI changes')
    .option('--confirm <token>', 'write only if the effects are still those of the dry run that gave this')
    .option('--comment <text>', 'why, for the log')
    .addOption(curatorOption());

export const writeOptionsOf = ({ dryRun, uris, confirm, comment, by }: WriteOptions): WriteOptions => ({
  dryRun,
  uris,
  confirm,
  comment,
  by,
});

/** For a command that writes only with one flag. */
export function assertWrites(
  { dryRun, uris, confirm, comment }: WriteOptions,
  isSet: boolean | undefined,
  flag: string,
): void {
  const given = Object.entries({ 'dry-run': dryRun, uris, confirm, comment }).find(([, value]) => value !== undefined);
  if (given && !isSet) throw new UsageError(`--${given[0]} goes with ${flag}.`);
}

export const limitOption = (description: string): Option =>
  new Option('--limit <n>', description).argParser(parsedBy((value) => pageSize(Number(value), 0)));

export function formatOption(flags: string, description: string, choices: readonly (keyof typeof FORMATS)[]): Option {
  // The value goes on as typed, since an extension may stand for several formats.
  const check = (value: string): string => formatsCalled(value, choices) && value;
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser(parsedBy(check));
}
