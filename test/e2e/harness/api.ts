import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const USAGE = { input_tokens: 100, cache_creation_input_tokens: 20, cache_read_input_tokens: 300, output_tokens: 50 };

/** Put in a prompt, this says which script the conversation follows. */
export const marker = (script) => `<<script ${script}>>`;

/** The id of the call at a step of a script. `index` counts the calls that one step makes side by side. */
export const callId = (script, step, index = 0) => `toolu_${script}_${step}_${index}`;

/** A server on loopback that hands each request's JSON to `respond`. */
export async function serveJson(respond) {
  const server = createServer(async (request, response) => {
    respond(await json(request).catch(() => ({})), response, request);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/**
 * A Messages API whose model follows scripts. A step is `{ tool, input }`, a text, or a list of these for one message.
 * After its last step a script says "Done."
 */
export async function scriptedApi(scripts) {
  const requests = [];
  const steps = new Map();

  function nextBlocks({ tools, messages }) {
    // A request with no tools is the client's own, such as one for a title. A subagent's marker follows its parent's.
    const opening = JSON.stringify(messages.find(({ role }) => role === 'user'));
    const script = tools?.length ? [...opening.matchAll(/<<script ([\w-]+)>>/g)].at(-1)?.[1] : undefined;
    const step = steps.get(script) ?? 0;
    steps.set(script, step + 1);
    requests.push({ script, messages });
    return [scripts[script]?.[step] ?? 'Done.']
      .flat()
      .map((part, index) =>
        typeof part === 'string'
          ? { type: 'text', text: part }
          : { type: 'tool_use', id: callId(script, step, index), name: part.tool, input: part.input },
      );
  }

  const server = await serveJson((body, response, { url }) => {
    const sendJson = (value) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
    if (!body.messages || url.includes('count_tokens')) return sendJson({ input_tokens: 100 });
    const content = nextBlocks(body);
    const message = {
      id: `msg_${requests.length}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content,
      stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
      usage: USAGE,
    };
    if (!body.stream) return sendJson(message);
    const events = streamOf(message).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.setHeader('content-type', 'text/event-stream').end(events.join(''));
  });
  return { ...server, requests };
}

function streamOf({ content, stop_reason, ...message }) {
  const blocks = content.flatMap((block, index) => {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: USAGE.output_tokens } },
    { type: 'message_stop' },
  ];
}
