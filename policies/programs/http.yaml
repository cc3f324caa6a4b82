# src/effects/services/http/ reads the requests. None of these is approved: the answer is the user's to allow.

- program: curl
  abbreviates: [--head, --get, --remote-name, --form, --include, --user]
  values:
    [-A, -b, -c, -C, -d, -D, -e, -E, -F, -H, -K, -m, -o, -P, -Q, -r, -t, -T, -u, -U, -w, -x, -X, -y, -Y, -z, --url, --request,
     --header, --data, --data-ascii, --data-binary, --data-raw, --data-urlencode, --json, --form, --form-string, --url-query,
     --variable, --upload-file, --output, --output-dir, --config, --cookie, --cookie-jar, --dump-header, --trace, --trace-ascii,
     --stderr, --libcurl, --etag-save, --user, --user-agent, --referer, --oauth2-bearer, --aws-sigv4, --cert, --key, --cacert,
     --capath, --netrc-file, --proxy, --proxy-user, --noproxy, --socks5, --socks5-hostname, --resolve, --connect-to,
     --unix-socket, --interface, --max-time, --connect-timeout, --retry, --retry-delay, --retry-max-time, --max-redirs,
     --max-filesize, --limit-rate, --range, --continue-at, --write-out, --quote, --proto, --proto-redir, --ciphers,
     --mail-from, --mail-rcpt]
  uses:
    - { is: help, flag: [-h, -V, -M, --manual], only: [-h, -V, -M, --manual], maxOperands: 0 }
    - { is: help, flag: --help, only: --help, operand: all, maxOperands: 1 }
    - loads: [-K, --config]
      uploads: ["-H=@*", "--header=@*"]
      writes: [-c, --cookie-jar, -D, --dump-header, --trace, --trace-ascii, --stderr, --libcurl, --etag-save]
  examples: { readOnly: [curl --version], not: [curl https://example.com] }

- program: wget
  abbreviates: [--spider]
  values:
    [-O, --output-document, -o, --output-file, -a, --append-output, -P, --directory-prefix, -i, --input-file, -e, --execute,
     -t, --tries, -T, --timeout, -w, --wait, -U, --user-agent, -l, --level, -A, -R, -D, -n, --header, --method, --post-data,
     --post-file, --body-data, --body-file, --user, --password, --load-cookies, --save-cookies, --ca-certificate, --limit-rate]
  uses:
    - { is: help, flag: [-h, -V], only: [-h, -V], maxOperands: 0 }
    - { writes: [-o, --output-file, --save-cookies], changes: [-a, --append-output] }

- program: [http, https, xh, xhs]
  values: [-a, --auth, -A, --auth-type, -o, --output, -p, --print, --raw, --session, --timeout, --verify, --cert, --cert-key, --proxy]

- program: [aria2c, axel]
  values: [-d, --dir, -o, --out, --output, -x, -s, -j, -n, -k, -i, --header]
