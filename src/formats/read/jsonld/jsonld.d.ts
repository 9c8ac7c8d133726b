declare module 'jsonld' {
  export interface ExpandOptions {
    base: string;
    /** A document with a `tag` is processed once, and not for each call. */
    documentLoader(url: string): Promise<{ document: unknown; tag?: 'static' }>;
    eventHandler(call: {
      event: { code: string; details: { property?: string; expandedProperty?: string | null } };
    }): void;
  }

  export interface ProcessorError extends Error {
    details?: Record<string, unknown>;
  }

  /** Makes a processor with a cache of contexts of its own. */
  export default function createProcessor(): {
    expand(document: object, options?: Partial<ExpandOptions>): Promise<object[]>;
  };
}
