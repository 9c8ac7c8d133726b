import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { describe, inject, onTestFinished } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { describeNeeding } from './needs.js';
import { postgresPrograms, startCluster } from './postgres.js';
import { scratchFolder } from './scratch.js';

let sharedUrl;

async function askForSharedCluster() {
  const response = await fetch(inject('sharedCluster'));
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

export const newSqliteLocation = async () => join(scratchFolder(), 'registry.db');

/** A schema, not yet created, in the cluster that the whole run shares. */
export const newPostgresLocation = async () =>
  `${await (sharedUrl ??= askForSharedCluster())}?schema=test_${randomBytes(8).toString('hex')}`;

/** A cluster for a test that stops or damages one. It goes when the test ends. */
export async function privateCluster(options = {}) {
  const cluster = await startCluster({ durable: false, ...options });
  onTestFinished(() => cluster.stop());
  return cluster;
}

/** A registry that is closed when the current test ends. */
export async function openForTest(location, options = {}) {
  const registry = await openRegistry(location, options);
  onTestFinished(() => registry.close());
  return registry;
}

export const describeWithPostgres = (title, suite) =>
  describeNeeding("Debian's postgresql", postgresPrograms !== undefined, title, suite);

const backend = (name, newLocation) => ({
  name,
  newLocation,
  open: async (options = {}) => openForTest(await newLocation(), options),
});

/** Runs a suite on each database. It gets `open(options)` for an empty registry, `newLocation()` and the `name`. */
export function describeEachBackend(title, suite) {
  describe(`${title}, on SQLite`, () => suite(backend('sqlite', newSqliteLocation)));
  describeWithPostgres(`${title}, on PostgreSQL`, () => suite(backend('postgres', newPostgresLocation)));
}
