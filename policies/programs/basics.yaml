- program: [pwd, whoami, "true", "false"]
  uses: [{ is: read-only }]
  examples: { readOnly: [pwd] }
