import type { Reader } from '../step.ts';

// UNBUILT
export const interpreterReaders: Record<string, Reader> = {};
