import { describe, expect, test } from 'vitest';
import { analyse, probes, unknownTraits } from '../support/analysis.ts';

test.each([
  'other;; probe',
  'other $(a;; b)',
  'other `a | | b`',
  'other (a',
  'other <<"EOF\nprobe',
  'other <<EOF\ntext',
  'other ${(e)x}',
  'other ${a\\\n:-$(probe)}',
  'sh -c "other \'"',
  'other\0 a',
])('what the parser drops or misreads is unparsed: %j', (command) => {
  expect(unknownTraits(command)).toContain('unparsed');
});

test.each([
  "other $(( '$(probe a)' ))",
  "x['$(probe a)']=1",
  "other ${x['$(probe a)']}",
  "x=(['$(probe a)']=1)",
  "let 'x[$(probe a)]'",
  "printf -v 'x[$(probe a)]' b",
  "read 'x[$(probe a)]'",
  "declare -a 'x=($(probe a))'",
  "declare -i x='y[$(probe a)]'",
  "[[ -v 'x[$(probe a)]' ]]",
  "test -v 'x[$(probe a)]'",
  "[[ 'x[$(probe a)]' -eq 1 ]]",
  "x='y[$(probe a)]'; other $((x))",
  "x='$(probe a)'; other ${x@P}",
  "PS4='$(probe a)'; set -x; other",
  "eval 'probe a'",
  'export x=$(probe a)',
  'for ((i = $(probe a); i < 2; i++)); do :; done',
  'other <<EOF\n  `probe a`\nEOF',
  'other <<-EOF\n\t${x:-$(probe a)}\n\tEOF',
  'other `other \\`probe a\\``',
  'other "${x:-\'$(probe a)\'}"',
  'other ${x#$(probe a)}',
  'other ${x:$(probe a)}',
  'other [a$(probe a)] ',
  'other > >(probe a)',
  '[[ a =~ ^(x|$(probe a))$ ]]',
  'coproc { probe a; }',
  'time ! probe a',
  'pro\\\nbe a',
  "other a#b; probe a # it's",
])('a command is found wherever bash would run it: %j', (command) => {
  expect(probes(command)).toEqual(['a']);
});

test.each([
  'other \'$(probe)\' "\\$(probe)" "<(probe)" ${x:-\'$(probe)\'}',
  "other <<'EOF'\n$(probe)\nEOF",
  'other <<EOF\nprobe\n\\$(probe)\nEOF',
  'other # ; probe',
  'x="probe a"; echo $x',
  'echo probe | sh -c other',
  'bash -n -c probe',
  'command -v probe',
])('data stays data: %j', (command) => {
  expect(probes(command)).toEqual([]);
});

test.each([
  'ls *(e:probe:)',
  'echo $(($(cat n)))',
  'x=$(cat n); echo $((x))',
  'echo ${!X}',
  'eval "$X"',
  '$X',
  'f() { other; }',
])('what may run anything is unknown: %s', (command) => expect(unknownTraits(command)).toEqual([]));

describe('limits', () => {
  const doubling = Array.from({ length: 30 }, (_, at) => `f${at}() { f${at + 1}; f${at + 1}; }`).join('\n');
  test.each([
    ['characters of shell code', `echo ${'a'.repeat(4_000_001)}`],
    ['nesting', `${'( '.repeat(150)}ls${' )'.repeat(150)}`],
    ['nesting', `${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`],
    ['nesting', `${'{ '.repeat(200)}ls${'; }'.repeat(200)}`],
    ['nesting', 'x=x; echo $((x))'],
    ['words from one expansion', `echo ${'{a,b}'.repeat(40)}`],
    ['wrappers and scripts', `${'nice '.repeat(40)}ls`],
    ['wrappers and scripts', 'x=\'eval "$x"\'; eval "$x"'],
    ['steps of analysis', `${Array.from({ length: 20_000 }, (_, at) => `v${at}=1`).join(' ')} ls`],
    ['steps of analysis', `${doubling}\nf0`],
    ['steps of analysis', `x=aaaaaaaa; ${'x=$x$x; '.repeat(60)}`],
  ])('past the limit of %s the answer names it', (name, command) => {
    expect(analyse(command).at(-1)).toMatchObject({
      traits: new Set(['limit']),
      detail: expect.stringContaining(name),
    });
  });

  test.each([
    ['a quoted here-document of 1 MB', `cat > big <<'EOF'\n${'some $(text) here\n'.repeat(60_000)}EOF`],
    ['an unquoted one with variables', `cat > big <<EOF\n${'some text $HOME here\n'.repeat(50_000)}EOF`],
    ['1,000 commands', 'echo a && ls src\n'.repeat(500)],
    ['2,000 arguments', `git add ${'src/file.ts '.repeat(2000)}`],
  ])('%s is ordinary', (_, command) => expect(unknownTraits(command)).toBeUndefined());
});
