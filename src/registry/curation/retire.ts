import { joined, type ReadonlyTuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { uri } from '../../common/fields.js';
import { NAMESPACES, RDF, REFERENT } from '../../common/vocabulary.js';
import { literalText } from '../../formats/term-text.js';
import { notFound } from '../lookup/locate.js';
import { resolveWritten } from '../lookup/resolve.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import { Resolution } from '../schemas/resolution.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes, findTerms, Staging } from '../terms/index.js';
import { write } from '../write/write.js';
import { linkPredicate, refuseIfHeld } from './link.js';
import { pinsAt } from './prefer.js';
import { refuse } from './record.js';
import { CURATED_SOURCE } from './sources.js';
import { storableUri } from './storable-uri.js';

const TRUE = literalText('true', { datatype: `${NAMESPACES.xsd}boolean` });

async function nodeInUse(state: RegistryState, uri: string): Promise<number> {
  const [node] = await findNodes(state, [uri]);
  return node && state.nodes.clusterOf(node) !== 0 ? node : 0;
}

/** Stages the statements that retire a URI, and gives those of a curator's earlier replacement, which they supersede. */
async function stageRetirement(
  state: RegistryState,
  staging: Staging,
  old: string,
  successor: string | undefined,
): Promise<ReadonlyTuples> {
  const { config, rules } = state.policy;
  const node = await nodeInUse(state, old);
  if (node === 0) throw notFound(old);
  const predicateOf = (setting: 'deprecatedProperties' | 'replacedByProperties'): string =>
    config[setting][0] ?? refuse(`The setting ${setting} is empty, so no statement can retire ${old}.`);
  staging.add(old, predicateOf('deprecatedProperties'), TRUE);
  if (successor !== undefined) {
    if (rules.identify(successor).key === rules.identify(old).key) refuse(`${old} cannot replace itself.`);
    if ((await nodeInUse(state, successor)) !== 0) {
      const { retired, replacedBy } = (await resolveWritten(state, successor)).resolution;
      if (retired) {
        const message = `${successor} is itself retired${replacedBy ? `, in favour of ${replacedBy}` : ''}. Give a live URI.`;
        throw new ReferentError('invalid-argument', message, { successor: replacedBy });
      }
    }
    staging.add(old, predicateOf('replacedByProperties'), successor);
  }
  const stated = await state.statements.withSubjects(state.nodes.spellingsOf(node));
  const replacements = await state.meanings.select(stated, ({ relation }) => relation === 'replaced-by');
  return replacements.filter((_s, _o, context) => successor !== undefined && state.statements.context(context).curated);
}

export const retire = writeOperation({
  tag: 'Resources',
  summary: 'Retire a URI, with or without a replacement',
  description: 'What is said of it stays, so it still resolves, with `retired: true`.',
  input: { uri: uri(), replacedBy: uri('What to use in its place').optional() },
  result: Effects.extend({ resolution: Resolution }),
  touches: ({ uri, replacedBy = [] }) => [uri, replacedBy].flat(),
  run: (database, input) =>
    write(database, 'retire', input, async (writing) => {
      const { state } = writing;
      const old = await storableUri(state, input.uri);
      const successor = input.replacedBy === undefined ? undefined : await storableUri(state, input.replacedBy);
      const staging = new Staging().begin(CURATED_SOURCE, true);
      const removed = await stageRetirement(state, staging, old, successor);
      await writing.apply({ added: await writing.number(staging), removed });
      return { resolution: (await resolveWritten(state, old)).resolution, ...(await writing.effects()) };
    }),
});

export const merge = writeOperation({
  tag: 'Resources',
  summary: 'Merge a duplicate into the record to keep: link the two, retire the first and prefer the second',
  input: { uri: uri('The duplicate'), into: uri('The record to keep') },
  result: Effects.extend({
    /** Of the duplicate. */
    resolution: Resolution,
  }),
  run: (database, input) =>
    write(database, 'merge', input, async (writing) => {
      const { state } = writing;
      const [old, kept] = [await storableUri(state, input.uri), await storableUri(state, input.into)];
      const { mintNamespace } = state.policy.config;
      if (mintNamespace !== null && kept.startsWith(mintNamespace) && (await nodeInUse(state, kept)) === 0)
        throw new ReferentError('not-found', `${kept} was never minted. Check it, or register it first.`);
      const staging = new Staging().begin(CURATED_SOURCE, true).add(old, linkPredicate(state), kept);
      let removed = await stageRetirement(state, staging, old, kept);
      // A pin that is there already is left alone, so that an earlier merge into this record can still be undone.
      const [keptTerm] = await findTerms(state, [kept]);
      let isPinned = false;
      for (const end of [old, kept]) {
        const pins = await pinsAt(state, await nodeInUse(state, end));
        removed = joined(
          removed,
          pins.filter((subject) => subject !== keptTerm),
        );
        isPinned ||= pins.column(0).includes(keptTerm!);
      }
      if (!isPinned) staging.add(kept, RDF.type, REFERENT.Preferred);
      const added = await writing.number(staging);
      const link = added.slice(0, 1).copy();
      await writing.apply({ added, removed });
      await refuseIfHeld(writing, link);
      return { resolution: (await resolveWritten(state, old)).resolution, ...(await writing.effects()) };
    }),
});
