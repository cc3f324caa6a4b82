import type { Input, Word } from '../../../shell/word.ts';
import { hasOption, valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';
import { fileNameOf, readRequest, upload } from './request.ts';

const DATA = ['-d', '--data', '--data-ascii', '--data-binary', '--json'];

/** Reads curl's requests and downloads. The files that it uses on the side are in its table entry. */
export function readCurl(step: Step): void {
  const { args } = step.run;
  const urls = [...args.operands, ...valuesOf(args, '--url')];
  const uploads = valuesOf(args, '-T', '--upload-file');
  const withFile = (pattern: RegExp) => (word: Word) => {
    const paths = pattern.exec(word.text)?.[1]?.split(',');
    return paths?.map((text) => upload(step, { ...word, text })) ?? [word];
  };
  const body: Input[] = [
    ...valuesOf(args, ...DATA).flatMap(withFile(/^@(.*)/s)),
    ...valuesOf(args, '--data-urlencode', '--url-query', '--variable').flatMap(withFile(/^[^=@]*@(.*)/s)),
    ...valuesOf(args, '-F', '--form').flatMap(withFile(/^(?:[^=]*=)?[@<]"?([^;"]*)/)),
    ...valuesOf(args, '--data-raw', '--form-string'),
    ...uploads.flatMap(withFile(/^\{?([^}]*)/)),
  ];
  const implied = body.length === 0 || hasOption(args, '-G', '--get') ? 'GET' : uploads.length > 0 ? 'PUT' : 'POST';
  const methods = valuesOf(args, '-X', '--request').map(({ text }) => text);
  // With `--next`, each method is for other URLs. Which goes with which is not kept, so every pair is read.
  const used = hasOption(args, '--next', '-:') ? new Set(methods) : methods.slice(-1);

  for (const url of urls) {
    const local = /^file:(?:\/\/(?:localhost)?)?(.*)/is.exec(url.text)?.[1];
    if (local !== undefined) step.file(uploads.length > 0 ? 'write' : 'read', { ...url, text: local });
    else {
      for (const method of methods.length > 0 ? used : [implied]) {
        readRequest(step, { method, url, body, headers: valuesOf(args, '-H', '--header') });
      }
    }
  }

  const folder = valuesOf(args, '--output-dir').at(-1);
  const named = hasOption(args, '-O', '--remote-name', '--remote-name-all') ? urls.map(fileNameOf) : [];
  for (const file of [...valuesOf(args, '-o', '--output'), ...named.map((text) => ({ text }))]) {
    if (file.text === '-') continue;
    step.file('write', folder ? { ...file, text: `${folder.text}/${file.text}` } : file, { traits: ['downloaded'] });
  }
}
