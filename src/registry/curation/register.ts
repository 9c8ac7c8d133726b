import * as z from 'zod';
import { ReferentError } from '../../common/errors.js';
import { flag, named, uri } from '../../common/fields.js';
import { REFERENT } from '../../common/vocabulary.js';
import { isLiteral } from '../../formats/term-text.js';
import { kindOf } from '../../identity/traits.js';
import { resolveWritten } from '../lookup/resolve.js';
import { presentStatements } from '../lookup/statements.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import { Resolution } from '../schemas/resolution.js';
import { Statement } from '../schemas/statement.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes, Staging } from '../terms/index.js';
import { write } from '../write/write.js';
import { type Claim, claimsOf, fieldOf, kindIn, overwrittenBy, refuse, Registration, valueOf } from './record.js';
import { claimIn, keyClaim, mint, registrationOf } from './registered.js';
import { REGISTRATION_SOURCE } from './sources.js';
import { storableUri } from './storable-uri.js';

/** The values of one field, before and after. */
const Edit = z.object({ field: z.string(), from: z.array(z.string()), to: z.array(z.string()) });

const includes = (claims: Claim[], [predicate, object]: Claim): boolean =>
  claims.some((claim) => claim[0] === predicate && claim[1] === object);

function editsBetween(before: Claim[], after: Claim[]): z.infer<typeof Edit>[] {
  const valuesOf = (claims: Claim[], field: string): string[] =>
    [...new Set(claims.filter((claim) => fieldOf(claim) === field).map(valueOf))].sort();
  return [...new Set([...after, ...before].map(fieldOf))]
    .filter((field) => field !== REFERENT.mintKey)
    .map((field) => ({ field, from: valuesOf(before, field), to: valuesOf(after, field) }))
    .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
}

/** Asked once they are stated, since that is what makes a URI of unknown kind a document. */
async function assertDocuments(state: RegistryState, uri: string, claims: Claim[]): Promise<void> {
  for (const claim of claims) {
    const role = { homepage: 'a homepage', pages: 'a page about something' }[fieldOf(claim)];
    if (!role || isLiteral(claim[1])) continue;
    const [node] = await findNodes(state, [claim[1]]);
    const kind = kindOf(state.nodes.traitsOf(node!));
    if (kind === 'document' || kind === 'unknown') continue;
    throw new ReferentError(
      'invalid-argument',
      `${claim[1]} is known as a thing, so it cannot be ${role}. Link the two if they are the same, or first register it as a document.`,
      {
        reason: 'not-a-document',
        ends: [
          { uri, kind: 'thing' },
          { uri: claim[1], kind },
        ],
      },
    );
  }
}

export const register = writeOperation({
  tag: 'Resources',
  summary: 'Register a resource, mint a URI for one, or edit a registration',
  description: 'Fields that are not given stay as they are, and `null` empties one.',
  input: { registration: Registration, replace: flag('Remove every field that is not given') },
  result: named(
    'Registered',
    Resolution.extend({
      /** The fields that changed. Set in a dry run, and when the URI was registered before. */
      edits: z.array(Edit).optional(),
      /** Set in a dry run, and when the registration changed a cluster or raised a conflict. */
      effects: Effects.optional(),
    }),
  ),
  touches: ({ registration: { uri, homepage, pages, about, properties = [] } }) =>
    [uri, homepage, pages, about, properties.map(([, object]) => object)].flatMap((value) => value ?? []),
  run: (database, input) =>
    write(database, 'register', input, async (writing) => {
      const { state } = writing;
      const { registration } = input;
      const { key } = registration;
      if (registration.uri !== undefined && key !== undefined)
        refuse('A key is for minting, so give either a URI or a key.');
      const uri = await storableUri(state, registration.uri ?? `<${await mint(state, key)}>`);
      const stored = await registrationOf(state, uri);
      const before = stored.map((_subject, object, context) => claimIn(state, object, context));
      const kind =
        registration.kind ??
        before.map(kindIn).find(Boolean) ??
        refuse(`${registration.uri ?? 'A new URI'} is not registered yet, so give its kind: thing or document.`);
      const given = (await claimsOf(state, registration, kind)).concat(key ? [keyClaim(key)] : []);
      const isOverwritten = await overwrittenBy(state, registration, given);
      const isKept = (claim: Claim): boolean =>
        claim[0] === REFERENT.mintKey || includes(given, claim) || !(input.replace || isOverwritten(claim));
      const gained = given.filter((claim) => !includes(before, claim));
      const after = [...before.filter(isKept), ...gained];
      // Among its other properties, a thing such as a book may have a topic.
      const isAbout =
        [registration.about ?? []].flat().length > 0 || before.some((claim) => kindIn(claim) === 'document');
      if (kind === 'thing' && isAbout && after.some((claim) => fieldOf(claim) === 'about'))
        refuse('Only a document is about something. Give a thing a homepage or a page instead, and clear "about".');

      const staging = new Staging().begin(REGISTRATION_SOURCE, true);
      for (const claim of gained) staging.add(uri, ...claim);
      const removed = stored.filter((_subject, object, context) => !isKept(claimIn(state, object, context)));
      // An edit says the kind again, so that an undo cannot take the record away from under it.
      const storedKind = stored.filter((_s, object, context) => kindIn(claimIn(state, object, context)) === kind);
      await writing.apply({ added: (await writing.number(staging)).append(storedKind), removed });
      await assertDocuments(state, uri, gained);
      const { resolution } = await resolveWritten(state, uri);
      const effects = await writing.effects();
      return {
        ...resolution,
        ...((effects.dryRun || before.length > 0) && { edits: editsBetween(before, after) }),
        ...((effects.dryRun || effects.uris || Object.values(effects.totals).some(Boolean)) && { effects }),
      };
    }),
});

export const unregister = writeOperation({
  tag: 'Resources',
  summary: "Remove a URI's registration, and nothing else",
  input: { uri: uri() },
  result: Effects.extend({ removed: z.array(Statement) }),
  run: (database, input) =>
    write(database, 'unregister', input, async (writing) => {
      const uri = await storableUri(writing.state, input.uri);
      const registration = await registrationOf(writing.state, uri);
      if (registration.length === 0) throw new ReferentError('not-found', `${uri} is not registered.`);
      const removed = await presentStatements(writing.state, registration);
      await writing.apply({ removed: registration });
      return { removed, ...(await writing.effects()) };
    }),
});
