import type { Command } from 'commander';
import { daemonStatus, startDaemon, stopDaemon } from '../daemon/control.ts';
import { contextAt } from './setup/installation.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  const site = siteAt();
  const { state } = site.locations;
  const action = (name: string, description: string, run: () => Promise<[data: object, text: string]>) =>
    command
      .command(name)
      .description(description)
      .option('--json', 'print JSON')
      .action(async ({ json }) => {
        const [data, text] = await run();
        console.log(json ? JSON.stringify(data) : text);
      });

  action('start', 'start it now; the first hook call does so too', async () => {
    const pid = await startDaemon(contextAt(site));
    return [{ running: true, pid }, `The daemon is running (pid ${pid}).`];
  });
  action('stop', 'stop it; the next hook call starts it again', async () => {
    const pid = await stopDaemon(state);
    return [{ running: false }, pid ? `Stopped the daemon (pid ${pid}).` : 'The daemon was not running.'];
  });
  action('status', 'say whether it is running', async () => {
    const status = await daemonStatus(state);
    if (status.running) return [status, `The daemon is running (pid ${status.pid}).`];
    const trouble = status.hung ? 'does not answer' : 'is not running';
    return [status, `The daemon ${trouble}. While hookgate is installed, the next hook call starts one.`];
  });
}
