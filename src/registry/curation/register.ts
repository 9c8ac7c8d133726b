import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { isLanguageTag, isLiteral, literalTag, literalText, literalValue } from '../../formats/term-text.js';
import type { TermText } from '../../formats/types.js';
import { FOAF, RDF, RDFS, REFERENT } from '../../vocabulary.js';
import { checked, checkedOptions } from '../arguments.js';
import type { Database } from '../database.js';
import { findNodes, findTerms } from '../index/dictionary.js';
import { Staging } from '../index/staging.js';
import type { View } from '../index/view.js';
import { mustResolve } from '../lookup/resolve.js';
import { REGISTRATION_SOURCE } from './sources.js';
import { presentStatements } from '../lookup/statements.js';
import type { Effects, Resolution, Statement, WriteOptions } from '../types.js';
import { write } from '../write.js';
import { storableUri } from './storable-uri.js';
import { kindOf } from '../../identity/traits.js';

export interface Registration {
  /** Without one, a URI is minted. */
  uri?: string;
  /** Requests with the same key mint one URI between them. */
  key?: string;
  kind: 'thing' | 'document';
  label?: string;
  types?: string[];
  homepage?: string;
  /** For a document: what it is about. */
  about?: string | string[];
  /** Anything else to say of it, each with a URI or a literal in term text. Types go in `types`. */
  properties?: [predicate: string, object: TermText][];
}

const KIND_TYPES = { thing: REFERENT.Thing, document: REFERENT.Document };
const RESERVED_TYPES: string[] = [REFERENT.Thing, REFERENT.Document, REFERENT.Preferred];
const MAX_LABEL_LENGTH = 10_000;

function validate({ uri, key, kind, label, about = [] }: Registration): void {
  const refuse = (message: string): never => {
    throw new ReferentError('invalid-argument', message);
  };
  if (kind !== 'thing' && kind !== 'document') refuse('A kind is "thing" or "document".');
  if (uri !== undefined && key !== undefined) refuse('A key is for minting, so give either a URI or a key.');
  if (key !== undefined && (typeof key !== 'string' || key === '')) refuse('A key is a string that is not empty.');
  if (kind === 'thing' && about.length > 0)
    refuse('Only a document is about something. Give a thing a homepage instead.');
  if (label !== undefined && (typeof label !== 'string' || label.length > MAX_LABEL_LENGTH || !label.isWellFormed())) {
    refuse(`A label is well-formed text of at most ${MAX_LABEL_LENGTH} characters.`);
  }
}

function storableProperty(view: View, [name, object]: [string, TermText]): [string, TermText] {
  const predicate = storableUri(view, name);
  if (predicate === RDF.type || predicate === REFERENT.mintKey) {
    throw new ReferentError('invalid-argument', `${predicate} cannot be among the properties of a registration.`);
  }
  if (!isLiteral(object)) return [predicate, storableUri(view, object)];
  const { language, datatype } = literalTag(object);
  const text = literalText(literalValue(object), { language, datatype: datatype && storableUri(view, datatype) });
  if (text !== object || !text.isWellFormed() || (language && !isLanguageTag(language))) {
    throw new ReferentError('invalid-argument', `The value of ${predicate} is not a literal in canonical N-Triples.`);
  }
  return [predicate, text];
}

async function registered(view: View, statements: Triples): Promise<Triples> {
  await view.meanings.load(statements);
  return statements.filter(
    (_s, _o, context) =>
      view.statements.context(context).curated && view.meanings.sourceOf(context) === REGISTRATION_SOURCE,
  );
}

async function registrationOf(view: View, uri: string): Promise<Triples> {
  const [node] = await findNodes(view, [uri]);
  return node ? registered(view, await view.statements.withSubjects(view.nodes.spellingsOf(node))) : new Triples();
}

function predicateOf(view: View, context: number): string {
  return view.terms.text(view.statements.context(context).predicate);
}

async function mint(view: View, keyLiteral: string | undefined): Promise<string> {
  const [term] = keyLiteral ? await findTerms(view, [keyLiteral]) : [];
  const minted = await registered(view, await view.statements.withObjects(term ? [term] : []));
  const [earlier] = minted.filter((_s, _o, context) => predicateOf(view, context) === REFERENT.mintKey).column(0);
  if (earlier !== undefined) {
    await view.terms.load([earlier]);
    return view.terms.text(earlier);
  }
  const { mintNamespace } = view.settings.config;
  return mintNamespace === null ? `urn:uuid:${randomUUID()}` : mintNamespace + randomBytes(12).toString('hex');
}

/** Asked once it is stated, since that is what makes a URI of unknown kind a document. */
async function assertDocument(view: View, homepage: string): Promise<void> {
  const [node] = await findNodes(view, [homepage]);
  if (kindOf(view.nodes.traitsOf(node!)) === 'document') return;
  throw new ReferentError(
    'invalid-argument',
    `${homepage} is known as a thing, so it cannot be a homepage. Link the two if they are the same, or first register it as a document.`,
  );
}

/** The resolution has `effects` in a dry run, and when the registration changed a cluster or raised a conflict. */
export function register(
  database: Database,
  registration: Registration,
  options: WriteOptions = {},
): Promise<Resolution & { effects?: Effects }> {
  return write(database, 'register', options, async (writing) => {
    validate(checkedOptions(checked(registration, 'registration', 'record')));
    const { writer } = writing;
    const { key, kind, label, types = [], homepage, about = [], properties = [] } = registration;
    // Statements are public, and a key may not be.
    const keyLiteral = key && literalText(createHash('sha256').update(key).digest('hex'));
    const uri = storableUri(writer, registration.uri ?? (await mint(writer, keyLiteral)));
    const staging = new Staging().begin(REGISTRATION_SOURCE, true).add(uri, RDF.type, KIND_TYPES[kind]);
    if (keyLiteral) staging.add(uri, REFERENT.mintKey, keyLiteral);
    if (label !== undefined) staging.add(uri, RDFS.label, literalText(label));
    if (homepage !== undefined) staging.add(uri, FOAF.homepage, storableUri(writer, homepage));
    for (const topic of [about].flat()) staging.add(uri, FOAF.primaryTopic, storableUri(writer, topic));
    for (const type of types.map((value) => storableUri(writer, value))) {
      if (type !== KIND_TYPES[kind] && RESERVED_TYPES.includes(writer.settings.rules.identify(type).key)) {
        throw new ReferentError('invalid-argument', `A ${kind} cannot be registered with the type ${type}.`);
      }
      staging.add(uri, RDF.type, type);
    }
    for (const property of properties) staging.add(uri, ...storableProperty(writer, property));
    const removed = (await registrationOf(writer, uri)).filter(
      (_s, _o, context) => predicateOf(writer, context) !== REFERENT.mintKey,
    );
    await writing.apply({ added: await staging.store(writer), removed });
    if (homepage !== undefined) await assertDocument(writer, storableUri(writer, homepage));
    const { resolution } = await mustResolve(writer, uri);
    const effects = await writing.effects();
    return effects.dryRun || Object.values(effects.totals).some(Boolean) ? { ...resolution, effects } : resolution;
  });
}

export function unregister(
  database: Database,
  asked: string,
  options: WriteOptions = {},
): Promise<Effects & { removed: Statement[] }> {
  return write(database, 'unregister', options, async (writing) => {
    const uri = storableUri(writing.writer, asked);
    const registration = await registrationOf(writing.writer, uri);
    if (registration.length === 0) throw new ReferentError('not-found', `${uri} is not registered.`);
    const removed = await presentStatements(writing.writer, registration);
    await writing.apply({ removed: registration });
    return { removed, ...(await writing.effects()) };
  });
}
