import { describe, expect, test } from 'vitest';
import { APP, probeRuns, probes, unknownTraits } from '../support/analysis.ts';

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const table =
  (files) =>
  (command, ...expected) =>
    expect(probes(command, { files })).toEqual(expected);

describe('package.json', () => {
  const scripts = {
    test: 'probe test',
    preship: 'probe pre',
    ship: 'sh ship.sh',
    postship: 'probe post',
    postinstall: 'probe hook',
  };
  const files = {
    'package.json': `\ufeff${manifest({ ...scripts, loop: 'probe loop; npm run loop', all: 'run-s a:*', 'a:1': 'probe 1' }, { workspaces: ['packages/*'] })}`,
    'packages/api/package.json': manifest({ test: 'probe api' }, { name: '@acme/api' }),
    'packages/web/package.json': manifest({ test: 'probe web' }, { name: 'web' }),
    'broken/package.json': '{ "scripts": ',
    'ship.sh': '# Ships it\n\nprobe ship\n',
  };
  test.each([
    ['npm t', 'test'],
    ['npm test --silent -- -x "a b"', 'test|-x|a b'],
    ['pnpm test -x', 'test|-x'],
    ['npm run ship', 'pre', 'ship', 'post'],
    ['yarn ship', 'pre', 'ship', 'post'],
    ['bun run --ignore-scripts ship', 'ship'],
    ['npm ci', 'hook'],
    ['npm install left-pad'],
    ['npm ship'],
    ['bun test'],
    ['yarn probe a', 'a'],
    ['npm run loop', 'loop'],
    ['npm run all', '1'],
    ['npm --prefix packages/api test', 'api'],
    ['npm test -w web', 'web'],
    ['pnpm --filter @acme/api test', 'api'],
    ['pnpm -r run test', 'api', 'web'],
    ['yarn workspace web test', 'web'],
    ['cd broken && npm test'],
    [`echo '${manifest({ x: 'probe new' })}' > package.json; npm run x`, 'new'],
  ])('%s', table(files));

  test('the chain leads from the typed command through the scripts', () => {
    const [, run] = probeRuns('npm run ship', { files });
    expect(run.chain).toEqual(['npm run ship', 'package.json (ship)', 'sh ship.sh', 'ship.sh:3', 'probe ship']);
    expect(run.scripts.map(({ file }) => file)).toEqual([`${APP}/package.json`, `${APP}/ship.sh`]);
  });
});

describe('Makefile', () => {
  const Makefile = [
    'include more.mk',
    'OUT := build',
    'DEST ?= $(OUT)/site',
    'FLAGS = -a \\\n  -b',
    'FLAGS += -c',
    'define say\nprobe $(1)\nendef',
    '.PHONY: all',
    'all: first second ## the default\n\t@probe $@ $^',
    'first: ; probe 1',
    'second: first\n\t-probe 2',
    'vars:\n\tprobe $(DEST) ${FLAGS} $$HOME $(UNSET) $(MORE)',
    'run-%:\n\t$(call say,$*)',
    'nested:\n\t$(MAKE) -C sub',
    'pick:\nifeq ($(OUT),build)\n\tprobe yes\nelse\n\tprobe no\nendif',
    'lines:\n\tx=1; \\\n\tprobe $$x\n\tprobe $$x',
  ].join('\r\n');
  test.each([
    ['make', '1', '2', 'all|first|second'],
    ['make -j 4 second', '1', '2'],
    ['make vars', 'build/site|-a|-b|-c|/home/dev|…|more'],
    ['make vars DEST=/ FLAGS=', '/|/home/dev|…|more'],
    ['make run-x', 'x'],
    ['make nested', 'early', 'sub'],
    ['make pick', 'yes'],
    ['make pick OUT=x', 'no'],
    ['make lines', '1', '…'],
    ['make -n all'],
    ['make -n -f sub/Makefile', 'early'],
  ])('%s', table({ Makefile, 'more.mk': 'MORE = more', 'sub/Makefile': 'X := $(shell probe early)\nx:\n\tprobe sub' }));
});

describe('justfile', () => {
  const justfile =
    'out := "dist"\n\nbuild:\n  @probe {{out}}\n\nship to="test": build\n  probe {{ to }}\n\npy:\n  #!/usr/bin/env python3\n  probe (1)\n';
  test.each([
    ['just', 'dist'],
    ['just ship', 'dist', 'test'],
    ['just out=x ship prod', 'x', 'prod'],
    ['just py'],
    ['just --list'],
  ])('%s', table({ justfile }));
});

describe('shell scripts', () => {
  const files = {
    'bin/tool':
      '#!/usr/bin/env bash\nset -euo pipefail\ncd "$(dirname "${BASH_SOURCE[0]}")/.."\n. bin/lib.sh\ncase "${1:-}" in\n  a) say "$PWD";;\n  b) say b;;\nesac\n',
    'bin/lib.sh': 'say() { probe "$@"; }\n',
    'bin/flags':
      '#!/bin/sh\nwipe=no\nwhile [ $# -gt 0 ]; do\n case $1 in --wipe) wipe=yes;; esac\n shift\ndone\nif [ $wipe = yes ]; then probe wipe; fi\n',
    'bin/other': '#!/usr/bin/env -S probe -x\n',
    'saved.sh': '\ufeff#!/bin/sh\r\nprobe saved\r\n',
    'odd.sh': 'probe odd\nfor x (a b) print $x\n',
  };
  test.each([
    ['bin/tool a', APP],
    ['bash bin/tool b', 'b'],
    ['bin/tool'],
    ['bin/tool "$X"', APP, 'b'],
    ['bin/flags -v -q'],
    ['bin/flags -v --wipe', 'wipe'],
    ['bin/other a', '-x|bin/other|a'],
    ['./saved.sh', 'saved'],
    ['sh < bin/lib.sh; . bin/lib.sh; say a', 'a'],
    ['cat bin/flags | sh -s -- --wipe', 'wipe'],
    ["cat > new.sh <<'EOF'\nprobe new\nEOF\nchmod +x new.sh && ./new.sh", 'new'],
    ['echo probe more >> saved.sh; sh saved.sh', 'saved', 'more'],
    ['echo probe a | tee x; cp x y; sh y', 'a'],
    ['f=$(mktemp); echo probe a > "$f"; sh "$f"', 'a'],
    ['BASH_ENV=saved.sh bash -c :', 'saved'],
  ])('%j', table(files));

  test('one that does not parse is followed as far as it goes, and is not asked about', () => {
    expect(probes('sh odd.sh', { files })).toEqual(['odd']);
    expect(unknownTraits('sh odd.sh', { files })).toEqual([]);
  });
});
