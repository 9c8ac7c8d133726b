import { splitTexts } from '../../collections/text-list.js';
import { answerRequests } from '../../threads/thread.js';
import { createUriRules, type UriRuleOptions } from '../../uri/index.js';
import { namesOf } from './names.js';

answerRequests((options: UriRuleOptions) => {
  const rules = createUriRules(options);
  return ({ buffer, byteOffset, length }: Uint8Array) =>
    namesOf(rules, splitTexts(Buffer.from(buffer, byteOffset, length)));
});
