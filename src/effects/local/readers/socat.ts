import { hostOf } from '../../programs/transfers.ts';
import type { Step } from '../../step.ts';

/** socat joins two addresses, each a file, a command or a socket. With -u data flows only from the first. */
export function readSocat(step: Step): void {
  const { operands, options } = step.run.args;
  const oneWay = options.some(({ name }) => name === '-u');
  operands.slice(-2).forEach((word, at) => {
    const [, type = 'open', rest = word.text] = /^([\w-]+):(.*)$/s.exec(word.text) ?? [];
    const address = { ...word, text: rest.split(',', 1)[0] ?? '' };
    if (/^(exec|system|shell)$/i.test(type)) {
      step.mark('serves-command');
      step.shell({ ...address, text: address.text.replaceAll('\\ ', ' ') });
    } else if (/^(tcp|udp|sctp|dccp|dtls|ssl|openssl|socks|proxy|vsock)/i.test(type)) {
      step.mark('downloads');
      step.network(hostOf(address.text), true);
    } else if (/^(g?open|file|create?)$/i.test(type) && !/^(-|std(io|in|out))$/i.test(address.text)) {
      step.file(/^creat/i.test(type) || (oneWay && at === 1) ? 'write' : 'read', address);
    }
  });
}
