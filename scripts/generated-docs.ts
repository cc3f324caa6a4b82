import * as z from 'zod';
import { type Rule, ruleSchema } from '../src/policy/rule-schema.ts';
import { policySchema } from '../src/policy/schema.ts';
import { readKnowledge } from './compile-knowledge.ts';

const INTRODUCTION = `# Built-in rules

\`npm run docs\` writes this page from \`policies/rules/\`, where the tests run every example.

Change a rule's level or give it exceptions under \`rules:\` in a [policy](policy.md#built-in-rules).
\`hookgate rules\` shows the levels in force. The examples hold in a project with uncommitted work.`;

/** The committed files that are written from other files, by path. */
export function generatedDocs(): Record<string, string> {
  const schema = { title: 'hookgate policy', ...z.toJSONSchema(policySchema, { io: 'input', target: 'draft-7' }) };
  return {
    'docs/rules.md': ruleReference(),
    'policies/policy.schema.json': `${JSON.stringify(schema, undefined, 2)}\n`,
  };
}

function ruleReference(): string {
  const rules = readKnowledge('rules', ruleSchema);
  const areas = [...new Set(rules.map(areaOf))].sort();
  const sections = areas.map((area) =>
    [
      `## ${area}\n`,
      '| Rule | Default | Why, and what to do instead | Stops | Passes |',
      '|---|---|---|---|---|',
      ...rules.filter((rule) => areaOf(rule) === area).map(row),
    ].join('\n'),
  );
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

function areaOf({ id }: Rule): string {
  return id.slice(0, id.indexOf('.'));
}

function row({ id, decision, reason, instead, examples }: Rule): string {
  const first = (commands: string[] = []) => {
    const command = commands.find((each) => !/[\n`]/.test(each));
    return command ? `\`${command}\`` : '';
  };
  const cells = [`\`${id}\``, decision, `${reason} *${instead}*`, first(examples?.match), first(examples?.miss)];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
}
