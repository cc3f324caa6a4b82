# Copies a hook's payload to the daemon, and the answer back. src/daemon/wire.ts describes what is sent.
# usage: relay.pl NODE PACKAGE EVENT SOCKET NAME=VALUE...
# Compiling is most of its time, so it has no module and no regular expression, and the rare path is in another file.
# A BEGIN block runs before what follows it is compiled, so the daemon accepts and judges in the meantime.
BEGIN {
  # Taint mode is on only to shut out the environment. A string loses its taint by being a hash key.
  ($node, $package, $event, $socket, @fixed) = map { keys %{ { $_, 0 } } } @ARGV;
  $SIG{PIPE} = 'IGNORE';
  $SIG{ALRM} = sub { $silent ||= time; die };
  # Only a folder that is ours alone can hold our daemon's socket.
  $folder = substr $socket, 0, rindex $socket, '/';
  $private = lstat($folder) && -o _ && -o($folder) && !((stat _)[2] & 077) && lstat($socket) && -o _;
  $connected = $private && eval {
    alarm 2;
    socket $daemon, 1, 1, 0;
    connect $daemon, ($^O eq 'darwin' ? "\152\1" : pack 'S', 1) . pack 'a104', $socket;
  };
  alarm 0;
}

# False if the other side closes first. The alarm ends a wait of $patience seconds.
sub send_request {
  ($to, $patience, $sent) = @_;
  $request = join(' ', $event, length $context, length $payload, $tries++, 0 + $silent) . "\n$context$payload";
  alarm $patience, $sent += syswrite($to, $request, 1 << 18, $sent) || return while $sent < length $request;
  1;
}

BEGIN {
  delete $ENV{PERL_SKIP_LOCALE_INIT};
  # Sorted, since the daemon knows a context by its text and perl shuffles hashes.
  $context = join "\0", $package, $socket, @fixed, '', map "$_=$ENV{$_}", sort keys %ENV;
  1 while sysread STDIN, $payload, 1 << 16, length $payload;
  $connected &&= eval { send_request($daemon, 2) };
  alarm 0;
}

# Exits with the answer, or returns if the other side closes first.
sub pass_on_answer {
  ($from, $patience, $answer) = @_;
  alarm $patience, sysread($from, $answer, 1 << 14, length $answer) || return until rindex($answer, "\0") > 0;
  chop $answer;
  $refused = chop $answer;
  syswrite $refused ? STDERR : STDOUT, substr $answer, 1 + index $answer, '>';
  exit 70 + $refused;
}

eval { pass_on_answer($daemon, 2) } if $connected;
alarm 0;
close $daemon;
do "$package/fallback.pl";
exit 1;
