import type { Registry } from '../../registry/registry.js';
import type { Jobs } from './jobs.js';
import { applyCuration, type CurationName } from './operations.js';

/** Reclustering this many URIs holds up lookups for some tens of milliseconds, and a job takes longer to start. */
export const LARGE_CLUSTER = 10_000;

type Arguments<Name extends CurationName> = Parameters<Registry[Name]>;
type Answer<Name extends CurationName> = ReturnType<Registry[Name]>;

/** The registry's small writes. One that names a member of a large cluster runs as a job, and any other in place. */
export class Curation implements Pick<Registry, CurationName> {
  constructor(
    private readonly registry: Registry,
    private readonly jobs: Jobs,
  ) {}

  link(...given: Arguments<'link'>): Answer<'link'> {
    return this.run('link', given, [given[0], given[1]]);
  }

  unlink(...given: Arguments<'unlink'>): Answer<'unlink'> {
    return this.run('unlink', given, [given[0], given[1]]);
  }

  prefer(...given: Arguments<'prefer'>): Answer<'prefer'> {
    return this.run('prefer', given, [given[0]]);
  }

  register(...given: Arguments<'register'>): Answer<'register'> {
    const { uri = [], homepage = [], about = [], properties = [] } = given[0];
    return this.run('register', given, [uri, homepage, about, properties.map(([, object]) => object)].flat());
  }

  unregister(...given: Arguments<'unregister'>): Answer<'unregister'> {
    return this.run('unregister', given, [given[0]]);
  }

  private async run<Result>(name: CurationName, given: unknown[], named: string[]): Promise<Result> {
    // A replica that is down must not stop a write, and the write reports any fault of its own.
    const answers = await this.registry.resolveMany(named).catch(() => []);
    const isLarge = answers.some((answer) => answer.found && answer.size > LARGE_CLUSTER);
    const write = { name, given };
    return (await (isLarge ? this.jobs.run('curate', write) : applyCuration(this.registry, write))) as Result;
  }
}
