- program: gh
  values:
    [-R, --repo, --hostname, -X, --method, -f, --raw-field, -F, --field, -H, --header, --input, -q, --jq, --template, --json,
     -b, --body, --body-file, --title, --notes, --notes-file, -L, --limit, --cache, --search, -S, --visibility, --desc, -e, -h]
  uses:
    - &service { is: service }
    - &help
      is: help
      flag: [-h, --help]
      only: [-h, --help]
      subcommand: api|auth|pr|mr|issue|repo|run|ci|workflow|release|gist|label|secret|variable|search|project|cache|config
    - is: read-only
      subcommand:
        - pr list|ls|view|diff|checks|status
        - issue list|ls|view|status
        - run list|ls|view|watch
        - repo|workflow|release|project|ruleset list|ls|view
        - gist|label|secret|cache|org|codespace|cs|extension|extensions|ext|alias|ssh-key|gpg-key|config list|ls
        - repo deploy-key|autolink|gitignore|license list|ls|view
        - gist|codespace|cs view
        - ruleset|rs check|list|ls|view
        - extension|ext search
        - config get git_protocol|editor|prompt|pager|browser
        - attestation verify|trusted-root
        - project item-list|field-list
        - auth status
        - search|status|version|help|completion
    - { is: read-only, subcommand: browse, flag: [-n, --no-browser] }
    - &other-host { is: unsafe, flag: [--web, --verbose, "-R=*/*/*|*:*", "--repo=*/*/*|*:*"] }
    - { is: unsafe, operand: "*://*", unless: [{ operand: "https://github.com/*" }] }
    - { is: unsafe, subcommand: attestation, flag: [--tuf-*, --custom-trusted-root, -b, --bundle] }
    - { is: unsafe, subcommand: &hosted-repo "repo view */*/*|*:*", unless: [{ operand: "https://github.com/*" }] }
    - { is: unsafe, flag: -w, unless: [{ subcommand: run list|ls }] }
    - { is: downloads, subcommand: [gist view, release download] }
    - { is: unsafe, subcommand: auth status, flag: -h }
    - { is: prints-credentials, subcommand: [auth token|git-credential, config get oauth_token] }
    - &shown-token { is: prints-credentials, subcommand: auth status, flag: [-t, --show-token] }
    - is: changes-remote
      subcommand:
        - pr|issue|mr create|new|edit|update|close|reopen|comment|note|review|approve|merge|ready|lock|unlock|transfer|update-branch
        - repo create|fork|edit|rename|sync|unarchive
        - run|workflow|ci run|rerun|retry|cancel|enable|disable|delete
        - release|gist|label|secret|variable|cache|ssh-key|gpg-key create|edit|upload|set|add|delete
        - project create|edit|close|link|item-add|item-create|item-edit|item-archive|item-delete|field-create
    - { is: commits, subcommand: pr checkout }
    - { is: publishes, subcommand: release create|new, unless: [{ flag: [-d, --draft] }] }
    - { is: publishes, subcommand: repo edit, flag: --visibility=public }
    - { is: publishes, subcommand: gist create|new, flag: [-p, --public] }
    - { is: skips-checks, subcommand: pr merge, flag: --admin }
    - { sendsTo: --hostname, otherwise: github.com, subcommand: pr|issue create|new|edit|comment|review }
    - { uploads: operands, subcommand: gist create|new }
    - { uploads: rest, subcommand: release create|upload }
    - { uploads: [--body-file, --notes-file, -F], subcommand: pr|issue|release }
    - destroys: forge
      subcommand:
        - repo delete|archive
        - repo deploy-key delete
        - release delete|delete-asset
        - issue|gist|run|secret|variable|project|codespace|ssh-key|gpg-key delete|remove
    - { destroys: forge, subcommand: repo sync, flag: --force }
  examples:
    readOnly:
      - gh pr view 12 --json title --jq .title
      - gh run list -R acme/shop
      - gh pr create -h
      - gh api repos/acme/shop/pulls --paginate
      - gh api -X GET search/issues -f q=crash
      - gh api graphql -f query='{ viewer { login } }'
    not:
      - gh api repos/acme/shop/issues -f title=Hello
      - gh api graphql -f query='mutation { addStar(input:{}) { id } }'
      - gh api --hostname other.example user
      - gh api https://other.example/x
      - gh api user --jq env.GH_TOKEN
      - gh pr list -R other.example/acme/shop
      - gh repo view git@other.example:acme/shop
      - gh api repos/acme/shop/contents/../hooks
      - gh auth status --show-token
      - gh pr checkout 12
      - gh auth token -h github.com
      - gh repo edit -h https://example.com

- program: glab
  values: [-R, --repo, --hostname, -X, --method, -f, --raw-field, -F, --field, -H, --header, --input, -m, --message, --title, -h]
  uses:
    - *service
    - *help
    - is: read-only
      subcommand: [mr list|ls|view|diff|approvers, issue|release|repo|label list|ls|view, ci list|status|trace, auth status, version]
    - *other-host
    - { is: unsafe, operand: "*://*" }
    - { is: unsafe, flag: [-w, -h] }
    - { is: unsafe, subcommand: *hosted-repo }
    - *shown-token
    - { is: prints-credentials, subcommand: [variable get|export, config get token, token create|rotate] }
    - { is: changes-remote, subcommand: "* create|new|update|close|reopen|note|approve|merge|rebase|run|retry|cancel|set|fork|upload" }
    - { is: commits, subcommand: mr checkout }
    - { is: publishes, subcommand: release create }
    - { destroys: forge, subcommand: ["repo|project archive", "* delete|del|remove", token revoke] }
  examples:
    readOnly: [glab mr list, glab api projects/7/issues, glab api user, glab repo view acme/shop]
    not:
      - glab api projects/7/variables
      - glab api projects/7/pipelines/1/variables
      - glab api projects/7
      - glab api groups/7/
      - glab api projects/7/integrations/slack
      - glab api graphql -f query='{ project(fullPath:"a/b") { ciVariables { nodes { value } } } }'
      - glab repo view other.example/a/b
      - glab mr merge 3
      - glab config get token -h gitlab.com
