- program:
    [pwd, whoami, id, groups, "true", "false", ":", uname, arch, nproc, uptime, tty, logname, users, who, w, locale, getconf,
     cal, ncal, sleep, df, free, vm_stat, vmstat, iostat, lscpu, lsblk, lsusb, lspci, lsmod, lsb_release, sw_vers, findmnt,
     pgrep, pidof, pstree, netstat, which, whereis, type, help, whatis, apropos, uuidgen, tput, clear]
  harmless: true
  uses: [{ is: read-only }]
  examples: { readOnly: [pwd, uname -a, 'which "$TOOL"', df -h /, pgrep -fl node] }

- program: last
  uses: [{ is: read-only, unless: [{ flag: [-f, --fi*] }] }]

- program: date
  values: [-d, -f, -r, -s, -v, --date, --file, --reference, --set]
  attached: [-I]
  abbreviates: true
  uses:
    - { is: read-only, reads: [--file], unless: [{ flag: [-s, --set, -f] }, { operand: "0*|1*|2*|3*|4*|5*|6*|7*|8*|9*" }] }
    - { reads: -f, unless: [{ flag: -j }] }
    - { flag: -j, is: read-only, unless: [{ flag: [-s, --set] }] }
  examples: { readOnly: [date, date -u +%F, date -Iseconds, date -d '2 days ago'], not: [date -s 12:00, date 0101120030] }

- program: hostname
  uses: [{ maxOperands: 0, only: [-s, -f, -d, -i, -I, --short, --fqdn], is: read-only }]
  examples: { readOnly: [hostname -f], not: [hostname box] }

# `ps e` and `ps -E` print each process's environment.
- program: ps
  values: [-o, -O, -p, -u, -U, -C, -g, -G, -t, --sort, --pid, --ppid, --format, --user]
  uses:
    - { is: read-only }
    # What follows an `o` in the same word names columns.
    - { subcommand: "*e*", is: prints-credentials, unless: [{ subcommand: &columns "o*|ao*|xo*|axo*|auxo*|axwwo*" }, { subcommand: "*,*" }] }
    - { subcommand: "*e*o*", is: prints-credentials, unless: [{ subcommand: *columns }] }
    - { operand: "e|ew*|*we|*xe|*eo|*ewo|*ewwo|*exo|*environ*", is: prints-credentials }
    # Any further word may be more letters, unless it is a letter's value.
    - operand: "*e*"
      is: unsafe
      unless: [{ subcommand: *columns, maxOperands: 1 }, { subcommand: "*o|*O|U|k *", maxOperands: 2 }, { subcommand: "* o *", maxOperands: 3 }]
    # Given a letter that it only knows without a dash, procps reads all of them that way, and -e becomes `e`.
    - { flag: -e, is: unsafe, unless: [{ only: [-e, -a, -A, -f, -F, -l, -L, -H, -j, -w, -T, -M, -o, -O, -p, -C, --*] }] }
    - { flag: [-E, -u=x*e*, -o=*environ*, -O=*environ*, --format=*environ*], is: prints-credentials }
  examples:
    readOnly: [ps aux, ps -eo etime, ps -ef, 'ps axo pid,user', 'ps axouser,comm', 'ps ax o pid,user']
    not: [ps auxe, ps aux e, ps fe, ps -auxe, ps -o environ, ps eww 1, ps -E, 'ps exo pid,cmd', 'ps aexopid,cmd', ps ax ef, ps axo environ, ps -axe]

- program: top
  uses: [{ flag: [-b, -l], is: read-only }]

- program: nvidia-smi
  singleDash: true
  values: [-i, -d, --id, --display, --format, --query-gpu, --query-compute-apps]
  uses: [{ only: [-L, -q, -x, -i, -d, --list-gpus, --query, --id, --display, --format, --query-gpu, --query-compute-apps], maxOperands: 0, is: read-only }]
  examples: { readOnly: [nvidia-smi, "nvidia-smi --query-gpu=name,memory.used --format=csv"], not: [nvidia-smi -q -f README.md, nvidia-smi -pl 100] }

- program: lsof
  harmless: true
  uses: [{ is: read-only, unless: [{ flag: -D }] }]
  examples: { readOnly: ["lsof -ti :3000"] }

- program: ss
  abbreviates: true
  uses: [{ is: read-only, unless: [{ flag: [-K, --kill, -D, --diag, -F, --filter] }] }]
  examples: { readOnly: [ss -tlnp], not: [ss -K dst 10.0.0.1] }

- program: [locate, plocate, mdfind]
  uses: [{ is: read-only, only: [-i, -c, -n, -l, -b] }]

- program: man
  values: [-P, --pager]
  uses: [{ only: [-k, -f, -w, -a], is: read-only, unless: [{ operand: "*/*" }] }, { runs: [-P, --pager] }]
  examples: { readOnly: [man 1 ls], not: [man -P sh ls, man ./page.1] }

- program: printenv
  uses: [{ is: read-only }, { maxOperands: 0, is: prints-environment }]
  examples: { readOnly: [printenv PATH], not: [printenv, printenv GITHUB_TOKEN] }

- program: getent
  uses: [{ subcommand: passwd|group|services|protocols, is: read-only }, { subcommand: shadow|gshadow, is: prints-credentials }]

- program: kill
  singleDash: true
  values: [-s, -n]
  uses: [{ flag: [-l, -L, "-0"], only: [-l, -L, "-0"], is: read-only }]
  examples: { readOnly: [kill -0 123], not: [kill 123, kill -9 123] }

- program: [pkill, killall]
  singleDash: true
  values: [-u, -U, -g, -G, -P, -t, -s, -F, --signal, --pidfile]

- program: systemctl
  values: [-t, -p, -n, -o, -H, -M, -s, --type, --state, --property, --lines, --output, --host, --machine]
  abbreviates: true
  uses:
    - { subcommand: status|is-active|is-enabled|is-failed|is-system-running|list-*|get-default, is: read-only }
    - { maxOperands: 0, is: read-only }
    - { flag: [-H, --host, -M, --machine], is: unsafe }
  examples: { readOnly: [systemctl status nginx, systemctl --failed], not: [systemctl restart nginx, systemctl -H web status] }

- program: service
  uses: [{ subcommand: "* status", maxOperands: 2, is: read-only, unless: [{ operand: "*/*" }] }]

- program: journalctl
  abbreviates: [--cursor, --user, --update-catalog, --vacuum-size, --vacuum-time, --vacuum-files]
  uses:
    - is: read-only
      unless: [{ flag: [--image, --vacuum*, --rotate, --flush, --sync, --relinquish-var, --smart-relinquish-var, --setup-keys, --update-catalog, --cursor-file] }]
  examples: { readOnly: [journalctl -u nginx --since today], not: [journalctl --vacuum-time=1d, journalctl --rot] }

- program: dmesg
  uses: [{ only: [-T, -H, -k, -l, -x, -w, --level, --ctime], is: read-only }]

- program: launchctl
  uses: [{ subcommand: list, is: read-only }]

- program: script
  values: [-c, --command, -t, -T, -I, -O, -B]
  uses: [{ writes: [first, -O, -B, -I] }]

- program: crontab
  values: [-u]
  uses: [{ flag: -l, only: [-l, -u], is: read-only }]
  examples: { readOnly: [crontab -l], not: [crontab -lr] }

- program: sysctl
  uses: [{ only: [-a, -n, -h, -e], is: read-only, unless: [{ operand: "*=*" }] }]
  examples: { readOnly: [sysctl -n hw.ncpu], not: [sysctl vm.swappiness=1, sysctl -p] }

- program: mount
  values: [-t, -o]
  uses: [{ bare: true, is: read-only }, { changes: second, as: metadata }]

- program: ip
  singleDash: true
  values: [-n, -netns, -f, -family]
  uses:
    - only: &shown ["-4", "-6", -s, -d, -o, -j, -p, -c, -br, -brief, -json, -h, --human-readable, -stats, -details, -n, -f]
      subcommand: ["* show|list|ls|get|sh", mo|mon|monitor]
      is: read-only
      unless: [{ operand: file }]
    - { only: *shown, maxOperands: 1, is: read-only }
  examples: { readOnly: [ip a, ip -4 addr show eth0, ip route get 10.0.0.1], not: [ip link set eth0 down, ip -batch list, ip netns exec a id] }

- program: ifconfig
  uses: [{ maxOperands: 1, only: [-a, -s, -l], is: read-only }]

- program: [dscl, networksetup]
  singleDash: true

- program: defaults
  uses: [{ subcommand: domains, is: read-only }]

- program: [nc, ncat, netcat, telnet]
  values: [-p, -s, -w, -i, -q, -x, -X, -e, -c, -o, --exec, --sh-exec]
  uses:
    - { is: downloads, sendsTo: first, otherwise: "\0", unless: [{ flag: [-z, -U, --unixsock] }] }
    - { flag: [-U, --unixsock], changes: first }
    - { flag: &serves [-e, -c, --exec, --sh-exec], is: serves-command, runs: *serves }

- program: [ssh, autossh]
  values: [-B, -b, -c, -D, -E, -e, -F, -I, -i, -J, -L, -l, -m, -O, -o, -P, -p, -Q, -R, -S, -W, -w]
  optionsFirst: true
  uses: [{ sendsTo: first }]

- program: [mail, mailx, sendmail, mutt, msmtp, neomutt, s-nail, swaks]
  values: [--attach, -s, -a, -A, -c, -b, -r, -f]
  uses: [{ sendsTo: operands, otherwise: "\0" }, { uploads: [-a, -A, --attach, --attach=@*] }]

- program: [sftp, lftp, smbclient]
  values: [-b, -c, -i, -o, -P, -F, -e, -f, -u, -U, --command]
  uses: [&session { sendsTo: first, otherwise: "\0" }]

- program: ftp
  uses: [*session]

- program: [croc, wormhole, ffsend]
  uses: [{ subcommand: send|upload, uploads: operands, recursive: true, sendsTo: --relay, otherwise: "\0" }]

- program: [dig, nslookup, host, ping, whois]
  uses: [{ contacts: operands, unless: [{ operand: "*\0*" }] }, { operand: "*\0*", sendsTo: operands }, { is: downloads }]

- program: [lynx, w3m, links, elinks, fetch, lwp-request, GET]
  uses: [{ is: downloads, operand: "*://*" }]

- program: [pastebinit, wgetpaste, gist, gist-paste, haste]
  uses: [{ uploads: [operands, -i], sendsTo: -b, otherwise: "\0" }]

- program: [ssh-add, keychain, puttygen, ssh-copy-id]

- program: wg
  uses: [{ is: prints-credentials, subcommand: [showconf, "show * private-key|preshared-keys|dump"] }]

- program: nmcli
  uses: [{ is: prints-credentials, flag: [-s, --show-secrets] }, { is: prints-credentials, operand: show-password }]

- program: ssh-keygen
  values: [-f, -t, -b, -C, -N, -P, -R, -F, -E, -m]
  uses: [{ flag: [-t, -N], writes: -f, unless: [{ flag: -p }] }]

- program: openssl
  singleDash: true
  values: [-in, -out, -inform, -outform, -key, -inkey, -keyout, -signkey, -connect, -servername, -passin, -passout, -pass, -k, -checkend, -ext, -nameopt]
  uses:
    - { writes: [-out, -keyout] }
    - { subcommand: version|list|ciphers, only: [-a, -v, -s, -*commands, -*algorithms], is: read-only }
    - subcommand: x509|crl|req
      only: [-in, -inform, -noout, -text, -subject, -issuer, -dates, -startdate, -enddate, -serial, -fingerprint, -sha1, -sha256, -checkend, -ext, -nameopt, -modulus, -hash, -purpose]
      is: read-only
      loads: -in
    - { subcommand: [enc|base64|aes*|des*|chacha*], reads: -in }
    - { subcommand: [enc|base64|aes*|des*|chacha*], flag: -d, is: decodes }
    - { subcommand: rsa|ec|pkey|pkcs8|pkcs12, reads: -in, unless: [{ flag: [-out, -pubout, -pubin, -nokeys, -noout] }] }
    - { subcommand: rsa|ec|pkey, flag: -text, reads: -in, unless: [{ flag: -pubin }] }
    - { subcommand: dgst|sha*|md5, is: hides-content }
    - { subcommand: s_client, is: downloads, sendsTo: -connect }
  examples: { readOnly: [openssl x509 -in site.crt -noout -dates], not: [openssl x509 -in a.crt -out b.der, openssl x509 -engine ./a.so] }

- program: [gpg, gpg2]
  abbreviates: [--export, --export-secret-keys, --export-secret-subkeys, --delete-secret-keys]
  values: [-o, -r, -u, --output, --recipient, --local-user]
  uses: [{ flag: --export-secret-*, is: prints-credentials }, { flag: [-d, --decrypt], is: decodes }, { flag: [--enarmor, --store, --clearsign, -c, --symmetric, -e, --encrypt], reads: operands }]

- program: security
  uses:
    - { subcommand: find-*-password, flag: [-w, -g], is: prints-credentials }
    - { subcommand: dump-keychain|export, is: prints-credentials }

- program: secret-tool
  uses: [{ subcommand: lookup|search, is: prints-credentials }, { subcommand: clear, destroys: hosted }]

- program: keyctl
  uses: [{ subcommand: print|pipe|read, is: prints-credentials }]

- program: [pass, gopass]
  uses: [{ is: prints-credentials, unless: [{ maxOperands: 0 }, { subcommand: ls|list|find|search|init|insert|add|edit|generate|rm|mv|cp|git|help|version|sync }] },
         { subcommand: rm|remove|delete, destroys: hosted }]
