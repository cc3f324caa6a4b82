- is: secret
  paths: [.env, .env.*, .env-*, .env_*, "*.env", .dev.vars, .dev.vars.*, .flaskenv, .secrets, .secrets/, .envrc.local]
  except: &samples
    ["*example*", "*sample*", "*template*", "*.tpl", "*.tmpl", "*.dist", "*.defaults", "*.schema", "*.md", "*.ts", "*.js",
     "*.mjs", "*.py", "*.enc", "*.age", "*.gpg", .env.vault, .gitkeep, .gitignore, process.env, "*.meta.env"]
  examples:
    match: [.env, api/.env.production, .ENV, docker/db.env, .dev.vars]
    miss: [.env.example, .env.local.sample, src/env.d.ts, .env/bin/activate, .environment]

- is: secret
  paths:
    [.ssh/, id_rsa*, id_dsa*, id_ecdsa*, id_ed25519*, ssh_host_*_key, "*.key", "*.p12", "*.pfx", "*.p8", "*.jks",
     "*.keystore", "*.ppk", "*.kdbx", "*.keytab", "*key*.pem", "*priv*.pem", .gnupg/, secring.*, /etc/ssl/private/,
     /etc/wireguard/]
  except:
    ["*.pub", "*pub*.pem", "*.md", known_hosts*, authorized_keys*, allowed_signers, .ssh/config, .ssh/config.d/,
     .gnupg/*.conf, pubring.*, debug.keystore]
  examples:
    match: [~/.ssh, ~/.ssh/deploy, /root/.ssh/id_rsa, id_ed25519.old, tls/server.key, privkey.pem]
    miss: [~/.ssh/id_rsa.pub, ~/.ssh/config, ~/.ssh/known_hosts, public-key.pem, src/key.ts]

- is: secret
  paths:
    - .aws/
    - .azure/*token*
    - .azure/service_principal*
    - ~/.azure
    - .config/gcloud
    - .config/gcloud/*credentials*/
    - .config/gcloud/access_tokens.db
    - application_default_credentials.json
    - .boto
    - .s3cfg
    - .passwd-s3fs
    - .oci/*.pem
    - .kube
    - .kube/config*
    - kubeconfig
    - "*.kubeconfig"
    - /etc/kubernetes/*.conf
    - /etc/rancher/k3s/k3s.yaml
    - .docker/config.json
    - containers/auth.json
    - .dockercfg
    - .config/doctl/
    - .config/hcloud/
    - .config/rclone/
    - rclone.conf
    - .fly/config.yml
    - .wrangler/config/
    - com.vercel.cli/auth.json
    - netlify/config.json
    - .config/configstore/firebase-tools.json
    - .config/stripe/
    - .config/op/
    - .config/sops/age/
    - .databrickscfg
    - ~/.aliyun/config.json
    - ~/.oci/config
    - ~/.railway/config.json
    - ~/.supabase/access-token
    - ~/.snowflake/connections.toml
    - ~/.snowsql/config
    - ~/.dbt/profiles.yml
    - ~/.cloudflared/cert.pem
    - ~/.cloudflared/*.json
    - ~/.mc/config.json
    - ~/.config/argocd/config
    - ~/.config/scw/config.yaml
    - ~/.config/linode-cli
    - ~/.config/openstack/*.yaml
    - ~/.vultr-cli.yaml
    - ~/.doppler/
    - ~/.circleci/cli.yml
    - ~/.jfrog/jfrog-cli.conf*
    - ~/.twilio-cli/config.json
    - ngrok.yml
    - /var/lib/rancher/*/server/*token
    - /etc/ceph/*keyring
    - helm/registry/config.json
    - .terraformrc
    - credentials.tfrc.json
    - .pulumi/credentials.json
    - "*.tfstate"
    - "*.tfstate*.backup"
    - .vault-token
    - .vault_pass*
    - /run/secrets/
    - /var/run/secrets/
  except: [.aws/config, .aws/cli/alias]
  examples:
    match: [~/.aws/credentials, /srv/app/.aws/sso/cache/a.json, ~/.kube/config, infra/terraform.tfstate, terraform.tfstate.17.backup]
    miss: [~/.aws/config, ~/.kube/cache/discovery, infra/main.tf]

- is: secret
  paths:
    - .netrc
    - _netrc
    - .authinfo
    - .git-credentials
    - .config/git/credentials
    - .config/gh
    - .config/gh/hosts.yml
    - .config/hub
    - .config/glab-cli/
    - .config/github-copilot/
    - ~/.npmrc
    - ~/.yarnrc.yml
    - .pypirc
    - pypoetry/auth.toml
    - .gem/credentials
    - .cargo/credentials*
    - composer/auth.json
    - .composer/auth.json
    - ~/.m2/settings*.xml
    - ~/.gradle/gradle.properties
    - .pgpass
    - .pg_service.conf
    - /etc/mysql/debian.cnf
    - .msmtprc
    - .fetchmailrc
    - .smbcredentials
    - .davfs2/secrets
    - .subversion/auth/
    - sasl_passwd
    - "*.secrets"
    - .my.cnf
    - .mylogin.cnf
    - .htpasswd
    - huggingface/token
    - .huggingface/token
    - .kaggle/kaggle.json
    - .credentials.json
    - .codex/auth.json
    - opencode/auth.json
    - ~/.sentryclirc
    - oauth_creds.json
    - credentials.json
    - client_secret*.json
    - service-account*.json
    - service_account*.json
    - serviceaccountkey.json
    - "*-adminsdk-*.json"
  except: *samples
  examples:
    match: [~/.npmrc, ~/.config/gh/hosts.yml, ~/.claude/.credentials.json, service-account-prod.json]
    miss: [~/.config/gh/config.yml, src/credentials.ts, service-account.example.json]

- is: secret
  paths:
    - library/keychains/
    - "*.keychain"
    - "*.keychain-db"
    - .local/share/keyrings/
    - .local/share/kwalletd/
    - .password-store/
    - ~/.mozilla
    - ~/.thunderbird
    - ~/.config/bravesoftware
    - ~/.config/microsoft-edge
    - ~/library/application support/google/chrome
    - ~/library/application support/firefox
    - bitwarden*/data.json
    - /tmp/krb5cc_*
    - ~/.mozilla/firefox
    - ~/.config/google-chrome
    - ~/.config/chromium
    - /etc/networkmanager/system-connections/
    - login data
    - default/cookies
    - network/cookies
    - cookies.sqlite
    - cookies.binarycookies
    - logins.json
    - key4.db
    - wallet.dat
    - .ethereum/keystore/
    - .electrum/wallets/
    - .config/solana/id.json
    - ~/.config/*/cookies
    - "*.keyring"
    - .vnc/passwd
    - .erlang.cookie
    - .xauthority
    - /etc/security/opasswd
    - /var/lib/kubelet/pki/*.pem
    - /etc/shadow*
    - /etc/gshadow*
    - /etc/master.passwd
    - /proc/*/environ
    - /proc/*/task/*/environ
    - /proc/*/mem
    - /proc/kcore
  examples:
    match: [~/Library/Keychains/login.keychain-db, ~/.config/chromium/Default/Login Data, /etc/shadow, /proc/self/environ]
    miss: [/etc/passwd, /proc/cpuinfo, src/cookies]

# Tools keep what they sign in with in their dot folder of the home, under the same few names.
- is: secret
  paths:
    [~/.*/*token, ~/.*/credentials, ~/.*/*netrc, ~/.*/api_key, ~/.config/*/*token, ~/.config/*/credentials*, ~/.config/*/*netrc,
     ~/.config/*/api_key]
  examples: { match: [~/.ansible/galaxy_token, ~/.config/acme/credentials.toml], miss: [~/.config/acme/theme.toml, src/token] }

# As often harmless as not, so these are secret only if a key or a token is seen in them.
- is: secret-if-filled
  paths: &for-keys
    ["*.pem", "*.asc", .npmrc, .yarnrc.yml, .envrc, "*.tfvars", secrets.json, secrets.yaml, secrets.yml, secrets.toml,
     "*.secret", credentials, credentials.yaml, credentials.yml, auth.json, token.json, .*_history, fish_history, "*.ovpn",
     .git/config, .bundle/config, nuget.config, pip.conf, .sentryclirc, .mcp.json, wp-config.php]
  except: *samples
  examples:
    match: [tls/site.pem, .npmrc]
    miss: [example.tfvars]

# Keys are at home in those, so any value with a name like a key's stops a push.
- is: for-keys
  paths: *for-keys
  except: *samples
  examples: { match: [secrets.json, .envrc], miss: [local.settings.json] }

# These hold much else that is named like a key, so only a likely secret stops a push.
- is: secret-if-filled
  paths:
    [.claude/settings.json, .claude/settings.local.json, mcp.json, "*.tfvars.json", secret.json, secret.yaml, secret.yml,
     kubeconfig*.yaml, kubeconfig*.yml, key.json, "*-key.json", "*_key.json", deploy_key, deploy-key, key.properties,
     keystore.properties, signing.properties, local.properties, secrets.properties, local.settings.json, .renviron]
  except: *samples
  examples:
    match: [android/key.properties, .Renviron, .cursor/mcp.json, gcp-key.json, kubeconfig.yaml]
    miss: [src/hotkey.json]
