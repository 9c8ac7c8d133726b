import type { AuthorityRule } from '../rules/authority-rule.js';
import { onHosts } from './forms.js';

const SITES = 'twitter.com facebook.com instagram.com linkedin.com youtube.com tiktok.com threads.net bsky.app';

export const PROFILES: AuthorityRule = {
  name: 'profiles',
  description: 'Pages of social networks, which are not the people or companies that keep them',
  placeholders: { path: 'path' },
  documents: [
    ...SITES.split(' ').flatMap((site) => {
      const onSite = onHosts(`[www.][m.][mobile.]${site}`);
      return [onSite(`https://${site}/`), onSite(`https://${site}/{path}`)];
    }),
    // Under `http`, this host is older than the network, and mostly stands for any site in an example.
    { official: 'https://x.com/{path}', others: ['https://www.x.com/{path}'] },
  ],
};
