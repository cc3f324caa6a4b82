import type { Reader } from '../step.ts';

// UNBUILT
export const localReaders: Record<string, Reader> = {};
