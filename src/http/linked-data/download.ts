import { allPages } from '../../common/all-pages.js';
import { isBlank } from '../../formats/term-text.js';
import type { RdfWriteFormat, TextQuad } from '../../formats/types.js';
import { writeRdf } from '../../formats/write/rdf.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import { sendStream } from '../../protocol/send-stream.js';
import { quadOf } from '../../registry/lookup/statements.js';
import type { Description, Resolution, Statement } from '../../registry/types.js';
import type { Call } from '../routing/call.js';
import { asExport } from '../routing/as-export.js';
import { framing } from './description.js';
import type { Representation } from './representation.js';

const LONGEST_FILE_NAME = 60;

async function wholeResolution({ registry, baseUrl }: Call<object>, first: Resolution): Promise<Resolution> {
  const pages = [first];
  for (let cursor; (cursor = pages.at(-1)!.next);)
    pages.push((await registry.resolve(first.uri, { baseUrl, cursor })) as Resolution);
  return {
    ...first,
    equivalents: pages.flatMap((page) => page.equivalents),
    documents: pages.flatMap((page) => page.documents),
    about: pages.flatMap((page) => page.about),
    next: undefined,
  };
}

/** Each page brings what is said of its blank nodes, so two pages can bring the same. */
async function* allStatements({ registry, baseUrl }: Call<object>, first: Description): AsyncGenerator<Statement[]> {
  const seen = new Set<string>();
  const isNew = (statement: Statement): boolean =>
    !isBlank(statement.subject) || seen.size < seen.add(quadOf(statement).join('\n')).size;
  const pageAt = async (cursor?: string): Promise<Description> =>
    cursor ? registry.describe(first.resolution.uri, { baseUrl, deep: true, cursor }) : first;
  for await (const { statements } of allPages(pageAt)) yield statements.filter(isNew);
}

async function* asQuads(head: TextQuad[], pages: AsyncIterable<Statement[]>): AsyncGenerator<TextQuad[]> {
  yield head;
  for await (const statements of pages) yield statements.map(quadOf);
}

async function* asJson(head: object, pages: AsyncIterable<Statement[]>): AsyncGenerator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"statements":[`;
  let separator = '\n';
  for await (const statements of pages) {
    if (statements.length === 0) continue;
    yield separator + statements.map((statement) => JSON.stringify(statement)).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}

/** Letters and digits alone, so that the name is safe on every file system. */
async function fileNameOf({ registry }: Call<object>, { preferred, id }: Resolution): Promise<string> {
  const [name = ''] = Object.values((await registry.names([`<${preferred}>`])).names);
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [id ?? 'resource'];
  return [...words.join('-')].slice(0, LONGEST_FILE_NAME).join('');
}

/** All that is said of a URI and its equivalents, from one state, as a file that is named for it. */
export function sendDownload(call: Call<object>, uri: string, representation: Representation): Promise<void> {
  const { registry, baseUrl, res, service } = call;
  const { format, mediaType, suffix } = representation;
  return asExport(service, async () => {
    const first = await registry.describe(uri, { baseUrl, deep: true });
    const { label, successor } = first;
    const resolution = await wholeResolution(call, first.resolution);
    const pages = allStatements(call, first);
    const text =
      format === 'json'
        ? asJson({ resolution, successor, label }, pages)
        : writeRdf(format as RdfWriteFormat, asQuads(framing(resolution, baseUrl), pages), NAMESPACES);
    res.attachment(`${await fileNameOf(call, resolution)}.${suffix}`);
    await sendStream(res, { 'Content-Type': `${mediaType}; charset=utf-8` }, text);
  });
}
