#!/usr/bin/env node
// Built as hookgate.js and daemon.js, each of which runs the bundle of its name. V8's compiled code is kept beside the
// bundle, which takes two fifths off the time to start. Node has such a cache of its own only from version 22.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

/** A process that goes on running saves its code after this long. */
const START_UP_MS = 300;

const name = __filename.slice(0, -'.js'.length);
const bundle = `${name}.bundle.js`;
// Only code that has run is in a cache, so each command has its own.
const cache = `${name}.${/[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'main'}.cache`;
// V8 checks its own version and flags, but of the source only the length.
const stamp = Buffer.from(`${statSync(bundle).ctimeMs} ${process.version}\n`);

/**
 * V8 does not check cached code, and crashes on damage. So the file is the stamp and then the code twice, since comparing
 * two copies needs no module to be loaded, as a checksum would.
 */
function readCache(): Buffer | undefined {
  try {
    const bytes = readFileSync(cache);
    const middle = (stamp.length + bytes.length) >> 1;
    const code = bytes.subarray(stamp.length, middle);
    return stamp.equals(bytes.subarray(0, stamp.length)) && code.equals(bytes.subarray(middle)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Of processes that started together, the one that did the most leaves its cache. */
function writeCache(): void {
  const draft = `${name}.${process.pid}.cache`;
  try {
    const code = script.createCachedData();
    if (!script.cachedDataRejected && code.length <= (readCache()?.length ?? 0)) return;
    writeFileSync(draft, Buffer.concat([stamp, code, code]), { mode: 0o644 });
    renameSync(draft, cache);
  } catch {
    // A package that this user cannot write to starts more slowly, and that is all.
    if (statSync(draft, { throwIfNoEntry: false })) rmSync(draft);
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
const cacheSaved = new Promise<void>((resolve) => {
  if (cachedData && !script.cachedDataRejected) return resolve();
  const atExit = (code: number) => code === 0 && writeCache();
  process.on('exit', atExit);
  setTimeout(() => {
    process.off('exit', atExit);
    resolve(writeCache());
  }, START_UP_MS).unref();
});
script.runInThisContext()(require, bundle, pathToFileURL(bundle).href, cacheSaved);
