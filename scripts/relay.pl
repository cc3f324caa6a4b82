# Copies a hook's payload to the daemon, and the answer back. It loads no module, as the first would triple its time.
# usage: relay.pl NODE PACKAGE EVENT SOCKET NAME=VALUE...    src/daemon/wire.ts describes what is sent.
($node, $package, $event, $socket, @fixed) = map /(.*)/s, @ARGV;
delete $ENV{PERL_SKIP_LOCALE_INIT};
$context = join "\0", $package, $socket, @fixed, '', map "$_=$ENV{$_}", keys %ENV;
1 while sysread STDIN, $payload, 1 << 16, length $payload;
$SIG{PIPE} = 'IGNORE';
$SIG{ALRM} = sub { $silent ||= time; die };

# Exits with the answer, or returns if the other side closes first. The alarm ends a wait of $patience seconds.
sub exchange {
  my ($to, $from, $patience) = @_;
  my $request = join(' ', $event, length $context, length $payload, $tries++, 0 + $silent) . "\n$context$payload";
  my ($sent, $answer) = (0, '');
  alarm $patience, $sent += syswrite($to, $request, 1 << 16, $sent) || return while $sent < length $request;
  close $to if $to != $from;
  alarm $patience, sysread($from, $answer, 1 << 16, length $answer) || return until substr($answer, -1) eq "\0";
  my ($refused, $text) = $answer =~ /([01])(.*)\0/s or return;
  syswrite $refused ? STDERR : STDOUT, $text;
  exit 70 + $refused;
}

# Only a folder that is ours alone can hold our daemon's socket.
@folder = stat substr $socket, 0, rindex $socket, '/';
if (@folder && $folder[4] == $> && !($folder[2] & 077) && (lstat $socket)[4] == $>) {
  eval {
    alarm 2;
    socket $daemon, 1, 1, 0;
    connect $daemon, ($^O eq 'darwin' ? pack('CC', 106, 1) . pack 'a104', $socket : pack 'Sa108', 1, $socket)
      and exchange $daemon, $daemon, 2;
  };
  alarm 0;
  close $daemon;
}

# A new process answers, and stays on as the daemon if there is none. So it gets a session of its own.
for (1, 2) {
  pipe my $its_input, my $to;
  pipe my $from, my $its_output;
  defined(my $child = fork) or last;
  if (!$child) {
    eval { require POSIX; POSIX::setsid() } or setpgrp;
    open STDIN, '<&', $its_input;
    open STDOUT, '>&', $its_output;
    open STDERR, '>', '/dev/null';
    %ENV = ();
    chdir '/';
    # The flags are NODE_FLAGS in src/daemon/client.ts.
    exec $node $node, qw(--max-semi-space-size=2 --max-old-space-size=512 --v8-pool-size=1), "$package/daemon.js";
    exit 1;
  }
  close $_ for $its_input, $its_output;
  eval { exchange $to, $from, 120; 1 } or kill 'KILL', $child;
  alarm 0;
}
exit 1;
