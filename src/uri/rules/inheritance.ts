import { MISSING_WORDS } from '../authorities/forms.js';
import type { AuthorityRule } from './authority-rule.js';
import { compileMatcher, type Matched, type Matcher, type RulePattern } from './matcher.js';
import { exampleFor, exampleOf, originOf, parseTemplate, toRegExp } from './pattern.js';
import { patternsOf } from './patterns-by-origin.js';
import type { RuleMatch } from './rule-types.js';

/** The rules that come with Referent. */
export interface BuiltIn {
  thingsAt(origin: string): RulePattern[];
  match(uri: string): RuleMatch | undefined;
}

/** A pattern of a user's rule on an authority's host. */
interface Overlap {
  role: RuleMatch['role'];
  /** From the user's official spelling to this one. */
  spell: Matcher;
  /** It takes in the authority's own identifiers. Else it is for something that the authority's rule does not know. */
  isBroad: boolean;
}

/** An identifier gone wrong, as opposed to a name: `QNone`, `Q0`, `1.13E+08`, a wrong check digit or a template. */
const DAMAGED = new RegExp(`[/#=:][A-Z]?(?:false|${MISSING_WORDS.join('|')}|[\\dEQX.,+-]+|\\$\\d|%7B\\w+%7D)/?$`);

/**
 * A user's rule comes first, but one that adds a mirror of Wikidata must not undo what is known of Wikidata: that it
 * rarely duplicates, and that `Q0` is no item.
 */
export class Inheritance {
  private readonly overlaps: Overlap[][] = [];

  constructor(
    private readonly rules: readonly AuthorityRule[],
    private readonly builtIn: BuiltIn,
  ) {}

  /** For a user's match of an official spelling. */
  apply(matched: Matched): Matched {
    const { key, match: own } = matched;
    let refusal: RuleMatch | undefined;
    for (const { role, spell, isBroad } of (this.overlaps[own.rank] ??= this.overlapsOf(own.rank))) {
      const spelled = role === own.role ? spell(key, key) : undefined;
      const known = spelled && this.builtIn.match(spelled.key);
      if (known?.role === 'thing')
        return { ...matched, match: role === 'thing' ? { ...own, ...known, rule: own.rule, rank: own.rank } : known };
      // The user's own namespace may have other names besides the authority's identifiers.
      const isInvalid = known?.role === 'invalid' && (spelled!.key === key || DAMAGED.test(key));
      if (isBroad && (isInvalid || known?.role === 'namespace')) refusal ??= known;
    }
    return refusal ? { ...matched, match: refusal } : matched;
  }

  private overlapsOf(rank: number): Overlap[] {
    const rule = this.rules[rank]!;
    return patternsOf({ name: rule.name, things: rule.things, spellings: rule.spellings }, rank).flatMap(
      ({ role, pattern, form }) => {
        const [template, official] = [parseTemplate(pattern, rule), parseTemplate(form!.official, rule)];
        const things = this.builtIn.thingsAt(originOf(exampleOf(template)));
        if (things.length === 0 || template.slots.length > official.slots.length) return [];
        const back = { rule, rank, role, pattern: form!.official, form: { official: pattern } };
        const regExp = toRegExp(template);
        const isBroad = role === 'spelling' || things.some((thing) => regExp.test(exampleFor(thing)));
        return { role, spell: compileMatcher(back, () => ''), isBroad };
      },
    );
  }
}
