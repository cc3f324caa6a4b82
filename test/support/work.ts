import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';

/** Leaves every kind of uncommitted work that is easy to bring back wrong. */
export function leaveAwkwardWork(box) {
  box.git('config', 'core.autocrlf', 'input');
  box.write('src/app.ts', '// staged\n');
  box.write('only staged.txt', 'staged, then deleted\n');
  box.git('add', 'src/app.ts', 'only staged.txt');
  box.git('mv', 'docs/plan.md', 'docs/moved.md');
  box.write('src/app.ts', '// staged\r\n// and not\r\n');
  rmSync(box.path('only staged.txt'));
  rmSync(box.path('README.md'));
  chmodSync(box.path('package.json'), 0o755);
  for (const name of ['private/深/-n "q"\n.txt', '*', 'dev.db']) box.write(name, name);
  box.write('empty', '');
  writeFileSync(box.path('private/bytes'), Buffer.from([0, 255, 13, 10, 128]), { mode: 0o400 });
  chmodSync(box.path('private'), 0o710);
  symlinkSync('nowhere', box.path('dangling'));
  symlinkSync('src', box.path('shortcut'));
  if (process.platform === 'linux') writeFileSync(Buffer.from(box.path('caf\xe9'), 'latin1'), 'not UTF-8');
}

/** The project's index, and the mode and bytes of all in it but `.git`. */
export function picture(box) {
  const files = {};
  const walk = (folder) => {
    for (const name of readdirSync(Buffer.from(folder, 'latin1'), 'latin1').filter((each) => each !== '.git')) {
      const path = Buffer.from(`${folder}/${name}`, 'latin1');
      const found = lstatSync(path);
      const bytes = found.isFile() ? readFileSync(path, 'hex') : found.isSymbolicLink() && readlinkSync(path);
      files[`${folder}/${name}`] = [found.mode.toString(8), bytes];
      if (found.isDirectory()) walk(`${folder}/${name}`);
    }
  };
  walk(box.app);
  return { files, index: box.git('ls-files', '--stage') };
}
