- program: [cat, tac, rev, nl, gcat]
  harmless: true
  uses: [{ is: read-only, reads: operands }]
  examples: { readOnly: [cat README.md, "cat -n src/*.ts", cat .env.example], not: [cat .env, cat /etc/hosts, cat $FILE] }

- program: [zcat, gzcat, bzcat, xzcat, zstdcat, lz4cat]
  uses: [{ reads: operands, recursive: [-r, --recursive] }, { only: [-f, -q, -d, -c], is: read-only }]
  examples: { readOnly: [zcat a.gz], not: [zcat -rf ., xzcat --files=list] }

- program: [head, tail, ghead, gtail]
  harmless: true
  values: [-n, -c, --lines, --bytes, --pid, --sleep-interval]
  abbreviates: true
  uses: [{ is: read-only, reads: operands }]
  examples: { readOnly: [head -n 5 README.md, ls | tail -3], not: [head -n $N README.md, tail ../notes.txt] }

- program: [cut, gcut]
  harmless: true
  values: [-b, -c, -d, -f, --bytes, --characters, --delimiter, --fields, --output-delimiter]
  abbreviates: true
  uses:
    - { is: read-only, reads: operands }
    - { flag: -f=1, is: hides-content, unless: [{ only: -f }, { flag: ["-d= ", "-d=,", "-d=:", --complement] }] }
  examples: { readOnly: [cut -d / -f 2 README.md] }

- program: paste
  harmless: true
  values: [-d, --delimiters]
  uses: [{ is: read-only, reads: operands }]

- program: [fold, fmt, expand, unexpand, pr, tsort, comm, cmp, look, ul, col, colrm]
  harmless: true
  uses: [{ is: read-only, reads: operands }]

- program: column
  harmless: true
  values: [-s, -c, -o, -N, --separator]
  uses: [{ is: read-only, reads: operands }]
  examples: { readOnly: [ls | column -t -s /] }

- program: join
  harmless: true
  values: [-t, -o, -e, -j, -a, -v, "-1", "-2"]
  uses: [{ is: read-only, reads: operands }]

- program: [od, hexdump, hd, strings, nm, size, readelf, otool]
  uses: [{ is: read-only, reads: [operands, "@*"], unless: [{ flag: --pl* }] }]
  examples: { readOnly: [od -c README.md], not: [strings .env, nm --plugin ./a.so a.o, nm --plug=./a.so a.o] }

- program: objdump
  uses: [{ only: [-d, -D, -h, -f, -p, -r, -R, -s, -t, -T, -x, -C, --disassemble, --syms, --headers], is: read-only, reads: [operands, "@*"] }]

- program: xxd
  singleDash: true
  values: [-c, -g, -l, -o, -s, -n, -cols, -len, -seek]
  uses: [{ is: read-only, reads: first, writes: second }]
  examples: { readOnly: [xxd -l 16 README.md], not: [xxd -r dump.txt out.bin] }

- program: [base64, base32, basenc]
  values: [-w, -b, -o, --wrap, --output, --input]
  abbreviates: true
  uses:
    - { reads: [operands, --input], writes: [-o, --output] }
    - { is: read-only, only: [-d, -D, -i, -w, -b, --decode, --wrap, --input, --ignore-garbage] }
    - { flag: [-d, -D, --decode], is: decodes }
  examples: { readOnly: [base64 README.md, echo aGk= | base64 -d], not: [base64 -o out README.md, base64 -i .env, base64 -i.env] }

- program: [sort, gsort]
  values: [-k, -o, -S, -t, -T, --key, --output, --buffer-size, --field-separator, --temporary-directory, --files0-from, --compress-program, --random-source, --parallel]
  abbreviates: true
  uses:
    - { is: read-only, reads: [operands, --random-source], unless: [{ flag: [--compress-program, --files0-from] }] }
    - { changes: [-o, --output] }
  examples: { readOnly: [sort -t / -k2 -rn README.md], not: [sort -uo a README.md, sort --out=a README.md, sort --compress=sh a, "sort *"] }

- program: uniq
  values: [-f, -s, -w, --skip-fields, --skip-chars, --check-chars]
  uses: [{ is: read-only, reads: first, writes: second }]
  examples: { readOnly: [ls | uniq -c], not: [uniq a b, "uniq src/*.ts"] }

- program: shuf
  values: [-i, -n, -o, --output, --head-count, --input-range, --random-source]
  abbreviates: true
  uses: [{ is: read-only, reads: [operands, --random-source], writes: [-o, --output] }]

- program: iconv
  values: [-f, -t, -o, --from-code, --to-code, --output]
  abbreviates: true
  uses: [{ is: read-only, reads: operands, writes: [-o, --output] }]

- program: [diff, colordiff]
  values: [-C, -U, -I, -x, -X, -W, -F, -L, --exclude, --exclude-from, --label, --from-file, --to-file, --ignore-matching-lines, --width]
  abbreviates: true
  uses:
    - { is: read-only, reads: [operands, --from-file, --to-file], recursive: true, unless: [{ flag: --difftype }] }
    - { flag: [-q, --brief], is: hides-content }
    - { is: follows-links, unless: [{ flag: --no-dereference }] }
  examples: { readOnly: [diff -u README.md package.json, diff -r src dist], not: [diff .env .env.example, diff -r . src] }

- program: [less, more, most, zless, zmore]
  values: [-x, -z, -P, -o, -O, -k]
  uses:
    - { reads: operands, writes: [-o, -O] }
    - { is: read-only, only: [-N, -R, -r, -S, -F, -X, -i, -I, -p, -n, -s], unless: [{ operand: +* }] }
  examples: { readOnly: [less -N README.md], not: [less -n .env, more -p .env, less -o log README.md, "less '+!id' README.md"] }

- program: [bat, batcat]
  values: [-l, -r, -H, --language, --line-range, --style, --theme, --paging, --color, --pager]
  uses:
    - { reads: operands }
    - is: read-only
      only: [-l, -r, -H, -n, -p, -P, -A, --language, --line-range, --style, --theme, --paging, --color, --plain, --number]
      unless: [{ subcommand: cache }]
  examples: { readOnly: [bat -p README.md], not: [bat --pager sh README.md, bat cache --build] }

- program: [grep, egrep, fgrep, ggrep, zgrep]
  onlyReads: true
  values:
    [-e, -f, -m, -A, -B, -C, -d, -D, --regexp, --file, --max-count, --after-context, --before-context, --context, --include,
     --exclude, --exclude-dir, --exclude-from, --directories, --devices, --label, --binary-files]
  abbreviates: [--binary]
  uses:
    - { is: read-only, reads: [-f, --file] }
    - { flag: [-q, -c, -l, -L, --quiet, --silent, --count, --files-with-matches, --files-without-match], is: hides-content }
    - { flag: -o, subcommand: "^[A-Z*|^[^=]*", is: hides-content, unless: [{ subcommand: '*.*|*=[*|*=(*|*=\*' }] }
    - { flag: [-R, -S, --dereference-recursive], is: follows-links }
    - { reads: rest, otherwise: ., recursive: &deep [-r, -R, -d, --recursive, --dereference-recursive, --directories], unless: [{ flag: &given [-e, -f, --regexp, --file] }] }
    - { flag: *given, reads: operands, otherwise: ., recursive: *deep }
  examples:
    readOnly: [grep -n .env README.md, grep -rn TODO src, "grep -r TODO --include='*.ts' .", grep -re /etc/hosts src, ls | grep -v x]
    not: [grep KEY .env, grep -e KEY .env, grep -r KEY, grep -r KEY ~, grep -f /etc/hosts README.md, grep $X README.md]

- program: [ag, ack]
  values: [-m, -G, --ignore, --ignore-dir, --type]
  uses:
    - { reads: rest, otherwise: ., recursive: true }
    - is: read-only
      only: [-i, -s, -S, -l, -L, -c, -w, -v, -Q, -n, -r, -o, -m, -G, -A, -B, -C, --ignore, --ignore-dir, --ignore-case, --literal,
             --count, --hidden, --nocolor, --type, --js, --ts, --python, --go, --rust, --ruby, --java]
    - { flag: [-l, -L, -c, --count], is: hides-content }
  examples: { readOnly: [ag -i todo src], not: [ag -t KEY /etc/hosts, ack --match KEY /etc/hosts, ack --pager=sh a src] }

- program: rg
  values:
    [-e, -f, -g, -t, -T, -m, -A, -B, -C, -M, -r, -E, -j, -d, --regexp, --file, --glob, --iglob, --type, --type-not,
     --type-add, --max-count, --after-context, --before-context, --context, --max-columns, --replace, --encoding,
     --threads, --max-depth, --max-filesize, --sort, --sortr, --color, --colors, --pre, --pre-glob, --ignore-file, --engine]
  uses:
    - is: read-only
      reads: [-f, --file]
      unless: [{ flag: [--pre, --hostname-bin, -z, --search-zip] }]
    - { flag: [-q, -c, -l, --quiet, --count, --files-with-matches, --files-without-match], is: hides-content }
    - { flag: [-L, --follow], is: follows-links }
    - { flag: [--files, --type-list], lists: operands, otherwise: . }
    - { reads: rest, otherwise: ., recursive: true, unless: [{ flag: [-e, -f, --regexp, --file, --files, --type-list] }] }
    - { flag: *given, reads: operands, otherwise: ., recursive: true }
  examples:
    readOnly: [rg TODO, rg -t ts -e TODO src, rg --files]
    not: [rg --pre sh TODO, rg -uu KEY, rg KEY .env, rg -g .env KEY, "rg TODO *"]

- program: [sed, gsed]
  values: [-e, -f, -l, --expression, --file, --line-length]
  attached: [-i, -I]
  abbreviates: [--in-place]
  examples:
    readOnly: ["sed -n '1,20p' README.md", "ls | sed -E 's|a/w|b|g; /e/d'", "sed -n '/^a/,/^b/{p;q}' README.md", "sed '1i w x' README.md"]
    not: ["sed -i s/a/b/ README.md", "sed --in s/a/b/ README.md", "sed 's/a/b/w out' README.md", "sed '1e id' README.md",
          "sed s/a/b/e README.md", "sed '1r /etc/hosts' README.md", "sed -f edit.sed README.md", "sed 's/[/]/b/w x/' README.md",
          "sed ':a;w out' README.md"]

- program: [awk, gawk, mawk, nawk]
  values: [-F, -v, -f, -e, -i, -l, -E, --field-separator, --assign, --file, --source, --include, --load]
  optionsFirst: true
  examples:
    readOnly: ["awk -F/ '$1 > 3 || /a|b/ { print $2 }' README.md", "ls | awk '{ print ($1 > 2), \"a > b | c\" }'"]
    not: ["awk '{ print > \"out\" }' README.md", "awk '{ print | \"sh\" }' README.md", "awk 'BEGIN { system(c) }'",
          "awk 'BEGIN { print ENVIRON[\"API_KEY\"] }'", "awk -f a.awk README.md", "awk 'BEGIN { getline < f }'",
          "awk 'BEGIN { ARGV[1] = \".env\"; ARGC = 2 } 1'", "gawk -i inplace 1 README.md",
          "awk 'BEGIN { if (1) /\"/; system(c) } #\"'"]

- program: [jq, gojq, jaq, yq]
  values: [-f, -L, -o, -p, -I, --from-file, --indent, --output-format, --input-format, --expression]
  examples:
    readOnly: [jq -r .name package.json, "jq --arg a /etc/hosts '.env[$a]' package.json", yq eval .name package.json]
    not: [jq -n env, "jq -n '$ENV.API_KEY'", jq -R . .env, jq -n --rawfile a .env '$a', yq -i .a=1 a.yaml, "yq 'load(\"/etc/hosts\")'",
          yq -s .name a.yaml]

- program: xmllint
  singleDash: true
  values: [--xpath]
  uses: [{ reads: operands }, { only: [--format, --noout, --xpath], is: read-only }]

- program: [tr, seq, expr, basename, dirname, factor, numfmt, yes]
  harmless: true
  uses: [{ is: read-only }]
  examples: { readOnly: [ls | tr a b, basename $PWD], not: [seq 3 > b] }

- program: bc
  uses: [{ is: read-only, reads: operands }]
