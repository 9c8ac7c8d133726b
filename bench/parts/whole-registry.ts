import { join } from 'node:path';
import { chainFile, chainUri, linksFile } from '../generate.js';
import { withScratchFolder } from '../measure.js';
import { openRegistry, timeCommand } from '../referent.js';
import { heading, row, secondsOf, UNITS } from '../report.js';

const CHAIN = 1_000_000;
const TIGHT_BUDGET = '300M';

export function wholeRegistry(usual: number): Promise<void> {
  return withScratchFolder('registry', async (folder) => {
    heading(`Work on a whole registry of ${usual.toLocaleString('en')} links: time, peak memory`);
    const plainDb = join(folder, 'plain.db');
    await timeCommand(plainDb, ['import', linksFile(usual), '--source', 'links']);
    for (const args of [
      ['clusters'],
      ['changes'],
      ['check'],
      ['compact'],
      ['backup', join(folder, 'backup.db')],
      ['suspects'],
      ['conflicts'],
      ['changes', '--uris'],
      ['config', 'set', 'minConfidence', '0.6'],
      ['drop-source', 'links'],
    ]) {
      const { seconds, peakBytes } = await timeCommand(plainDb, args);
      row(args.slice(0, args[1]?.startsWith('--') ? 2 : 1).join(' '), UNITS.seconds(seconds), UNITS.bytes(peakBytes));
    }

    heading('A chain of a million links');
    const chain = await openRegistry(join(folder, 'chain.db'));
    row('import', UNITS.seconds(await secondsOf(() => chain.import(chainFile(CHAIN)))));
    row('explain, from end to end', UNITS.seconds(await secondsOf(() => chain.explain(chainUri(0), chainUri(CHAIN)))));
    row(
      'unlink, in the middle',
      UNITS.seconds(await secondsOf(() => chain.unlink(chainUri(CHAIN / 2), chainUri(CHAIN / 2 + 1)))),
    );
    await chain.close();
  });
}

/** The budget is well under what any of these takes in one part. */
export function inParts(usual: number): Promise<void> {
  return withScratchFolder('registry', async (folder) => {
    heading(`${usual.toLocaleString('en')} links with --memory ${TIGHT_BUDGET}: time, peak memory`);
    for (const args of [
      ['import', linksFile(usual), '--source', 'links'],
      ['check'],
      ['config', 'set', 'minConfidence', '0.6'],
      ['drop-source', 'links'],
      ['compact'],
    ]) {
      const { seconds, peakBytes } = await timeCommand(join(folder, 'tight.db'), [...args, '--memory', TIGHT_BUDGET]);
      row(args[0]!, UNITS.seconds(seconds), UNITS.bytes(peakBytes));
    }
  });
}
