import { knowing, type Names, namesFor } from '../components/names.js';
import type { Site } from '../components/site.js';
import { jsonBody, request } from './api.js';
import { site } from './dom.js';

/** As the server's `withNames`. A view is still worth showing if its names cannot be had. */
export async function withNames<View>(render: (named: Site) => View): Promise<View> {
  const ask = (uris: string[]): Promise<{ names: Names }> =>
    request({ method: 'POST', path: '/names', body: jsonBody({ uris }) });
  return render(knowing(site, await namesFor(site, render, ask).catch(() => ({}))));
}
