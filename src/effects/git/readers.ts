import type { Reader } from '../step.ts';

// UNBUILT
export const gitReaders: Record<string, Reader> = {};
