import { expect, it } from 'vitest';
import { ex, manyLinks } from '../http/support.js';
import { describeInBrowserOnEachBackend, textOnce } from './browser.js';
import { confirm, curate, LAPTOP, press, preview, proposePair, signIn } from './curating.js';

const WRITE = /[?&]confirm=/;

describeInBrowserOnEachBackend('when curating goes wrong', (open, start) => {
  it('keeps a form through signing in, keeps the token for the tab alone, and notices that it is revoked', async () => {
    const { registry, ...server } = await start.empty();
    const { token } = await registry.addToken('alice');
    const page = await open(server, LAPTOP);
    await page.goto('/curate?view=edit');
    await page.getByLabel('Label').fill('Ford Prefect');
    await signIn(page, 'wrong');
    await page.getByText('does not accept that token').waitFor();
    await press(page.locator('#register'), 'Preview');
    await signIn(page.locator('dialog'), token);
    expect(await preview(page)).toContain('Ford Prefect');
    await textOnce(page, '#account', 'alice');
    expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });
    await press(page, 'Cancel');

    await registry.revokeToken('alice');
    await page.evaluate('dispatchEvent(new Event("focus"))');
    await textOnce(page, '.message', 'signed out');
    expect(await page.locator('#account').count()).toBe(0);
    await signIn(page);
    await textOnce(page, '#account', 'admin');
    expect(await page.getByLabel('Label').inputValue()).toBe('Ford Prefect');
    await press(page, 'Sign out');
    expect(await page.evaluate('Object.keys(sessionStorage).join()')).not.toContain('token');
  });

  it('tells of a write that fails after its dialog was closed, and previews it again', async () => {
    const { registry, ...server } = await start.empty();
    const page = await curate(open, server, '/curate?view=edit');
    await proposePair(page, 'link', ex('a'), ex('b'));
    await preview(page);
    await registry.link(ex('b'), ex('c'));
    let hold;
    const held = new Promise<{ continue() }>((resolve) => (hold = resolve));
    await page.route(WRITE, hold, { times: 1 });
    await page.locator('dialog .primary').click();
    const write = await held;
    await press(page, 'Close');
    await write.continue();
    await textOnce(page, '.message.bad', 'a cluster of 3 URIs');
    await press(page, 'Preview it again');
    expect(await confirm(page, registry, 'Linked')).toContain('3 URIs');
    expect(await page.locator('.message.bad').count()).toBe(0);
  });

  it('mints one URI when an answer is lost, from any tab, and another for a namesake afterwards', async () => {
    const { registry, ...server } = await start.empty();
    let page = await curate(open, server, '/curate?view=edit');
    const propose = async () => {
      await page.getByLabel('Label').fill('Ford Prefect');
      await press(page.locator('#register'), 'Preview');
      return preview(page);
    };
    await propose();
    await page.route(WRITE, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.locator('dialog .primary').click();
    await textOnce(page, 'dialog', 'may or may not have been made');
    page = await page.context().newPage();
    await page.goto('/curate?view=edit');
    await signIn(page);
    expect(await propose()).toContain('no second URI');
    await page.locator('dialog .primary').click();
    await textOnce(page, '.message.good', 'Ford Prefect');
    expect(await registry.search('Ford')).toHaveLength(1);
    await propose();
    await confirm(page, registry, 'Registered');
    expect(await registry.search('Ford')).toHaveLength(2);
  });

  it('keeps a long preview’s buttons on the screen, and closes it when the page is left', async () => {
    const { registry, ...server } = await start.empty();
    const page = await curate(open, server, '/curate?view=sources');
    const buffer = Buffer.from(manyLinks(100));
    await page.locator('[type=file]').setInputFiles({ name: 'links.nt', mimeType: 'text/plain', buffer });
    await textOnce(page, '#source-status', 'New source');
    await press(page, 'Preview');
    await preview(page);
    await page.locator('dialog summary').click();
    expect(await page.locator('#change-outcome').evaluate((one) => one.scrollHeight)).toBeGreaterThan(800);
    const { y, height } = await page.locator('dialog .primary').boundingBox();
    expect(y + height).toBeLessThan(800);
    // Playwright turns off the cache from which Back restores a page, so its events are sent by hand.
    await page.evaluate('dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }))');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await registry.link(ex('a'), ex('b'));
    await page.evaluate('dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))');
    await textOnce(page, '#sources', 'curated');
  });
});
