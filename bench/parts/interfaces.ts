import { join } from 'node:path';
import { WRITE_FORMATS } from '../../src/formats/media-types.js';
import { type Interface, INTERFACES } from '../calls/interfaces.js';
import { mixedFile } from '../generate.js';
import { linkFiles, type LinkFormat } from '../link-files.js';
import { withScratchFolder } from '../measure.js';
import { timeCommand, withRegistry } from '../referent.js';
import { heading, median, row, secondsOf, UNITS } from '../report.js';

const ANSWERS = 5;

/** Each answer is taken back, so that every interface meets the same questions. */
async function answerSeconds(db: string, registry: Interface): Promise<[answer: number, undo: number]> {
  const { items } = await withRegistry(db, (own) => own.queue({ limit: ANSWERS }));
  const [answers, undos]: [number[], number[]] = [[], []];
  for (const { id } of items) {
    answers.push(await secondsOf(() => registry.answer(id, 'different')));
    const { entries } = await withRegistry(db, (own) => own.log({ limit: 1 }));
    undos.push(await secondsOf(() => registry.undo(entries[0]!.id)));
  }
  return [median(answers), median(undos)];
}

export function eachInterface(links: number): Promise<void> {
  return withScratchFolder('interfaces', async (folder) => {
    heading(`${links.toLocaleString('en')} links: ${Object.keys(INTERFACES).join(', ')}`);
    const cells = new Map<string, string[]>();
    const note = (work: string, seconds: number): unknown =>
      cells.set(work, [...(cells.get(work) ?? []), UNITS.seconds(seconds)]);
    const [files, db] = [await linkFiles(folder, links), join(folder, 'mixed.db')];
    await timeCommand(db, ['import', mixedFile(links)]);
    for (const [name, open] of Object.entries(INTERFACES)) {
      for (const [format, file] of Object.entries(files)) {
        const importing = (registry: Interface): Promise<number> =>
          secondsOf(() => registry.import(file, format as LinkFormat));
        note(`import ${format}`, await open(join(folder, `${name}-${format}.db`), importing));
      }
      await open(db, async (registry) => {
        for (const format of WRITE_FORMATS) note(`export ${format}`, await secondsOf(() => registry.export(format)));
        note('candidates', await secondsOf(() => registry.candidates()));
        const [answer, undo] = await answerSeconds(db, registry);
        note('answer, to one of the first questions', answer);
        note('undo of that', undo);
      });
    }
    for (const [work, timings] of cells) row(work, ...timings);
  });
}
