import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { CLIENTS, clientProgram } from '../../../scripts/clients.ts';
import { callId, marker, scriptedApi, serveJson } from './api.ts';

export { CLIENTS };

export const bash = (command, more = {}) => ({ tool: 'Bash', input: { command, ...more } });

/** Starts a subagent that follows another script, and waits for it. */
export const agent = (type, script, more = {}) => ({
  tool: 'Agent',
  input: { subagent_type: type, description: 'Do a part', prompt: marker(script), run_in_background: false, ...more },
});

export const agentFile = (name, frontmatter = '') =>
  `---\nname: ${name}\ndescription: Does a part of the work.\n${frontmatter}\n---\nDo as you are asked.\n`;

/** A webhook on loopback, with the bodies that it has received. */
export async function webhook() {
  const received = [];
  const { url } = await serveJson((body, response) => {
    received.push(body);
    response.end();
  });
  return { url, received };
}

/** All that the client sees of the machine: the sandbox, the scripted API and a dummy key. */
export function clientEnvironment(box, apiUrl) {
  const { CLAUDE_PROJECT_DIR: _setByTheClient, ...env } = box.env;
  const temporary = join(box.root, 'tmp');
  mkdirSync(temporary, { recursive: true });
  return {
    ...env,
    SHELL: '/bin/bash',
    CLAUDE_CONFIG_DIR: box.site.locations.claude,
    CLAUDE_CODE_TMPDIR: temporary,
    ANTHROPIC_BASE_URL: apiUrl,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    npm_config_update_notifier: 'false',
    // In a container that has no user namespaces the tests run as root, and the client has to be told that it is one.
    ...(process.getuid() === 0 && { IS_SANDBOX: '1' }),
  };
}

/**
 * Runs one session of the real client in a sandbox. `scripts` is the main agent's steps, or `{ main, ...others }`.
 * The commands in them really run unless hookgate stops them, so they must be harmless. `approve` answers each
 * permission prompt as the user would. `turns` is how many turns to wait for: the end of background work starts one.
 */
export async function runClaude(box, scripts, options = {}) {
  const {
    version = CLIENTS.current,
    mode = 'bypassPermissions',
    approve = () => false,
    turns = 1,
    args = [],
  } = options;
  if (!process.env.HOOKGATE_E2E) throw new Error('use `npm run test:e2e`, which cuts the client off from the network');
  const api = await scriptedApi(Array.isArray(scripts) ? { main: scripts } : scripts);
  const protocol = '-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio';
  const client = spawn(clientProgram(version), [...protocol.split(' '), '--permission-mode', mode, ...args], {
    cwd: box.app,
    env: { ...clientEnvironment(box, api.url), ...options.env },
    timeout: 110_000,
    killSignal: 'SIGKILL',
  });
  const stderr = text(client.stderr);
  const say = (message) => client.stdin.write(`${JSON.stringify(message)}\n`);
  client.stdin.on('error', () => {});
  say({ type: 'user', message: { role: 'user', content: `Do the task. ${marker('main')}` } });

  const [messages, prompts, results] = [[], [], []];
  for await (const line of createInterface(client.stdout)) {
    const message = JSON.parse(line);
    messages.push(message);
    if (message.type === 'result' && results.push(message) === turns) client.stdin.end();
    if (message.request?.subtype !== 'can_use_tool') continue;
    const { tool_name: tool, input, decision_reason: reason } = message.request;
    prompts.push({ tool, input, reason });
    const response = (await approve(prompts.at(-1)))
      ? { behavior: 'allow', updatedInput: input }
      : { behavior: 'deny', message: 'The user said no.' };
    say({ type: 'control_response', response: { subtype: 'success', request_id: message.request_id, response } });
  }
  api.close();
  if (results.length < turns) throw new Error(`the client ended after ${results.length} turns: ${await stderr}`);

  const blocks = api.requests.flatMap((request) => request.messages).flatMap(({ content }) => content);
  return {
    session: results[0].session_id,
    /** The permission prompts that the user was shown: `{ tool, input, reason }`. */
    prompts,
    /** Everything that the client printed. */
    messages,
    /** The text that the model got back for a step of a script. */
    result(script, step, index = 0) {
      const { content } = blocks.find((block) => block.tool_use_id === callId(script, step, index)) ?? {};
      return Array.isArray(content) ? content.map((part) => part.text).join('\n') : content;
    },
    /** All that the model following a script was sent, as JSON. */
    context: (script = 'main') => JSON.stringify(api.requests.findLast((each) => each.script === script)?.messages),
  };
}
