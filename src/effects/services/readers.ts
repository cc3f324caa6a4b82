import type { Reader } from '../step.ts';

// UNBUILT
export const serviceReaders: Record<string, Reader> = {};
