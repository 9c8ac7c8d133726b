/** The results in order, with work started on up to `depth` further items while the caller has one in hand. */
export async function* workAhead<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  depth: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    // A failure is thrown in its turn, if the caller gets that far.
    result.catch(() => {});
    if (started.push(result) > depth) yield started.shift()!;
  }
  while (started.length > 0) yield started.shift()!;
}
