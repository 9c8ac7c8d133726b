import { Readable } from 'node:stream';

/** The items of non-empty batches as an object stream. `Readable.from` would await each item. */
export function unbatched<Item>(batches: AsyncIterable<Item[]>): Readable {
  const iterator = batches[Symbol.asyncIterator]();
  return new Readable({
    objectMode: true,
    read() {
      iterator.next().then(
        ({ done, value }) => {
          if (done) this.push(null);
          else for (const item of value) this.push(item);
        },
        (error: Error) => this.destroy(error),
      );
    },
    destroy(error, callback) {
      Promise.resolve(iterator.return?.()).then(() => callback(error), callback);
    },
  });
}
