# Programs that run a command on this machine, with another priority, environment, user or watcher.
# src/effects/wrappers/schema.ts explains the keys.

- program: [timeout, gtimeout]
  values: -k -s --kill-after --signal
  switches: -f -p -v --foreground --preserve-status --verbose
  skip: 1
  is: harmless
  examples: [timeout 5 probe one, timeout -k 1 --signal KILL 5s probe one, timeout --sig=9 -- 5 probe one]
- program: [nice, gnice]
  values: -n --adjustment
  is: harmless
  examples: [nice probe one, nice -n 5 probe one, nice -10 probe one]
- program: [time, gtime]
  values: -f --format
  switches: -p -v -l -h -q -a --portability --verbose --quiet --append
  writes: -o --output
  is: harmless
  examples: [/usr/bin/time -f %e probe one]
- program: [stdbuf, gstdbuf]
  values: -i -o -e --input --output --error
  is: harmless
  examples: [stdbuf -oL -e 0 probe one]
- program: [nohup, chronic, unbuffer, noglob, nocorrect, builtin]
  is: harmless
  examples: [nohup probe one]
- program: command
  switches: -p
  unless: -v -V
  is: harmless
  examples: [nice command -p probe one]
- program: exec
  values: -a
  renames: -a
  switches: -c -l
  is: read-only
  examples: [exec -a name probe one]
- program: env
  values: -u -a --unset --argv0
  renames: -a --argv0
  switches: -i -0 -v --ignore-environment --null --debug
  folder: -C --chdir
  assignments: true
  is: harmless
  examples: [env -i -u A B=1 probe one, env - probe one, env -S 'probe one', env -iS'A=1 probe' one]
- program: [cross-env, with-contenv]
  assignments: true
  examples: [cross-env A=1 probe one]
- program: shx
  examples: [shx probe one]
- program: cross-env-shell
  assignments: true
  takes: line
  examples: [cross-env-shell A=1 'true && probe one']
- program: caffeinate
  values: -t -w
  switches: -d -i -m -s -u
  is: harmless
  examples: [caffeinate -i -t 60 probe one]
- program: ionice
  values: -c -n --class --classdata
  unless: -p -P -u --pid --pgid --uid
  examples: [ionice -c 3 probe one]
- program: [taskset, chrt]
  unless: -p --pid
  skip: 1
  examples: [taskset -c 0 probe one, chrt -f 10 probe one]
- program: [setsid, daemonize]
  detaches: true
  examples: [setsid -f probe one]
- program: watch
  values: -n -q --interval --equexit
  switches: -b -c -d -e -g -p -t -w -x --beep --color --differences --errexit --chgexit --precise --no-title --exec
  takes: line
  programWith: -x --exec
  detaches: true
  is: read-only
  examples: [watch -n 1 probe one, "watch 'true; probe one'", watch -x sh -c 'probe one']
- program: flock
  values: -w -E --timeout --wait --conflict-exit-code
  code: -c --command
  skip: 1
  examples: [flock -w 5 /tmp/lock probe one, flock /tmp/lock -c 'probe one']
- program: [busybox, toybox, coreutils]
  is: read-only
  examples: [busybox probe one]
- program: rtk
  subcommand: [proxy, err, test, summary]
  takes: program-or-line
  examples: [rtk proxy probe one]
- program: rtk
  examples: [rtk -v probe one]

- program: [sudo, sudo-rs]
  values: -u -g -h -p -C -R -r -t -T -U --user --group --host --prompt --close-from --chroot --role --type --command-timeout --other-user
  folder: -D --chdir
  unless: -l -v -V -K -e --list --validate --edit
  lineWith: -s -i --shell --login
  assignments: true
  opensShell: true
  is: [unsafe, escalates]
  examples: [sudo -u root -E A=1 probe one, sudo -i probe one, echo probe one | sudo -s]
- program: [doas, pkexec, run0, please]
  values: -u -C -a -g --user --group
  folder: -D --chdir
  opensShell: true
  is: [unsafe, escalates]
  examples: [doas -u root probe one]
- program: [su, runuser]
  values: -s -g -G -u -w --shell --group --supp-group --user
  code: -c --command --session-command
  after: --
  opensShell: true
  is: [unsafe, escalates]
  examples: [su -c 'probe one', su - admin -c 'probe one', runuser -u app -- probe one, su <<< 'probe one', su app -- -c 'probe one']
- program: [gosu, su-exec, setuidgid, chroot]
  values: --userspec --groups
  skip: 1
  opensShell: true
  is: [unsafe, escalates]
  examples: [gosu app probe one, chroot /mnt probe one]
- program: sg
  code: -c
  skip: 1
  takes: line
  examples: [sg docker -c 'probe one', sg docker 'probe one']
- program: [unshare, nsenter]
  values: -t -S -G -R --target --setuid --setgid --root --map-user --map-group --propagation
  opensShell: true
  examples: [unshare -rn probe one, nsenter -t 1 -m probe one]
- program: ip
  subcommand: [netns exec, vrf exec]
  skip: 1
  examples: [ip netns exec blue probe one]
- program: [podman, buildah]
  subcommand: unshare
  examples: [podman unshare probe one]
- program: systemd-run
  values: -u -p -M -H --unit --property --description --slice --uid --gid --nice --on-active --on-calendar --machine --host
  folder: --working-directory
  env: -E --setenv
  detaches: true
  examples: [systemd-run --user -p A=1 probe one]
- program: [setarch, faketime, envdir, lockf, setlock, runcon, repeat]
  skip: 1
  examples: [setarch x86_64 -R probe one]
- program: [fakeroot, firejail, prlimit, torsocks, torify, tsocks, eatmydata, catchsegv, valgrind, rlwrap, winpty, tini, dumb-init, dbus-run-session, systemd-inhibit, linux32, linux64, arch, xcrun, numactl, ifne]
  examples: [valgrind --leak-check=full probe one, tini -- probe one]
- program: [setpriv, chpst, cpulimit, proxychains, proxychains4, sandbox-exec, proot]
  values: -u -f -p -l -r -b -w --reuid --regid --groups --limit
  examples: [proxychains4 -f conf probe one, setpriv --reuid 1 probe one]
- program: [bwrap, start-stop-daemon, nsjail]
  after: --
  examples: [bwrap --bind / / -- probe one]
- program: sshpass
  values: -p -f -d -P
  examples: [sshpass -p word probe one]
- program: xvfb-run
  values: -n -s -e -f -p -w --server-num --server-args --error-file --auth-file
  examples: [xvfb-run -a -s '-screen 0 1x1x8' probe one]

- program: [strace, ltrace, dtruss]
  values: -e -p -s -u -a -b -I -P -S -X -E
  writes: -o --output
  examples: [strace -f -e trace=file -o /tmp/log probe one]
- program: perf
  subcommand: [stat, record, trace]
  values: -e -p -r -F -C -c -o --event
  examples: [perf stat -e cycles probe one]
- program: [gdb, lldb]
  after: --args
  examples: [gdb -batch --args probe one]
- program: script
  values: -t -T -I -O -B -E -m -o
  code: -c --command
  skip: 1
  opensShell: true
  examples: [script -qc 'probe one' /dev/null, script -q /dev/null probe one]
- program: hyperfine
  values: -w -r -m -M -n -S -u --warmup --runs --min-runs --max-runs --command-name --shell --time-unit --style --export-json --export-csv --export-markdown
  takes: lines
  examples: [hyperfine -w 3 'true' 'probe one']
- program: [concurrently, conc]
  values: -n -c -p -s -m --names --prefix-colors --prefix --success --max-processes --restart-tries
  takes: lines
  examples: ["concurrently -n a,b 'true' 'probe one'"]
- program: entr
  lineWith: -s
  detaches: true
  examples: [ls | entr -r probe one]
- program: watchexec
  values: -e -w -i -f -d -s --exts --watch --ignore --filter --debounce --signal --shell
  takes: line
  detaches: true
  examples: [watchexec -e ts -- probe one]
- program: nodemon
  code: -x --exec
  skip: 9
  takes: nothing
  detaches: true
  examples: [nodemon -w src --exec 'probe one']
- program: [at, batch]
  takes: nothing
  opensShell: true
  detaches: true
  examples: [echo probe one | at now]
- program: tmux
  subcommand: [new, new-session, new-window, neww, split-window, splitw, respawn-pane, run, run-shell, popup, display-popup]
  values: -s -n -t -x -y -l -p -F -L -S -f -w -T
  folder: -c
  env: -e
  takes: program-or-line
  detaches: true
  examples: [tmux new-session -d -s work 'probe one']
- program: tmux
  subcommand: [send-keys, send]
  values: -t -N -L -S
  takes: keys
  detaches: true
  examples: [tmux send-keys -t work 'probe one' Enter]
- program: screen
  values: -S -c -e -h -p -s -t -T
  unless: -X -r -x -v -Q
  detaches: true
  examples: [screen -dmS work probe one]
