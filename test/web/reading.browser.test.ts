import { expect, it } from 'vitest';
import { ex, startRouter } from '../http/support.js';
import { accessibilityFaults, describeInBrowser, textOnce } from './browser.js';
import { ADAMS, ADAMS_DBPEDIA, ADAMS_VIAF, importGroups, MARKUP, memberOf, pageOf, startSample } from './sample.js';

/** A canvas has no elements, so Cytoscape is asked where it drew the node. */
async function pickNode(page, caption) {
  const position = await page.locator('.canvas').evaluate((canvas, text) => {
    return canvas._cyreg.cy
      .nodes()
      .filter((node) => node.data('caption').includes(text))
      .renderedPosition();
  }, caption);
  await page.locator('.canvas').click({ position });
}

describeInBrowser('reading in a browser', (open) => {
  it('goes from a name to its resource by keyboard, and copies the preferred URI', async () => {
    const page = await open(await startSample({}, { mount: '/ids' }), {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.goto('/ids/');
    await page.getByRole('searchbox').fill('douglas');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Douglas Adams' }).press('Enter');
    expect(await textOnce(page, '.graph-notes', 'members')).toContain('Document Held link About 3 members');
    await page.getByRole('button', { name: 'Copy the preferred URI' }).press('Enter');
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(ADAMS);
  });

  it('explains why two picked nodes are the same', async () => {
    const page = await open(await startSample());
    await page.goto(pageOf(ADAMS));
    await page.locator('.legend').waitFor();
    await pickNode(page, 'viaf.org');
    await pickNode(page, 'Douglas Adams');
    expect(await textOnce(page, '#explanation', 'The same')).toContain(
      `${ADAMS_VIAF} owl:sameAs from sample.ttl ${ADAMS_DBPEDIA}`,
    );
  });

  it('folds a cluster of 5,000 members, and opens a community', async () => {
    const server = await startRouter();
    await importGroups(server.registry, 10, 500);
    const page = await open(server);
    await page.goto(pageOf(memberOf(0, 0)));
    expect(await textOnce(page, '.graph-notes', '5,000 members')).toContain('folded into 10 communities');
    await pickNode(page, 'group-c');
    await textOnce(page, '.graph-notes', 'Pick two nodes');
    expect(await page.locator('.graph-controls :checked').innerText()).toContain('group-c (500)');
  });

  it('inspects as you type, with the rules and prefixes of the registry', async () => {
    const server = await startRouter();
    await server.registry.configure({ prefixes: { ex: ex('') }, disabledRules: ['dot-segments'] });
    const page = await open(server);
    await page.goto('/inspect');
    await page.getByLabel('URI or CURIE').fill('HTTP://Bücher.example/a/../b');
    expect(await textOnce(page, '#inspection', 'host-form')).toContain(
      'Matched as http://xn--bcher-kva.example/a/../b',
    );
    await page.getByLabel('URI or CURIE').fill('ex:%7Ea');
    await page.getByLabel('Compare with').fill(ex('~a'));
    expect(await textOnce(page, '#inspection', 'Variants')).toContain('by: unreserved-escapes');
  });

  it('runs SPARQL, and shows markup in the results as text', async () => {
    const page = await open(await startSample());
    await page.goto('/query');
    await page.getByRole('link', { name: 'Labels' }).click();
    await page.waitForLoadState('networkidle');
    await page.getByRole('button', { name: 'Run' }).click();
    expect(await textOnce(page, '#results', '2 results')).toContain(MARKUP);
    await page.getByLabel('Query').fill('CONSTRUCT WHERE { ?s <http://xmlns.com/foaf/0.1/homepage> ?o }');
    await page.keyboard.press('Control+Enter');
    expect(await textOnce(page, '#results pre', 'homepage')).toContain('douglasadams.example');
    await page.getByLabel('Query').fill('SELEKT');
    await page.keyboard.press('Control+Enter');
    await page.locator('#results .bad').waitFor();
  });

  it('sends a request from the API reference', async () => {
    const page = await open(await startSample());
    await page.goto('/api', { waitUntil: 'networkidle' });
    const operation = page.locator('.operation').first();
    await operation.locator('summary').click();
    await operation.getByLabel('uri (required)').fill('dbr:Douglas_Adams');
    await operation.getByRole('button', { name: 'Send' }).click();
    expect(await textOnce(page, '.answer', '200')).toContain(`"preferred": "${ADAMS}"`);
  });

  it('keeps each range of sizes on one line on a phone', async () => {
    const server = await startRouter();
    await importGroups(server.registry, 1, 101);
    const page = await open(server, { viewport: { width: 360, height: 720 } });
    await page.goto('/');
    const heightOf = async (name) => (await page.getByRole('rowheader', { name, exact: true }).boundingBox()).height;
    expect(await heightOf('101–1,000')).toBeCloseTo(await heightOf('3'), 0);
  });

  it('explains without JavaScript too', async () => {
    const page = await open(await startSample(), { javaScriptEnabled: false });
    await page.goto(pageOf(ADAMS_VIAF));
    expect(await page.locator('.canvas').isVisible()).toBe(false);
    await page.getByRole('button', { name: 'Explain' }).click();
    expect(await textOnce(page, '#verdict', 'The same')).toContain('2 steps');
  });

  it.each([
    ['light, on a desktop', { colorScheme: 'light' }],
    ['dark, on a phone', { colorScheme: 'dark', viewport: { width: 360, height: 720 } }],
  ])('passes axe on every page, and fits the screen: %s', async (_title, options) => {
    const page = await open(await startSample(), options);
    const faults = [];
    for (const path of [
      '/',
      '/search?q=douglas',
      pageOf(ADAMS),
      pageOf(ex('markup/')),
      `/inspect?uri=${encodeURIComponent('HTTP://me@ex.org:80/a?b#c')}&other=wd:Q42`,
      ...['edit', 'conflicts', 'suspects', 'sources'].map((view) => `/curate?view=${view}`),
      '/query',
      '/api',
    ]) {
      await page.goto(path);
      if (path === pageOf(ADAMS)) await page.getByText('1 held link').click();
      if (path === '/api') await page.locator('.operation summary').nth(1).click();
      faults.push(...(await accessibilityFaults(page)));
      if (await page.evaluate('document.documentElement.scrollWidth > innerWidth')) faults.push(`${path} is too wide`);
    }
    expect(faults).toEqual([]);
  });
});
