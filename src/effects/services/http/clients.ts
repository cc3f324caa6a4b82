import type { Word } from '../../../shell/word.ts';
import { hasOption, valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';
import { fileNameOf, readRequest, upload } from './request.ts';

/** wget saves what it gets unless it is told otherwise. */
export function readWget(step: Step): void {
  const { args } = step.run;
  const body = [
    ...valuesOf(args, '--post-data', '--body-data'),
    ...valuesOf(args, '--post-file', '--body-file', '-i', '--input-file').map((path) => upload(step, path)),
  ];
  const posts = hasOption(args, '--post-data', '--post-file');
  const method = valuesOf(args, '--method').at(-1)?.text ?? (posts ? 'POST' : 'GET');
  for (const url of args.operands) readRequest(step, { method, url, body, headers: valuesOf(args, '--header') });

  const folder = valuesOf(args, '-P', '--directory-prefix').at(-1)?.text ?? '.';
  const named = valuesOf(args, '-O', '--output-document');
  if (named.length > 0) save(step, named);
  else if (!hasOption(args, '--spider')) {
    // wget picks a new name rather than replace a file.
    save(
      step,
      args.operands.map((url) => ({ text: `${folder}/${fileNameOf(url)}` })),
      'in-place',
    );
  }
}

/** aria2c and axel, which only download. */
export function readDownloader(step: Step): void {
  const { args } = step.run;
  for (const url of args.operands) readRequest(step, { method: 'GET', url, body: [] });
  const folder = valuesOf(args, '-d', '--dir').at(-1);
  const named = valuesOf(args, '-o', '--out', '--output').map(({ text }) => text);
  const names = named.length > 0 ? named : args.operands.map(fileNameOf);
  save(
    step,
    names.map((name) => ({ text: folder ? `${folder.text}/${name}` : name })),
  );
}

/** HTTPie and xh: `[METHOD] URL [ITEM…]`, where the sign after an item's name tells what it is. */
export function readHttpie(step: Step): void {
  const { args, stdin } = step.run;
  const [first, second] = args.operands;
  const hasMethod = second !== undefined && /^(get|head|options|post|put|patch|delete)$/i.test(first?.text ?? '');
  const [address, ...items] = args.operands.slice(hasMethod ? 1 : 0);
  if (!address || hasOption(args, '--offline')) return;

  const fields = items.flatMap((item) => {
    const [start = '', sign] = /^[^:=@]*(:=@|==@|=@|:@|:=|==|[:=@])/.exec(item.text) ?? [];
    if (sign?.endsWith('@'))
      return [upload(step, { ...item, text: item.text.slice(start.length).split(';')[0] ?? '' })];
    return sign === ':' || sign === '==' ? [] : [item];
  });
  const body = [...fields, ...valuesOf(args, '--raw'), ...(stdin ? [stdin] : [])];
  const method = hasMethod && first ? first.text : body.length > 0 ? 'POST' : 'GET';
  const url = { ...address, text: address.text.replace(/^:/, 'localhost:') };
  readRequest(step, { method, url, body, headers: items });

  const named = valuesOf(args, '-o', '--output');
  save(step, named.length === 0 && hasOption(args, '-d', '--download') ? [{ text: fileNameOf(url) }] : named);
}

function save(step: Step, files: readonly Word[], ...traits: string[]): void {
  for (const file of files) if (file.text !== '-') step.file('write', file, { traits: ['downloaded', ...traits] });
}
