/** scripts/web writes this: each file's path, with its hash as `integrity` wants it. */
declare const RELEASE: { version: string; files: Record<string, string> };
