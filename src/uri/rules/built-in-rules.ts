import { ANY_KIND } from '../authorities/any-kind.js';
import { AUTHORITY_FILES } from '../authorities/authority-files.js';
import { ENCYCLOPEDIAS } from '../authorities/encyclopedias.js';
import { GAZETTEERS } from '../authorities/gazetteers.js';
import { NATIONAL_LIBRARIES } from '../authorities/national-libraries.js';
import { PROFILES } from '../authorities/profiles.js';
import { STANDARD_NUMBERS } from '../authorities/standard-numbers.js';
import { VOCABULARIES } from '../authorities/vocabularies.js';
import type { AuthorityRule } from './authority-rule.js';

/** In order of rank, which decides the default preferred URI. */
export const BUILT_IN_RULES: readonly AuthorityRule[] = [
  ...ENCYCLOPEDIAS,
  ...GAZETTEERS,
  ...AUTHORITY_FILES,
  ...STANDARD_NUMBERS,
  ...VOCABULARIES,
  ...NATIONAL_LIBRARIES,
  PROFILES,
  ...ANY_KIND,
].map((rule) => (rule.documents ? { ...rule, anyQueryOrFragment: true } : rule));
