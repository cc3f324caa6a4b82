import * as z from 'zod';

/**
 * Path patterns, matched without regard to case. `/etc/x` starts at the root, `~/x` in anyone's home, and `a/b`
 * anywhere. `*` stays within one name. A pattern that ends in `/` also covers all that lies in the folder.
 */
const patterns = z.array(z.string().lowercase());

/** An entry of policies/places/: what a path is, going by its name alone. */
export const placeSchema = z.strictObject({
  is: z.string(),
  paths: patterns,
  except: patterns.default([]),
  examples: z.strictObject({ match: z.array(z.string()), miss: z.array(z.string()) }).optional(),
});

export type Place = z.infer<typeof placeSchema>;
