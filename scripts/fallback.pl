# The rest of relay.pl, for when no daemon answered. A new process does, and stays on as the daemon if there is none.
# That process may be killed in its turn, so there are three tries.
for (1 .. 3) {
  pipe my $its_input, my $to;
  pipe my $from, my $its_output;
  defined(my $child = fork) or last;
  if (!$child) {
    # In a process group of its own it outlives the client, and Ctrl-C does not reach it.
    setpgrp;
    open STDIN, '<&', $its_input;
    open STDOUT, '>&', $its_output;
    open STDERR, '>', '/dev/null';
    %ENV = map { split /=/, $_, 2 } @fixed;
    chdir '/';
    # src/daemon/client.ts starts it in the same way.
    exec $node $node, '--v8-pool-size=1', "$package/daemon.js";
    exit 1;
  }
  close $_ for $its_input, $its_output;
  eval { close($to), pass_on_answer($from, 120) if send_request($to, 120); 1 } or kill 'KILL', $child;
  alarm 0;
}
