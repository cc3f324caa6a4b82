- program: [kubectl, oc, kubecolor]
  values:
    [-n, --namespace, --context, --cluster, --user, --kubeconfig, -s, --server, --token, --as, --as-group, -v, --v,
     --request-timeout, --cache-dir, -o, --output, -l, --selector, --field-selector, -c, --container, --filename, -k,
     --kustomize, --template, --sort-by, --since, --tail, --for, --timeout, --grace-period, --from-file, -f]
  uses:
    - &service { is: service }
    # Any other command may be a plugin.
    - &help
      is: help
      flag: [-h, --help]
      only: [-h, --help]
      subcommand: get|apply|delete|patch|rollout|scale|config|logs|describe|install|upgrade|uninstall|rollback|repo|template
    - &usage { is: help, flag: -h, only: -h, maxOperands: 0 }
    - is: read-only
      subcommand:
        - get|describe|logs|top|explain|events|wait|version|cluster-info|api-resources|api-versions|completion|help|options
        - auth can-i|whoami
        - rollout status|history
        - config view|current-context|get-contexts|get-clusters|get-users
        - plugin list
    # A kustomization may make secrets from env files and fetch its bases from any host, so it is not read-only.
    - { subcommand: kustomize, reads: operands, otherwise: ., unless: [{ operand: "*:*|*.com/*" }] }
    # From level 6 on, the log holds requests and their answers.
    - is: unsafe
      flag:
        [--kubeconfig, -s, --as, --as-*, --kuberc, --cache-dir, -v, --v, --raw, --flatten, --output-directory, --profile*, --log-*,
         --client-*, --certificate-*, --template, -k, --kustomize, "-o=*-file*", "--output=*-file*"]
    - { is: unsafe, subcommand: get|describe|wait|rollout, flag: [-f, --filename] }
    # `describe` shows the token of a service account's secret.
    - { is: unsafe, subcommand: describe, operand: &secrets "secret|secrets|Secret|Secrets|secret/*|secrets/*|secrets.*|*,secret*|secret,*|secrets,*" }
    - { is: unsafe, subcommand: describe, operand: "SECRET*|*,SECRET*|secret.*|Secret/*|Secrets/*|Secret,*|*,Secret*" }
    - is: prints-credentials
      subcommand: get
      operand: *secrets
      flag: ["-o=*yaml|*json*|*template*|*custom-columns*", "--output=*yaml|*json*|*template*|*custom-columns*", --template]
      unless: [{ flag: ["-o=jsonpath={.items[*].metadata.name}|jsonpath={.metadata.name}|jsonpath={.type}"] }]
    - { is: unsafe, subcommand: get, operand: "*SECRET*|*ecret*", flag: [-o, --output], unless: [{ flag: ["-o=name|wide", "--output=name|wide"] }] }
    # OpenShift lists a client with its secret, and before 4.6 a token's name is the token.
    - { is: unsafe, subcommand: get|describe, operand: "*ccesstoken*|*ccessToken*|*uthorizetoken*|*uthorizeToken*|*uthclient*|*uthClient*|*OAUTH*" }
    - { is: prints-credentials, subcommand: get oauthclient|oauthclients, unless: [{ flag: [-o=name, --output=name] }] }
    - { is: prints-credentials, subcommand: config view, flag: [--raw, --flatten] }
    - { is: prints-credentials, subcommand: [create token, view-secret] }
    - { is: prints-credentials, subcommand: whoami, flag: [-t, --show-token] }
    - is: changes-remote
      subcommand:
        - apply|create|delete|edit|patch|replace|label|annotate|set|scale|autoscale|expose|run|debug|cordon|uncordon|drain|taint
        - rollout undo|restart|pause|resume
        - certificate approve|deny
        - auth reconcile
    - { uploads: first, subcommand: cp, unless: [{ subcommand: "cp *:*" }] }
    - { changes: second, subcommand: cp, unless: [{ subcommand: "cp * *:*" }] }
    # A controller starts a deleted pod again.
    - { destroys: cluster, subcommand: delete, unless: [{ subcommand: "delete po|pod|pods|po/*|pod/*|pods/*" }] }
    - { destroys: cluster, subcommand: "delete po|pod|pods", flag: [--all, -A, --all-namespaces, --force] }
    - { destroys: cluster, subcommand: scale, flag: --all }
    - { destroys: cluster, subcommand: "delete po/*|pod/*|pods/*", operand: "namespace*/*|ns/*|deploy*/*|pv*/*|s*/*" }
    - { destroys: cluster, subcommand: apply, flag: --prune }
    - { destroys: cluster, subcommand: replace, flag: --force }
    - { destroys: cluster, subcommand: [drain, adm drain|prune] }
  examples:
    readOnly:
      - kubectl get pods -A -o wide
      - kubectl -n delete get pods
      - kubectl logs api -f
      - kubectl get secrets
      - kubectl rollout status deployment/api
    not:
      - kubectl --server https://other get pods
      - KUBECONFIG=./other kubectl get pods
      - kubectl --new-flag get delete pod api
      - kubectl get secret,configmap -o yaml
      - kubectl describe SECRETS
      - kubectl get -f secret.yaml -o yaml
      - kubectl get pods "$(cat notes.txt | rev)"
      - kubectl kustomize k8s
      - kubectl rollout status -f https://other.example/x.yaml
      - kubectl rollout history -f ~/x.yaml
      - oc get oauthaccesstokens
      - kubectl apply -f app.yaml
      - kubectl get pods --as admin

- program: helm
  values:
    [-n, --namespace, --kube-context, --kubeconfig, -f, --values, --set, --set-string, --set-file, --version, -o, --output,
     --repo, --timeout, -s, --show-only]
  uses:
    - *service
    - *help
    - *usage
    - is: read-only
      subcommand:
        - list|ls|status|history|hist|search|show|inspect|lint|template|verify|version|help|completion
        - get metadata
        - repo|plugin|dependency|dep|dependencies list|ls
    - { lists: operands, subcommand: lint|template|show|inspect|verify }
    - { reads: [-f, --values, "--set-file=*=*"], subcommand: template|lint }
    - is: unsafe
      flag:
        [--kubeconfig, --kube-a*, --kube-token, --kube-ca-file, --post-renderer*, --output-dir, --dependency-update, --repo,
         --registry-config, --repository-*, --enable-dns, --dry-run, --debug, "-f=*://*|*,*", "--values=*://*|*,*", "--set-file=*,*"]
    - { is: unsafe, operand: "*://*" }
    # As data, a release's status holds its values.
    - { is: unsafe, subcommand: status, flag: [-o, --output] }
    - { is: changes-remote, subcommand: install|upgrade|rollback|test }
    - { is: publishes, subcommand: push|cm-push }
    - { is: stays-local, subcommand: "push * oci://localhost:*|oci://127.0.0.1:*", maxOperands: 3, only: --plain-http, unless: [{ operand: "*@*" }] }
    - { destroys: cluster, subcommand: uninstall|un|delete|del }
  examples:
    readOnly: [helm list -A, helm template shop ./chart, helm repo list]
    not: [helm template shop ./chart --post-renderer ./x.sh, helm get values shop, helm show values /etc, helm upgrade shop ./chart]

- program: [kind, k3d, minikube, eksctl, kops, kubeadm, talosctl, clusterctl]
  uses:
    - *service
    - { is: read-only, subcommand: [version, status, get clusters|cluster|nodes, cluster|profile list], only: [], maxOperands: 2 }
    - { is: prints-credentials, subcommand: [get kubeconfig, kubeconfig get, token create|list] }
    - { destroys: cluster, subcommand: [delete|reset, cluster|node|kubectl delete|rm] }
  examples: { readOnly: [kind get clusters], not: [kind create cluster] }

# The usual alias of kubectl, which may as well be another program.
- program: k
  values: [-n, --namespace, --context]
  uses: [{ is: service, destroys: cluster, subcommand: delete|drain }]

- program: [k3s-uninstall.sh, k3s-agent-uninstall.sh, k3s-killall.sh, rke2-uninstall.sh, rke2-killall.sh]
  uses: [{ destroys: cluster }]

- program: [helmfile, skaffold, tilt]
  values: &controller-values [-n, --namespace, -e, --environment, -f, --file, --context, --kubecontext]
  uses:
    - *service
    - &deploys { is: changes-remote, subcommand: [apply|sync|deploy|install|reconcile|create|submit|run, "* create|sync|rollback|run"] }
    - &removes { destroys: cluster, subcommand: [delete|destroy|uninstall, "* delete|destroy"] }

- program: [flux, argocd, argo, velero, istioctl, linkerd, kapp, tkn, kn]
  values: *controller-values
  uses:
    - *service
    - is: read-only
      subcommand: [get|list|ls|version, app|proj|cluster|backup|restore|schedule|pipeline|pipelinerun|service list|get|history]
      only: [-n, --namespace, -A, --all-namespaces, --context]
    - *deploys
    - *removes
    - { destroys: cluster, flag: [--prune, --purge] }
  examples: { readOnly: [flux get all -A, argocd app list], not: [argocd app list --server other, argocd app sync shop] }

- program: nomad
  singleDash: true
  values: [-namespace, -address, -region]
  uses:
    - *service
    - { is: read-only, subcommand: [status|version, job|node|alloc|deployment status], only: -namespace }
    - *deploys
    - *removes
    - { destroys: cluster, flag: [-purge, --purge] }
  examples: { readOnly: [nomad job status shop], not: [nomad status -address https://other] }
