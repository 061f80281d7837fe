/** The variants that have a file in weights/. scripts/web writes the list. */
export const LEARNED_VARIANTS: string[];
