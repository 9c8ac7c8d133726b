import { execFileSync } from 'node:child_process';
import { createCipheriv, createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { describe, expect, it } from 'vitest';
import { decompress as decompressZstd } from '../../../src/formats/read/input/zstd.js';
import { describeNeeding, findProgram } from '../../support/needs.js';
import { folderOf, link, links, readInputs } from '../read-inputs.js';
import { chunksOf } from '../run-reader.js';

const readBytes = (bytes, options, size) => readInputs({ stream: chunksOf(bytes, size), name: 'data.nt' }, options);
const failure = (code, message) => ({ code, message: expect.stringMatching(message) });
/** Hashes keep it large when compressed. */
const LARGE = links(4000).replace(/\d+/g, (number) => createHash('sha256').update(number).digest('hex'));

for (const program of ['gzip', 'bzip2', 'zstd']) {
  describeNeeding(program, findProgram(program), `${program} input`, () => {
    const compress = (input) => execFileSync(program, ['-c', '-1'], { input });

    it.each([links(3), LARGE])('is read, concatenated too, wherever chunks end (%#)', async (text) => {
      const { quads } = await readBytes(text + link('last'));
      const bytes = Buffer.concat([compress(text), compress(''), compress(link('last'))]);
      for (const size of [13, 65_536]) expect((await readBytes(bytes, {}, size)).quads).toEqual(quads);
    });

    it.each([links(3), LARGE])('is refused when truncated, or followed by other data (%#)', async (text) => {
      const bytes = compress(text);
      const cuts = [6, bytes.length >> 1, bytes.length - 1].map((length) => bytes.subarray(0, length));
      for (const damaged of [...cuts, Buffer.concat([bytes, Buffer.from(link(1))])]) {
        await expect(readBytes(damaged)).rejects.toMatchObject(failure('invalid-input', /^data.nt: .*truncated or/));
      }
    });

    it('is refused when its checksum is wrong', async () => {
      const fromEnd = { gzip: 8, bzip2: 4, zstd: 4 }[program];
      for (let back = fromEnd; back > fromEnd - 3; back--) {
        const bytes = compress(links(3));
        bytes[bytes.length - back] ^= 1;
        await expect(readBytes(bytes)).rejects.toMatchObject(failure('invalid-input', /damaged/));
      }
    });

    it('is refused when it is a bomb', async () => {
      const member = execFileSync(program, ['-c'], { input: `#${'#'.repeat(8_000_000)}\n` });
      await expect(readBytes(Buffer.concat(Array(500).fill(member)), {}, 1024)).rejects.toMatchObject(
        failure('limit-exceeded', /compression bomb/),
      );
    }, 30_000);

    it('counts against maxBytes after decompression', async () => {
      const bytes = compress(links(1000));
      await expect(readBytes(bytes, { maxBytes: 2 * bytes.length })).rejects.toMatchObject({ code: 'limit-exceeded' });
    });
  });
}

describeNeeding('zstd', findProgram('zstd'), 'zstd with a long window', () => {
  it('follows references further back than 32 MiB', async () => {
    const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(2 ** 20));
    const input = Buffer.concat([noise, Buffer.alloc(70 * 2 ** 20), noise]);
    const bytes = execFileSync('zstd', ['-c', '-1', '--long'], { input, maxBuffer: Infinity });
    expect(bytes.length).toBeLessThan(1.5 * noise.length);
    expect(
      Buffer.concat(await Readable.from(decompressZstd(chunksOf(bytes, 65_536), 'data')).toArray()).equals(input),
    ).toBe(true);
  }, 30_000);
});

describeNeeding('GNU tar', process.platform === 'linux' && findProgram('tar'), 'an archive made by tar', () => {
  it.each(['v7', 'oldgnu', 'gnu', 'ustar', 'posix'])('is read in the %s format, with no name', async (format) => {
    const cwd = folderOf({ 'sub/a.nt': links(2) });
    const archive = execFileSync('tar', [`--format=${format}`, '-cf', '-', 'sub'], { cwd });
    const { documents, quads, notices } = await readInputs({ stream: chunksOf(archive) });
    expect([documents, quads.length, notices]).toEqual([[{ name: 'input/sub/a.nt', format: 'ntriples' }], 2, []]);
  });
});

it('refuses a zstd frame that asks for a huge window', async () => {
  const [magic, gibibyteWindow, lastRawBlock] = ['28b52ffd', '00a0', '0900000a'];
  await expect(readBytes(Buffer.from(magic + gibibyteWindow + lastRawBlock, 'hex'))).rejects.toMatchObject(
    failure('limit-exceeded', /window/),
  );
});

it('refuses an empty compressed file, and names a compression that it does not read', async () => {
  const folder = folderOf({ 'a.nt.gz': '', 'b.nt': 'PK\x03\x04' });
  await expect(readInputs(join(folder, 'a.nt.gz'))).rejects.toMatchObject(failure('invalid-input', /truncated/));
  await expect(readInputs(join(folder, 'b.nt'))).rejects.toMatchObject(failure('unknown-format', /zip files/));
});

describe('a tar archive', () => {
  function archiveOf(files) {
    const archive = pack();
    for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
    archive.finalize();
    return buffer(archive);
  }

  it('gives a document for each entry that holds data', async () => {
    const archive = await archiveOf({
      './a.nt': LARGE,
      'notes.txt': LARGE,
      'settings.json': '{"indent": 2}',
      '._a.nt': 'x',
      'sub/b.ttl.gz': gzipSync('<e:s> a <e:T> .'),
    });
    const file = join(folderOf({ 'all.tgz': gzipSync(archive) }), 'all.tgz');
    const { documents, quads, notices } = await readInputs(file);
    expect(documents).toEqual([
      { name: `${file}/a.nt`, path: `${realpathSync(file)}/a.nt`, format: 'ntriples' },
      { name: `${file}/sub/b.ttl.gz`, path: `${realpathSync(file)}/sub/b.ttl.gz`, format: 'turtle' },
    ]);
    expect([quads.length, notices.length]).toEqual([4001, 3]);
  });

  it('takes no parent folder for a hidden one', async () => {
    expect((await readBytes(await archiveOf({ '../a.nt': link(1) }))).quads).toHaveLength(1);
  });

  it('is known by its header on a stream', async () => {
    const { documents } = await readInputs({ stream: chunksOf(await archiveOf({ 'a.nq': link(1) })) });
    expect(documents).toEqual([{ name: 'input/a.nq', format: 'nquads' }]);
  });

  it.each([700, 100_000, -1300, -1024, -2560])('is refused when cut at %i', async (end) => {
    const archive = await archiveOf({ 'a.nt': LARGE, 'b.txt': 'x'.repeat(1000) });
    for (const bytes of [archive.subarray(0, end), gzipSync(archive).subarray(0, end)]) {
      await expect(readBytes(bytes)).rejects.toMatchObject(failure('invalid-input', /truncated/));
    }
  });
});
