import * as z from 'zod';
import { oneOrMore } from '../programs/schema.ts';

/** UNBUILT. An entry of policies/wrappers/: a program that runs another. */
export const wrapperSchema = z.strictObject({ program: oneOrMore });

export type Wrapper = z.infer<typeof wrapperSchema>;
