import { fromFiles } from '../core/file-cache.ts';
import type { Locations } from '../core/locations.ts';
import { nodeAt, readJson } from './json-text.ts';
import { settingsFilesAt } from './permissions.ts';

/**
 * An OTLP receiver's headers as `a=1,b=2`, from OpenTelemetry's variables in the `env` of the user's and the managed settings.
 * No project has a say. Headers that are meant for another receiver are withheld, since they hold its credentials.
 */
export function otlpHeaders(locations: Locations, receiver: string): string {
  const roots = fromFiles((files) => {
    const all = settingsFilesAt({ locations, project: locations.state, env: {} }, files);
    const weakestFirst = ['user', 'managed'].flatMap((wanted) => all.filter(({ scope }) => scope === wanted));
    return weakestFirst.map(({ file }) => readJson(files.text(file) ?? '').root);
  })();
  const variable = (name: string): string | undefined =>
    roots
      .map((root) => nodeAt(root, ['env', `OTEL_EXPORTER_OTLP_${name}`])?.value)
      .findLast((value) => typeof value === 'string' && value !== '');

  const endpoint = variable('LOGS_ENDPOINT') ?? variable('ENDPOINT') ?? receiver;
  // The port may differ, as gRPC has its own.
  if (!URL.canParse(endpoint) || new URL(endpoint).hostname !== new URL(receiver).hostname) return '';
  return [variable('HEADERS'), variable('LOGS_HEADERS')].filter(Boolean).join(',');
}
