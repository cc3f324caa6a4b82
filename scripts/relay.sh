# Sourced by each hook entry, which sets $hookgate to this folder and the arguments to:
#   EVENT NODE PERL SOCKET NAME=VALUE...
# It exits when the event is answered, with $hookgate_refusal when it is refused,
# and otherwise returns, so that the entry can print the way out.
hookgate_event=$1 hookgate_node=$2 hookgate_perl=$3
shift 3

if [ ! -x "$hookgate_node" ]; then
  # A version manager removed it. Any other will do, unless the project supplies it.
  hookgate_rest=$PATH:/usr/local/bin:/opt/homebrew/bin:/usr/bin:
  while [ -n "$hookgate_rest" ] && [ ! -x "$hookgate_node" ]; do
    case ${hookgate_rest%%:*}/ in
      "${CLAUDE_PROJECT_DIR:-//}"/*) [ "$CLAUDE_PROJECT_DIR" = "$HOME" ] && hookgate_node=${hookgate_rest%%:*}/node ;;
      /*) hookgate_node=${hookgate_rest%%:*}/node ;;
    esac
    hookgate_rest=${hookgate_rest#*:}
  done
fi

hookgate_status=127
if [ -x "$hookgate_perl" ]; then
  # -T ignores PERL5OPT, PERL5LIB and PERLIO, and -C0 ignores PERL_UNICODE.
  PERL_SKIP_LOCALE_INIT=1 "$hookgate_perl" -T -C0 "$hookgate/relay.pl" "$hookgate_node" "$hookgate" "$hookgate_event" "$@"
  hookgate_status=$?
fi
if [ "$hookgate_status" = 127 ] || [ "$hookgate_status" = 126 ]; then
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_COMPILE_CACHE NODE_V8_COVERAGE OPENSSL_CONF
  "$hookgate_node" "$hookgate/relay.js" "$hookgate" "$hookgate_event" "$@"
  hookgate_status=$?
fi

# The relays report success as 70, so that a file that was cut short, and exits 0, is a failure.
case $hookgate_status in
  70) exit 0 ;;
  71) exit "$hookgate_refusal" ;;
esac
