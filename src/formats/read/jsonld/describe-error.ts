import createProcessor, { type ProcessorError } from 'jsonld';
import { isRecord } from '../../../common/is-record.js';
import { quotable } from '../batch-builder.js';
import { canonicalJson } from './native-values.js';
import { original } from './stand-ins.js';

const FINDS = ['term', 'value', 'element', 'keyword', 'languageMap'];

/** The processor names only the whole context. This finds the first entry with which a start of it fails alike. */
async function faultyEntryOf({ message, details }: ProcessorError): Promise<object | undefined> {
  const entries = Object.entries(isRecord(details?.context) ? details.context : {});
  const documentLoader = async (): Promise<{ document: object }> => ({ document: { '@context': {} } });
  const failsWith = (count: number): Promise<boolean> =>
    createProcessor()
      .expand({ '@context': Object.fromEntries(entries.slice(0, count)) }, { documentLoader })
      .then(
        () => false,
        (error: Error) => error.message === message,
      );
  let [passing, failing] = [0, entries.length];
  if (!(await failsWith(failing))) return undefined;
  while (failing - passing > 1) {
    const middle = (passing + failing) >>> 1;
    if (await failsWith(middle)) failing = middle;
    else passing = middle;
  }
  return Object.fromEntries(entries.slice(passing, failing));
}

/** The cause, and what shows its place. */
export async function describeError(error: ProcessorError): Promise<string> {
  const { message, details = {} } = error;
  const key = FINDS.find((name) => name in details);
  const found = key ? details[key] : await faultyEntryOf(error);
  const cause = quotable(original(message).replace(/^Invalid JSON-LD syntax; |\.$/g, ''));
  return `this is not valid JSON-LD: ${cause}.${found === undefined ? '' : ` Found: ${quotable(canonicalJson(found))}`}`;
}
