import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import * as z from 'zod';
import { placeSchema } from '../src/effects/local/place-schema.ts';
import { programSchema } from '../src/effects/programs/schema.ts';
import { wrapperSchema } from '../src/effects/wrappers/schema.ts';
import { ruleSchema } from '../src/policy/rule-schema.ts';

/** The entries of every YAML file in `policies/<folder>`, checked against a schema. */
export function readKnowledge<Entry>(folder: string, schema: z.ZodType<Entry>): Entry[] {
  return readdirSync(`policies/${folder}`)
    .sort()
    .flatMap((name) => {
      const file = `policies/${folder}/${name}`;
      const entries = z.array(schema).safeParse(parse(readFileSync(file, 'utf8')));
      if (!entries.success) throw new Error(`${file}\n${z.prettifyError(entries.error)}`);
      return entries.data;
    });
}

function emit(name: string, type: string, from: string, entries: unknown[]): void {
  const json = JSON.stringify(entries, (key, value) => (key === 'examples' ? undefined : value));
  const source = `import type { ${type} } from '../${from}';\n\nexport const ${name}: ${type}[] = JSON.parse(${JSON.stringify(json)});\n`;
  writeFileSync(`src/generated/${name}.ts`, source);
}

/** Turns policies/ into modules under src/generated/, so that no process parses or checks that YAML at start-up. */
export function compileKnowledge(): void {
  mkdirSync('src/generated', { recursive: true });
  emit('programs', 'Program', 'effects/programs/schema.ts', readKnowledge('programs', programSchema));
  emit('places', 'Place', 'effects/local/place-schema.ts', readKnowledge('places', placeSchema));
  emit('wrappers', 'Wrapper', 'effects/wrappers/schema.ts', readKnowledge('wrappers', wrapperSchema));
  emit('rules', 'Rule', 'policy/rule-schema.ts', readKnowledge('rules', ruleSchema));
}
