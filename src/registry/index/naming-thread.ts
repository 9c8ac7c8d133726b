import { answerRequests } from '../../thread.js';
import { createUriRules, type UriRuleOptions } from '../../uri/index.js';
import { namesOf } from './names.js';

answerRequests((options: UriRuleOptions) => {
  const rules = createUriRules(options);
  return (lines: string) => namesOf(rules, lines.split('\n'));
});
