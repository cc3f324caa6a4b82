- program: [ls, dir, vdir, exa, eza, lsd, gls]
  harmless: true
  values: [-I, --ignore, --hide, --ignore-glob, --level, --sort, --time-style, --width, --block-size]
  uses: [{ is: read-only, lists: operands, otherwise: . }, { flag: [-L, --dereference, --follow-symlinks], is: follows-links }]
  examples: { readOnly: [ls, ls -la src, ls .env, "ls *.md"], not: [ls /etc, ls $DIR, ls ~/.ssh] }

- program: tree
  values: [-L, -P, -I, -o, -H, -T, --filelimit, --charset, --sort, --timefmt]
  uses:
    - { is: read-only, lists: operands, otherwise: ., unless: [{ flag: [-R, --fromfile, --fromtabfile, --infofile, --hintro, --houtro] }] }
    - { writes: -o }
    - { flag: -l, is: follows-links }
  examples: { readOnly: [tree -L 2 -I node_modules], not: [tree -o map.txt, tree -R -H . -L 1] }

- program: [stat, realpath, readlink, lsattr, getfacl, namei, pathchk, gstat, grealpath, greadlink]
  harmless: true
  values: [-c, --format, --printf, --relative-to, --relative-base]
  uses: [{ is: read-only, lists: operands }]
  examples: { readOnly: [stat -c %s README.md, readlink -f src], not: [stat /etc/hosts] }

- program: [du, dust]
  harmless: true
  values: [-d, -B, -t, --max-depth, --block-size, --threshold, --exclude, --files0-from]
  abbreviates: true
  uses: [{ is: read-only, lists: operands, otherwise: . }, { reads: --files0-from }, { flag: [-L, --dereference], is: follows-links }]
  examples: { readOnly: [du -sh src, du], not: [du -sh ~] }

# Either GNU's du or a disk browser of the same name, which has options that write.
- program: gdu
  uses: [{ is: read-only, only: [-s, -h, -c, -a, -k], lists: operands, otherwise: . }]
  examples: { readOnly: [gdu -sh src], not: [gdu -o out.json, gdu -l README.md, gdu --write-config] }

- program: file
  values: [-e, -F, -f, -m, -P, --files-from, --magic-file]
  abbreviates: true
  uses: [{ is: read-only, lists: operands, reads: [-f, --files-from, -m, --magic-file], unless: [{ flag: [-C, --compile, -S, --no-sandbox] }] }]
  examples: { readOnly: [file README.md], not: [file -C -m magic] }

- program: [wc, md5sum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, shasum, b2sum, cksum, sum, md5, gwc]
  harmless: true
  values: [-a, --algorithm, --files0-from]
  abbreviates: true
  uses: [{ is: [read-only, hides-content], loads: operands, reads: --files0-from }]
  examples: { readOnly: ["wc -l src/*.ts", "wc -l *.md", sha256sum README.md], not: [wc -c .env, wc -l /etc/hosts] }

- program: [tokei, scc]
  uses: [{ only: [], is: read-only, lists: operands, otherwise: . }]
  examples: { readOnly: [tokei src], not: [scc -o a.txt src] }

- program: cloc
  values: [--exclude-dir, --exclude-ext, --exclude-lang, --include-ext, --include-lang]
  uses:
    - only: [--exclude-dir, --exclude-ext, --exclude-lang, --include-ext, --include-lang, --quiet, --by-file, --json, --csv, --md, --yaml]
      is: read-only
      lists: operands
  examples: { readOnly: [cloc src --quiet, cloc --exclude-dir=dist .], not: [cloc --out=a.txt src, cloc --vcs=./list] }

- program: plutil
  singleDash: true
  uses: [{ flag: &shows [-p, -lint], only: *shows, is: read-only, reads: operands }]
  examples: { readOnly: [plutil -p Info.plist], not: [plutil -convert json Info.plist, plutil -p ~/Library/a.plist] }

- program: csvlook
  values: [-d, -e, --max-rows, --max-columns, --max-column-width]
  uses: [{ reads: operands }, { only: [-d, -e, -t, -H, -I, -l, --max-rows, --max-columns, --max-column-width, --no-inference], is: read-only }]
  examples: { readOnly: [csvlook --max-rows 5 a.csv], not: [csvlook .env] }

# `@file` holds more arguments.
- program: jar
  uses:
    - { reads: [operands, --file] }
    - { subcommand: tf|tvf, only: [], is: read-only, unless: &from-file [{ operand: "@*" }] }
    - { flag: [-t, --list], only: [-t, -v, -f, --list, --verbose, --file], is: read-only, unless: *from-file }
  examples: { readOnly: [jar tf a.jar, jar -tvf a.jar], not: [jar xf a.jar, jar tf a.jar -J-javaagent:a.jar, jar tf @more, jar --list --file=/opt/a.jar] }

- program: [rm, srm, grm]
  abbreviates: true
  uses: [{ deletes: operands, recursive: [-r, -R, --recursive] }]

- program: [rimraf, del, del-cli, premove]
  uses: [{ deletes: operands, recursive: true, unless: [{ flag: [-d, --dry-run] }] }]

- program: unlink
  uses: [{ deletes: operands }]

- program: rmdir
  uses: [{ deletes: operands, as: empty }]

- program: [trash, trash-put]
  uses: [{ deletes: operands, recursive: true, as: moved }]

- program: gio
  uses:
    - { subcommand: remove, deletes: operands }
    - { subcommand: trash, deletes: operands, recursive: true, as: moved }
    - { subcommand: cat, reads: operands }

- program: [shred, wipe, gshred]
  values: [-n, -s, --iterations, --size, --random-source]
  abbreviates: true
  uses: [{ deletes: operands, as: shredded }]

- program: [cp, gcp]
  values: [-t, -S, --target-directory, --suffix]
  abbreviates: true
  uses:
    - copies: { from: but-last, to: last }
      recursive: &deep [-r, -R, -a, --recursive, --archive]
      unless: [{ flag: [-t, --target-directory, -s, --symbolic-link, -n, --no-clobber] }]
    - { flag: [-n, --no-clobber], copies: { from: but-last, to: last }, recursive: *deep, as: in-place }
    - { flag: [-l, --link], changes: but-last, recursive: *deep, as: metadata }
    - { flag: [-s, --symbolic-link], links: { from: but-last, to: last } }
    - { copies: { from: operands, to: [-t, --target-directory] }, recursive: *deep }

- program: [mv, gmv]
  values: [-t, -S, --target-directory, --suffix]
  abbreviates: true
  uses:
    - { moves: { from: but-last, to: last }, recursive: true, unless: [{ flag: [-t, --target-directory] }] }
    - { moves: { from: operands, to: [-t, --target-directory] }, recursive: true }

- program: [install, ginstall]
  values: [-t, -m, -o, -g, -S, --target-directory, --mode, --owner, --group, --suffix]
  abbreviates: true
  uses:
    - { copies: { from: but-last, to: last }, unless: [{ flag: [-t, --target-directory, -d, --directory] }] }
    - { copies: { from: operands, to: [-t, --target-directory] } }
    - { flag: [-d, --directory], changes: operands, as: folder }

- program: [ln, link, gln]
  values: [-t, -S, --target-directory, --suffix]
  abbreviates: true
  uses:
    - { flag: &soft [-s, --symbolic], links: { from: but-last, to: last }, unless: [{ flag: [-t, --target-directory] }, { maxOperands: 1 }] }
    - { flag: *soft, links: { from: operands, to: [-t, --target-directory] } }
    - { flag: *soft, maxOperands: 1, links: { from: first, to: . }, unless: [{ flag: [-t, --target-directory] }] }
    - { copies: { from: but-last, to: last }, unless: [{ flag: [-s, --symbolic, -t, --target-directory] }] }
    - { copies: { from: operands, to: [-t, --target-directory] }, unless: [{ flag: *soft }] }
    # A hard link is a second name by which the file can be changed.
    - { changes: but-last, as: metadata, unless: [{ flag: *soft }] }

- program: ditto
  uses: [{ copies: { from: but-last, to: last }, recursive: true }]

- program: rsync
  remotePaths: true
  values:
    [-e, -f, -B, -T, -M, --rsh, --exclude, --include, --filter, --exclude-from, --include-from, --files-from, --rsync-path,
     --chmod, --chown, --backup-dir, --suffix, --log-file, --port, --bwlimit, --timeout, --link-dest, --temp-dir,
     --max-size, --min-size, --password-file, --out-format]
  uses:
    - copies: { from: but-last, to: last }
      recursive: [-r, -a, --recursive, --archive]
      unless: &dry [{ flag: [-n, --dry-run, --list-only] }]
    - { flag: [--del, --delete*], deletes: last, recursive: true, as: mirrored, unless: *dry }
    - { runs: [-e, --rsh] }
    - { flag: --remove-source-files, deletes: but-last, recursive: true, as: moved, unless: *dry }

- program: scp
  remotePaths: true
  values: [-c, -D, -F, -i, -J, -l, -o, -P, -S, -X]
  uses: [{ copies: { from: but-last, to: last }, recursive: -r }]

- program: [mkdir, gmkdir]
  values: [-m, --mode]
  uses: [{ changes: operands, as: [folder, metadata] }]

- program: [touch, mkfifo, gtouch]
  values: [-d, -r, -t, --date, --reference]
  uses: [{ changes: operands, as: metadata }]

- program: [truncate, fallocate, gtruncate]
  values: [-s, -r, -l, -o, --size, --reference, --length, --offset]
  abbreviates: true
  uses: [{ writes: operands, as: empties }]

# A mode such as -x looks like an option, so the first operand may be a file too. As a name, a mode is harmless.
- program: [chmod, chown, chgrp, chattr, chflags, setfacl, gchmod, gchown]
  values: [--reference, --from, -m]
  abbreviates: true
  uses:
    - { changes: rest, recursive: &all [-R, --recursive], as: [metadata, permissions], unless: [{ subcommand: &locks "0|000|0000|6*|06*|4*|04*|a-*|u-*|ugo-*" }] }
    # A folder that its owner cannot enter puts all that is in it out of reach.
    - { subcommand: *locks, changes: operands, recursive: true, as: [metadata, permissions] }
    - { flag: [--reference, -m, -b, -r, -w, -x, -i], changes: first, recursive: *all, as: [metadata, permissions] }

- program: [tee, sponge, gtee]
  abbreviates: true
  uses:
    - { is: read-only }
    - { writes: operands, unless: [{ flag: [-a, --append] }] }
    - { flag: [-a, --append], changes: operands }
  examples: { readOnly: [ls | tee, ls | tee /dev/null], not: [ls | tee list.txt, ls | tee -a list.txt] }

- program: [dd, dcfldd, gdd]
  uses:
    - { reads: if=*, writes: of=*, unless: [{ operand: &blank "if=/dev/null|if=/dev/zero|if=/dev/*random" }] }
    - { operand: *blank, writes: of=*, as: empties }

- program: ddrescue
  uses: [{ reads: first, writes: second }]

- program: [split, csplit]
  values: [-a, -b, -C, -l, -n, -f]
  uses: [{ is: edits, reads: first }]

- program: patch
  values: [-p, -i, -o, -d, -F, --input, --output, --directory]
  uses: [{ is: edits, reads: [-i, --input, second], changes: first, writes: [-o, --output], unless: [{ flag: --dry-run }] }]

- program: [rename, prename, perl-rename]
  uses: [{ is: edits, changes: rest, unless: [{ flag: [-n, --nono, --no-act, --dry-run] }] }]

- program: [dos2unix, unix2dos, mac2unix, unix2mac, fromdos, todos]
  values: [-c, --convmode]
  uses: [{ changes: operands, unless: [{ flag: [-i, --info] }] }]

- program: sd
  values: [-f, -n, --flags, --max-replacements]
  uses:
    - { subcommand: "* *", changes: operands, unless: [{ flag: &preview [-p, --preview] }] }
    - { subcommand: "* *", flag: *preview, reads: operands }

- program: [rpl, fastmod, ambr, comby]
  singleDash: true
  values: [-e, -d, -g, -x, -matcher, -directory, --extensions, --dir, --glob]
  uses: [{ subcommand: "* *", is: edits, changes: [operands, -d, -directory, --dir], otherwise: ., unless: [{ flag: [--dry-run, -diff, -match-only, -stdout] }] }]

- program: [ast-grep, sg]
  values: [-p, -r, -l, -c, --pattern, --rewrite, --lang, --config, --rule, --globs]
  uses: [{ flag: [-U, -i, --update-all, --interactive], is: edits, changes: operands, otherwise: . }]

- program: [recode, mogrify]
  uses: [{ changes: last }]

- program: [vi, vim, nvim, view, ex, ed, nano, pico, emacs, micro, hx, sudoedit]
  values: [-c, -u, -S, --cmd, --eval]
  uses: [{ reads: operands, changes: operands }]

- program: [gzip, gunzip, pigz, bzip2, bunzip2, xz, unxz, lzma, zstd, unzstd, brotli, compress]
  values: [-S, -T, -o, --suffix, --threads]
  abbreviates: [--keep]
  uses:
    - { flag: &shown [-c, --stdout, --to-stdout, -l, --list, -t, --test], reads: operands, recursive: [-r, --recursive] }
    - { flag: *shown, only: [-c, -l, -t, -d, -k, -f, -v, -q, -n, "-1", "-9", --stdout, --to-stdout, --list, --test, --decompress, --keep, --verbose], is: read-only }
    - { reads: operands, changes: operands, recursive: [-r, --recursive], unless: [{ flag: *shown }] }
    - { writes: -o }
  examples: { readOnly: [gzip -l a.gz, gunzip -c a.gz], not: [gzip README.md, zstd -c --rm a, zstd -c a -o b] }

- program: [lz4, unlz4]
  uses: [{ reads: first, writes: second }]

- program: zip
  values: [-b, -n, -t, -P, -O, -x, -i]
  uses:
    - { changes: first, reads: rest, recursive: [-r, -R, --recurse-paths], as: copied }
    - { flag: -@, reads: input }
    - { flag: [-m, --move], deletes: rest, recursive: [-r, --recurse-paths], as: moved }

- program: cpio
  uses: [{ flag: [-o, -p, --create, --pass-through], reads: input }, { flag: [-i, --extract], is: edits }]

- program: unzip
  values: [-d, -P]
  uses:
    - { flag: &looks [-l, -t, -v, -z, -Z], only: [-l, -t, -v, -z, -Z, -q, "-1"], is: read-only, reads: first }
    # A member is judged like the file of its name. It may be a pattern, so only endings that no secret has are approved.
    - { flag: &prints [-p, -c], reads: operands }
    - { flag: -p, only: [-p, -q], subcommand: "* *MANIFEST.MF|*METADATA|*package.json|*pom.xml|*document.xml|*.md", maxOperands: 2, is: read-only }
    - { is: edits, changes: -d, otherwise: ., unless: [{ flag: *looks }, { flag: *prints }] }
  examples:
    readOnly: [unzip -l a.zip, unzip -p a.jar META-INF/MANIFEST.MF]
    not: [unzip a.zip, unzip -l -T a.zip, unzip -p a.zip, unzip -p a.zip .env, "unzip -p a.zip '.e*'"]

- program: [pv, uuencode, pandoc, base58, xclip]
  uses: [{ reads: first }]

# Viewers, searchers and packers with too many options to approve.
- program:
    [hexyl, glow, mdcat, ccat, lolcat, pygmentize, highlight, rich, sdiff, diff3, vimdiff, wdiff, icdiff, delta, difft, ugrep, ug,
     pcregrep, pcre2grep, mlr, xsv, qsv, dasel, gron, jless, fx, enscript, a2ps, lp, lpr, ar, rar, pax, shar, age, rage,
     unshadow, john]
  values: [-i, --identity]
  uses: [{ reads: operands }]

- program: [tmpwatch, tmpreaper]
  uses: [{ deletes: rest, recursive: true, unless: [{ flag: [-t, --test] }] }]

- program: [fdupes, jdupes]
  uses: [{ flag: [-d, --delete], deletes: operands, recursive: true, as: mirrored }]

- program: zipinfo
  uses: [{ is: read-only, reads: first }]

- program: [7z, 7za, 7zz]
  singleDash: true
  uses:
    - { subcommand: l|t, only: [-slt, -ba], is: read-only, reads: first }
    - { subcommand: a|u, changes: first, reads: rest, recursive: true }
    - { subcommand: x|e, is: edits }
  examples: { readOnly: [7z l a.7z], not: [7z x a.7z] }

- program: xattr
  uses: [{ only: [-l, -p, -r, -v, -x], is: read-only, lists: last }]
  examples: { readOnly: [xattr -l README.md], not: [xattr -c README.md] }

- program: [fd, fdfind]
  values: [-e, -t, -d, -E, -S, -c, -j, -o, --extension, --type, --max-depth, --min-depth, --exclude, --size, --changed-within, --changed-before, --color, --owner, --search-path, --base-directory, --max-results]
  uses: [{ is: read-only, lists: [rest, --search-path, --base-directory], otherwise: ., unless: [{ flag: [-x, -X, --exec, --exec-batch] }] }, { flag: [-L, --follow], is: follows-links }]
  examples: { readOnly: [fd -e ts app src], not: [fd -x rm, fd -HX rm, fd passwd /etc] }

- program: [find, gfind]
  singleDash: true
  examples:
    readOnly: ["find . -name '*.ts' -not -path '*/node_modules/*'", "find src -type f -exec wc -l {} +", find -name -delete,
               "find . -name '*.md' -exec grep -n app {} \\;"]
    not: [find . -name a -delete, find . -fprint list, find /etc, "find . -type f -exec cat {} +", find . $TEST, find . -unheard-of]

- program: [tar, gtar, bsdtar]
  examples:
    readOnly: [tar tzf a.tgz, tar --list -f a.tar]
    not: [tar xf a.tar, tar czf a.tgz src, tar -tf a.tar -I ./unpack, tar -tf host:a.tar, tar -tf a.tar --checkpoint-action=exec=id]
