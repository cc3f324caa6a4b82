import type { Input } from '../../../shell/word.ts';
import { valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';
import { readRequest, upload } from './request.ts';

/** Endpoints whose answers may hold tokens or the values of CI variables. */
const SENSITIVE = /token|variables|\/hooks|\/triggers|secure_files|secret-scanning/i;

/** GitLab puts tokens in the plain description of a project, a group or an integration, so only these are approved. */
const PLAIN_AT_GITLAB =
  /^((projects|groups)\/[^/]+\/)?(issues|merge_requests|pipelines|jobs|repository|releases|labels|milestones|members|events|search|todos|users?|version|graphql)(\/|$)/;

/** `gh api` and `glab api`. Fields make it a POST, which for GraphQL may still be a mere query. */
export function readForgeApi(step: Step): void {
  const { args, program } = step.run;
  const [command, endpoint] = args.operands;
  // jq's `env` reaches the token that the client runs with.
  if (valuesOf(args, '-q', '--jq').some(({ text }) => /(?<![.\w])env\b|\$ENV/.test(text))) step.mark('unsafe');
  if (command?.text !== 'api' || !endpoint) return;

  const typed = valuesOf(args, '-F', '--field').map((field) => {
    const path = /^[^=]*=@(.*)/s.exec(field.text)?.[1];
    return path === undefined ? field : upload(step, { ...field, text: path });
  });
  const inputs = valuesOf(args, '--input').map((path) => upload(step, path));
  const body = [...valuesOf(args, '-f', '--raw-field'), ...typed, ...inputs];
  const method = valuesOf(args, '-X', '--method').at(-1)?.text ?? (body.length > 0 ? 'POST' : 'GET');
  const home = program === 'gh' ? 'https://api.github.com/' : 'https://gitlab.com/';
  const url = endpoint.text.includes('://') ? endpoint : { ...endpoint, text: home + endpoint.text.replace(/^\//, '') };

  const looks = readRequest(step, { method, url, body, headers: valuesOf(args, '-H', '--header') });
  const [path = ''] = url.text.slice(home.length).split('?', 1);
  const isSensitive = mayShowSecrets(path) || (program === 'glab' && mayShowSecretsAtGitlab(path, body));
  // JSON escapes could hide a mutation, and only the one real endpoint takes a POST as a query.
  const isPlain = inputs.length === 0 && (method.toUpperCase() !== 'POST' || path === 'graphql');
  if (looks && isPlain && url.text.startsWith(home) && !isSensitive) step.mark('read-only');
}

function mayShowSecrets(path: string): boolean {
  if (path.split('/').includes('..')) return true;
  return !path.includes('/contents/') && SENSITIVE.test(path.replace(/^repos\/[^/]*\/[^/]*/, ''));
}

function mayShowSecretsAtGitlab(path: string, body: readonly Input[]): boolean {
  return !PLAIN_AT_GITLAB.test(path) || (path === 'graphql' && body.some(({ text }) => SENSITIVE.test(text)));
}
