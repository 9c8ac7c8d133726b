/** Every page of a listing, each fetched when the one before has been taken. */
export async function* allPages<Page extends { next?: string }>(
  fetchPage: (cursor: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    yield page;
    cursor = page.next;
  } while (cursor !== undefined);
}
