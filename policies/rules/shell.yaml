- id: shell.unparsed
  decision: ask
  reason: The command does not parse, so what it would do is not known.
  instead: Mend the quoting, or split it into simpler commands.
  match:
    - { effect: unknown, with: unparsed }
  examples:
    match: ['echo "unclosed']
    miss: ['echo "closed"']
