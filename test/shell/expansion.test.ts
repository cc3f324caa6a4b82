import { describe, expect, test } from 'vitest';
import { analyse, probeRuns, probes } from '../support/analysis.ts';

const check = (command, ...expected) => expect(probes(command).sort()).toEqual(expected.sort());

describe('words', () => {
  test.each([
    [`p"ro"b\\e 'a b' "c d" e\\ f ''`, 'a b|c d|e f|'],
    ["$'\\x70robe' $'a\\tb' $'cut\\0off'", 'a\tb|cut'],
    ['{probe,a,b}', 'a|b'],
    [
      'probe a{b,c{d,e}}f {1..3} {c..a} {08..10} {a} {} "{a,b}" \\{a,b}',
      'abf|acdf|acef|1|2|3|c|b|a|08|09|10|{a}|{}|{a,b}|{a,b}',
    ],
    ['x=1; probe {"a b",${x}}c', 'a bc|1c'],
    ['probe {1..5000}', '1|…|5000'],
    [
      'probe ~ ~/a "~" \\~/a of=~/a ~+ ~root ~ann',
      '/home/dev|/home/dev/a|~|~/a|of=/home/dev/a|/home/dev/app|/root|/home/ann',
    ],
    ['HOME=/x; probe ~', '/x'],
    ['probe $HOME $PWD $CLAUDE_PROJECT_DIR $OTHER', '/home/dev|/home/dev/app|/home/dev/app|…'],
    ['x="a  b"; probe $x "$x" \'$x\' p$x', 'a|b|a  b|$x|pa|b'],
    ['x=; probe $x "$x"', ''],
    ['IFS=:; x=a::b; probe $x', 'a||b'],
    ['probe${IFS}a$IFS"b"', 'a|b'],
    ['a=(x y); IFS=:; b=${a[*]}; probe "$b" ${a[*]}', 'x:y|x|y'],
    ['x=a; x+=b; export y=$x; probe $y', 'ab'],
    ['x=a; x=b probe $x; probe $x', 'a'],
    ['a=(x "y z"); a+=(w); probe "${a[@]}" ${a[1]} "${a[*]}" ${#a[@]} $a', 'x|y z|w|y|z|x y z w|3|x'],
    ['set -- a "b c" d; shift; probe "$@" $# "$2" "${@:2}"', 'b c|d|2|d|d'],
    [
      'x=a/b.c.d; probe ${x#*/} ${x##*.} ${x%.*} ${x%%.*} ${x/./-} ${x//./-} ${x:2:3} ${x^^}',
      'b.c.d|d|a/b.c|a/b|a/b-c.d|a/b-c-d|b.c|A/B.C.D',
    ],
    ['x=y; y=z; probe ${!x}', 'z'],
    ['declare -n r=x; r=a; probe $x', 'a'],
    ['x=; probe ${x:-a b} ${x-c} ${x:=d} $x ${x:+e}', 'a|b|d|d|e'],
    ['x=3; probe $((x * 2 + 1)) $((x / 2))', '7|…'],
    ['printf -v x "%s-%s" a b; probe $x', 'a-b'],
    ['read -r a b <<< "1 2 3"; probe "$a" "$b"', '1|2 3'],
    ['mapfile -t a < <(printf "%s\\n" x y); probe "${a[@]}"', 'x|y'],
  ])('%s', check);

  test('an unknown subscript may pick any element', () => check('a=(x y); probe ${a[$N]}', 'x', 'y', '…'));

  test('a default is used if the variable may be unset', () => check('probe ${X:-a}', 'a', '…'));

  test('a pattern stays one, also through a variable', () => {
    const globs = (command) =>
      probeRuns(command)[0]
        .words.slice(1)
        .map(({ glob }) => glob === true);
    expect(globs('x="*"; probe *.ts "*.ts" \\* $x "$x"')).toEqual([true, false, false, true, false]);
    expect(globs('for f in src/*; do probe "$f"; done')).toEqual([true]);
  });

  test.each([
    ['probe "$D"', false],
    ['probe "${D:?}"', true],
    [': "${D:?}"; probe "$D"', true],
    ['set -u; probe "$D"', true],
    ['[ -n "$D" ] && probe "$D"', true],
    ['[ -n "$D" ]; probe "$D"', false],
    ['[[ -z $D ]] && exit; probe "$D"', true],
    ['if [ ! -d "$D" ]; then probe "$D"; fi', false],
  ])('whether the variable is certain not to be empty: %s', (command, filled) => {
    expect(probeRuns(command).every(({ words }) => words[1].filled)).toBe(filled);
  });
});

describe('substitutions', () => {
  test.each([
    ['$(echo probe) `printf "%s " a b`', 'a|b'],
    ['probe "$(cat <<\'EOF\'\na $b\nEOF\n)"', 'a $b'],
    ['x=1; probe "$(cat <<EOF\n$x \\$x\nEOF\n)"', '1 $x'],
    ['probe $(dirname /a/b) $(basename /a/b) $(cd /tmp && pwd)', '/a|b|/tmp'],
    ['probe $(echo YQ== | base64 -d) $(echo ba | rev) $(echo n | tr a-z n-za-m)', 'a|ab|a'],
    ['echo a > f; echo b >> f; probe $(cat f)', 'a|b'],
    ['probe $(echo a >&2; echo b)', 'b'],
    ['probe $(other) "$(< f)"', '…|…'],
  ])('%s', check);

  test('each way of printing is a value', () => check('probe $(other >f && echo a || echo b)', 'a', 'b'));

  test('each temporary path is a place of its own in the temporary folder', () => {
    const [first, second] = probes('probe $(mktemp -d) $(mktemp)', { env: { TMPDIR: '/var/t' } })[0].split('|');
    expect([first, second]).toEqual([
      expect.stringMatching(/^\/var\/t\/tmp\./),
      expect.stringMatching(/^\/var\/t\/tmp\./),
    ]);
    expect(first).not.toBe(second);
  });
});

describe('control flow', () => {
  test.each([
    ['if other; then x=a; else x=b; fi; probe $x', 'a', 'b'],
    ['x=a; other && x=b; probe $x', 'a', 'b'],
    ['x=a; (x=b); x=c | other; x=d & probe $x', 'a'],
    ['for x in a b; do probe $x; done', 'a', 'b'],
    ['for x in a b; do other && break; done; probe $x', 'a', 'b'],
    ['x=a; while other; do probe $x; x=b; done', 'a', 'b'],
    ['echo a | while read -r x; do probe "$x"; done', 'a'],
    ['case $Y in a) x=a;; *) x=b;; esac; probe $x', 'a', 'b'],
    ['f() { local x=$1; probe $x; }; x=a; f b; probe $x', 'a', 'b'],
    ['f() { x=b; return; x=c; }; f; probe $x', 'b'],
    ['probe() { :; }; probe a; command probe b', 'b'],
    ['other && probe() { :; }; probe a', 'a'],
    ['f() { probe a; }; export -f f; bash -c f', 'a'],
    ['alias p="probe a"\np b', 'a|b'],
    ['eval x=a; probe $x', 'a'],
    ['trap "probe a" EXIT', 'a'],
    ["x=a; trap 'probe $x' EXIT; x=b", 'b'],
    ['readonly x=a; x=b; probe $x', 'a', 'b'],
    ['declare x={a,b}; probe $x', 'b'],
    ['x=a; echo b | read x; probe $x', 'a', 'b'],
    ['hash -p /bin/probe other; other a', 'a'],
    ['command_not_found_handle() { probe a; }', 'a'],
    ['exec {fd}<<< "probe a"; sh <&$fd', 'a'],
    ['exec 3> f; echo probe a >&3; echo probe b >&3; sh f', 'a', 'b'],
    ['exec 3> >(sh); echo probe a >&3', 'a'],
    ['exec <<< "probe a"; sh', 'a'],
    ['coproc echo probe a; sh <&${COPROC[0]}', 'a'],
    ['if false; then probe a; fi; exit; probe b', 'a', 'b'],
    ["x=a; export y=b; sh -c 'probe $x $y $0 $1' c d", '…|b|c|d'],
  ])('%s', check);

  test.each([
    ['cd /tmp; probe', ['/tmp']],
    ['cd missing && probe', ['/home/dev/app/missing']],
    ['cd missing; probe', ['/home/dev/app', '/home/dev/app/missing']],
    ['cd missing || exit; probe', ['/home/dev/app/missing']],
    ['set -e; cd missing; probe', ['/home/dev/app/missing']],
    ['mkdir -p a/b; cd a; probe', ['/home/dev/app/a']],
    ['rm -rf a && mkdir a && cd a\nprobe', ['/home/dev/app/a']],
    ['git clone https://example.com/a.git; cd a; probe', ['/home/dev/app/a']],
    ['(cd /tmp); probe', ['/home/dev/app']],
    ['pushd /tmp; popd; probe', ['/home/dev/app']],
    ['cd /tmp; cd -; probe', ['/home/dev/app']],
    ['builtin cd ..; probe', ['/home/dev']],
    ['cd; probe', ['/home/dev']],
    ['cd "$X" && probe', [undefined]],
    ['env -C /tmp probe', ['/tmp']],
  ])('the working folder: %s', (command, folders) => {
    expect(
      probeRuns(command)
        .map(({ cwd }) => cwd)
        .sort(),
    ).toEqual(folders);
  });
});

test.each([
  'echo $TOKEN; sh -c "echo $TOKEN"',
  'source .env; probe $KEY',
  'probe $(cat .env) $(<.env)',
  'eval "$(cat .env)"; probe $KEY',
  'sh < .env',
  'cp .env x; . ./x; probe $KEY',
])('no value from the environment or a secret file gets into an effect: %s', (command) => {
  const effects = analyse(command, { env: { TOKEN: 'hush' }, files: { '.env': 'KEY=hush\nprobe hush' } });
  expect(
    JSON.stringify(effects.map(({ chain, detail, words }) => [chain, detail, words?.map(({ text }) => text)])),
  ).not.toContain('hush');
});
