import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VARIED_LINES } from '../data/varied-lines.js';
import { withScratchFolder } from '../measure.js';
import { withOxigraph } from '../peers/oxigraph.js';
import { timeCommand } from '../referent.js';
import { compare, heading } from '../report.js';

export async function variedData(statements: number): Promise<void> {
  heading(`Import of ${statements.toLocaleString('en')} statements of one sort: Referent, Oxigraph, ratio`);
  for (const [name, lineOf] of Object.entries(VARIED_LINES)) {
    await withScratchFolder('varied', async (folder) => {
      const file = join(folder, 'data.nq');
      writeFileSync(file, Array.from({ length: statements }, (_, n) => lineOf(n)).join(''));
      const { seconds } = await timeCommand(join(folder, 'data.db'), ['import', file, '--strict']);
      await withOxigraph(file, async ({ load }) => compare(name, 'seconds', seconds, load.seconds));
    });
  }
}
