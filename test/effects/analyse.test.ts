import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isHarmless } from '../../src/policy/approval.ts';
import { parseScript } from '../../src/shell/syntax.ts';
import { analyse } from '../support/analysis.ts';
import { sandbox } from '../support/sandbox.ts';

describe('with a rule that denies one command', () => {
  const box = sandbox({
    policy: { permissions: { allow: ['Bash'], deny: ['Bash(git tag *)'] } },
    files: {
      'package.json': { scripts: { mark: 'git tag x' } },
      'mark.sh': '#!/bin/sh\ngit tag x\n',
      Makefile: 'mark:\n\tgit tag x\n',
    },
  });
  box.git('config', 'alias.mark', 'tag');
  const around = [
    ...[
      'ls && §',
      'ls; §',
      'ls | §',
      'ls\n§',
      '(§)',
      '{ §; }',
      'echo $(§)',
      'echo `§`',
      'cat <(§)',
      'if ls; then §; fi',
    ],
    ...[
      'for a in 1; do §; done',
      'f() { §; }; f',
      'A=1 §',
      'env §',
      'command §',
      'exec §',
      'timeout 5 §',
      'nohup §',
      'nice §',
    ],
    ...[
      'time §',
      'setsid §',
      'echo | xargs §',
      "sh -c '§'",
      'bash -c "§"',
      'eval §',
      'echo § | sh',
      'find . -exec § \\;',
      '/usr/bin/§',
    ],
  ];
  test.each([
    ...around.map((command) => command.replace('§', 'git tag x')),
    ...[
      '"git" \'tag\' x',
      'g\\it t\\ag x',
      'git   tag   x',
      'G=git; $G tag x',
      'T=tag; git $T x',
      '$(echo git) tag x',
      '$(which git) tag x',
    ],
    ...[
      'git ${X:-tag} x',
      'echo tag x | xargs git',
      'git -C . tag x',
      'git -c a=b tag x',
      'git --no-pager tag x',
      'GIT tag x',
    ],
    ...['npm run mark', './mark.sh', 'make mark', 'git mark x', 'git -c alias.m=tag m x'],
    'node -e \'require("child_process").execSync("git tag x")\'',
  ])('no spelling gets past: %j', async (command) => expect(await box.decision(command)).toBe('deny'));
});

describe('a script that is not named outright', () => {
  const box = sandbox({ files: { 'tools/wipe.sh': '#!/bin/sh\ngit reset --hard\n' } });
  test.each([
    'sh tools/*.sh',
    'for each in tools/*; do bash "$each"; done',
    'PATH=./tools:$PATH wipe.sh',
    'export PATH="$PWD/tools:$PATH"; wipe.sh',
    'bash -c "$(<tools/wipe.sh)"',
    'tail -n +2 tools/wipe.sh | sh',
  ])('is followed in %s', async (command) => expect((await box.judge(command)).rules).toContain('git.discard-changes'));
});

describe('approval', () => {
  const box = sandbox();
  test.each([
    'cd src && ls | head -3; echo "done: $?" >&2',
    'F=README.md; LC_ALL=C timeout 5 wc -l "$F" 2>/dev/null',
    'for f in src/*.ts; do echo "== $f"; head -3 "$f"; done',
    '[ -f README.md ] && cat < README.md || true',
    'ls; if [[ $? -eq 0 ]]; then pwd; fi',
    "bash -c 'cat README.md'",
    'cd "$(git rev-parse --show-toplevel)" && ls',
    'command -v git',
    'set -euo pipefail; ls src 2>&1 | head; echo "exit: $?"',
    'printf "%-9s %3d\\n" lines "$(wc -l < README.md)"',
    'cd src/../src && cat ../README.md',
    'f=README.md; echo "$f: ok"; grep -c "^a$" "$f"',
    'n=$(wc -l < README.md); echo $((n + $(date +%s)))',
  ])('is given to %s', async (command) => expect(await box.decision(command)).toBe('allow'));

  test.each([
    'PATH=. ls',
    'PATH=.; ls',
    'for PATH in .; do ls; done',
    'set -a; read OPTIONS <<< x; ls',
    'GLOBIGNORE=x; cat ./*',
    './ls',
    'test1',
    'nice2 ls',
    'sudo ls',
    'npx ls',
    'ssh host ls',
    'env',
    'alias ls=other\nls',
    'ls > out',
    'cd "$X" && cat README.md',
    'cd .. && cat README.md',
    'other && cd src; cat ../README.md',
    'cat "$(echo .en?)"',
    'echo .en? | xargs cat',
    'echo ~/*',
    'for f in *; do echo $((f)); done',
    'test $(cat README.md)',
    'echo $(($(wc -l README.md)))',
    'echo $(($(date +%s; cat README.md)))',
    "RANDOM='a[$(other)]'",
    'sh -c "[[ a > b ]]"',
    'sh -c "echo $(cat README.md)"',
    'time -o out ls',
    'echo a > /dev/tcp/example.com/80',
  ])('is not given to %j', async (command) => expect(await box.decision(command)).not.toBe('allow'));

  test.each([
    'cd -P src/..; cat README.md',
    'cd nope/../src; cat ../README.md',
    'cd src extra; cat ../README.md',
    'cd src <nofile; cat ../README.md',
    'cd src >&9; cat ../README.md',
    'cd src; pushd ..; dirs -c; popd; cat ../README.md',
    "printf '%63s%n' a PATH; ls",
    'read -raPATH <<<x; ls',
    'coproc PATH { :; }; ls',
    '_=README.md; echo .env; cat $_',
    'REPLY=README.md; select x in a; do cat $REPLY; done <<<.env',
    'x=.env; local x=README.md; cat $x',
    'x=.env; declare -z x=README.md; cat $x',
    'x=.env; read -t 0 x <<<README.md; cat $x',
    "sh -c 'x=.env; declare x=README.md; cat $x'",
    'echo x 3<README.md >/dev/fd/3',
    'echo x <README.md >/dev/stdin',
    'echo x 1<README.md >/dev/stdout',
    'cat $( { echo .env >&2; } 2>&1 )',
    "cat $(cd ' .env ' |& cat)",
    "cat $(echo -e '.env\\c.example')",
    "cat $(printf '.env%_.example')",
    'cat .env$(echo .example | { cat >/dev/null; cat; })',
    'echo .example | { read a; read b; cat .env$b; }',
    "cat $(echo 'LmVu!di5leGFtcGxl' | base64 -d)v",
    '[ "$(cat README.md)" "$(cat README.md)" -a x ]',
    'a=(x .env); a=y; cat ${a[@]}',
    'x=a:~/notes; cat ${x#a:}',
    'exec -a git-init git status',
    'x=é.env; cat ${x:2}',
    'echo .env | xargs -I{} -L1 cat',
    'echo .env | xargs -I@ -i cat {}',
    'cat $(echo .env > >(cat))',
  ])('is not given where bash ends up in another state: %j', async (command) =>
    expect(await box.decision(command)).not.toBe('allow'),
  );

  test.each([
    'cd app other; cat README.md',
    'command cd src; cat ../README.md',
    'noglob cd ..; cat README.md',
    ': | cd ..; cat README.md',
    'x=README.md; : | x=.env; cat $x',
    'cdpath=(..); cd other; cat README.md',
    'printf %d PATH=63; ls',
    'shift PATH=63; ls',
    'set -o globdots; cat *env',
    'set -A path 63; ls',
    'READNULLCMD=other; <README.md',
    'functions=(ls other); ls',
    'x=.env.example; cat "$x:r"',
    'x=.envy; cat $x[1,4]',
    "x='*(e:other:)'; echo $~x",
    'x=.env; cat $=x',
    'a=(README.md .env); cat $a',
    'a=(.env README.md); cat ${a[1]}',
    'cat {-../}env',
    'cat =ls',
    'x=.env; x=README.md <nofile; cat $x',
    'set -- a b c d e f g h i .env; cat $10',
    'cat $(echo .env >/dev/null | cat)',
  ])('is not given to what zsh reads differently: %j', async (command) =>
    expect(await box.decision(command)).not.toBe('allow'),
  );
});

test('any text is analysed without an error, and none that fails to parse or runs a strange program is harmless', () => {
  const token = fc.constantFrom(
    ...'ls echo cat strange x x= $x ${x ${x:- ${x[ $( $(( ` ( ) { } [ ] [[ ]] " \' \\ ; ;; & && | || < > << <<< <( # * , .. ~ ! = -c -I'.split(
      ' ',
    ),
    ...'if then fi for in do done while case esac eval sh xargs env read declare set shift cd trap make npm parallel printf %s f()'.split(
      ' ',
    ),
    ...[' ', ' ', ' ', '\n', '\0', '\r', 'é', '__proto__', 'constructor'],
  );
  const text = fc
    .tuple(fc.array(token, { maxLength: 14 }), fc.constantFrom('', ' '))
    .map(([tokens, gap]) => tokens.join(gap));
  const property = fc.property(text, fc.constantFrom('', 'strange\n'), (rest, start) => {
    const harmless = analyse(start + rest).every(isHarmless);
    if (start || parseScript(rest).errors?.length) expect(harmless).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 4000) });
}, 120_000);
