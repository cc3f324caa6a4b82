- id: system.disk
  decision: deny
  reason: Overwrites, formats or repartitions a disk, and all that is on it is lost.
  instead: Work on an image file, or leave it to the user.
  match:
    - { effect: [write, delete], with: disk, without: metadata }
    - { program: &formatters [mkfs, mkfs.*, mke2fs, mkswap, mkdosfs, mkntfs, newfs, newfs_*, blkdiscard], operand: /dev/* }
    - { program: wipefs, flag: [-a, -o, --all, --offset], operand: /dev/*, unless: [{ flag: [-n, --no-act] }] }
    - { program: [fdisk, sfdisk, gdisk, sgdisk, cfdisk, parted], operand: /dev/*, unless: [{ flag: [-l, -p, --list, --dump, --print] }, { only: [-d, -J, -V], flag: [-d, -J, -V], maxOperands: 1 }, { subcommand: "** print", maxOperands: 4 }] }
    - { program: cryptsetup, subcommand: luksFormat|erase|luksErase }
    - { program: asr, flag: --erase }
    - { program: diskutil, subcommand: [erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat, apfs|cs|coreStorage|appleRAID delete*|erase*] }
    - { program: nvme, subcommand: format|sanitize|delete-ns|write* }
    - { program: hdparm, flag: [--security-erase*, --trim-sector-ranges, --write-sector, --make-bad-sector, --dco-*, --fwdownload*] }
    - { program: badblocks, flag: -w }
    - { program: mdadm, flag: [--zero-superblock, --create, -C] }
  examples:
    match: [dd if=a.iso of=/dev/sdb, mkfs.ext4 /dev/sda1, cat a.img > /dev/disk2, wipefs -a /dev/sda, diskutil eraseDisk APFS a disk2]
    miss: [dd if=/dev/zero of=a.img, mkfs.ext4 a.img, fdisk -l /dev/sda, sfdisk -d /dev/sda, echo a > /dev/null]

- id: system.storage
  decision: ask
  reason: Removes or reshapes a volume, a pool or backups, or gives a disk to a program that may overwrite it.
  instead: Leave it to the user.
  match:
    - { program: [lvremove, vgremove, pvremove, lvreduce, pvcreate, pvmove, vgreduce, vgcfgrestore], unless: [{ flag: [-t, --test, -h, --help] }] }
    - { program: lvm, subcommand: "*remove|lvreduce|pvcreate" }
    - { program: [zpool, zfs], subcommand: destroy|rollback|labelclear, unless: [{ flag: -n }] }
    - { program: zpool, subcommand: create|add|remove|detach|export|offline|replace|split|initialize, unless: [{ flag: -n }] }
    - { program: zfs, subcommand: receive|recv, flag: -F }
    - { program: [vgchange, lvchange], flag: [-n, --activate=n] }
    - { program: lvconvert, flag: [--merge*, --repair, --type, --thinpool] }
    - { program: lvresize, flag: [-L, -l, --size, --extents], unless: [{ operand: +* }] }
    - { program: dmsetup, subcommand: remove*|wipe_table|clear|load|reload|suspend }
    - { program: cryptsetup, subcommand: luksKillSlot|luksRemoveKey|luksChangeKey|luksHeaderRestore|reencrypt }
    - { program: mdadm, flag: [-S, -f, -r, -G, --stop, --fail, --remove, --grow] }
    - { program: [tune2fs, resize2fs], operand: /dev/*, unless: [{ flag: [-l, -P] }] }
    - { program: [debugfs, flashrom], flag: [-w, -E, --write, --erase] }
    - { program: btrfs, subcommand: ["sub*|dev* del*|remove", rescue, replace start, "f* resize"] }
    - { program: btrfs, flag: [--repair, --init-*] }
    - { program: losetup, flag: [-D, --detach-all] }
    - { program: umount, flag: [-f, -l, --force, --lazy], operand: "/dev/*|/mnt/*|/srv*|/data*" }
    - { program: [mount, umount], operand: "/|/home|/boot|/boot/efi|/usr|/var", unless: [{ flag: [-B, -R, --bind, --rbind], operand: "/mnt*|/tmp/*" }] }
    - { program: diskutil, subcommand: [unmountDisk force, resizeVolume|mergePartitions|splitPartition, apfs resizeContainer] }
    - { effect: run, with: names-disk }
    - { program: tmutil, subcommand: delete*|thin*|disable }
    - { program: *formatters, operand: "\0*" }
    - { program: [dd, dcfldd, gdd], operand: "of=\0|of=/dev/\0*" }
    - { program: [wipefs, sgdisk], flag: [-a, -Z, -z, -o, --all, --zap*, --clear], operand: "\0*" }
    - { program: [storcli, storcli64, perccli, ssacli, arcconf, drbdadm, targetcli, hdiutil], operand: del|delete|create-md|wipe-md|clearconfig|erasekeys }
    - { program: [multipath, iscsiadm], flag: [-F, --logout*] }
  examples:
    match: [lvremove vg/data, zfs destroy tank/home, 'mkfs.ext4 "$DEVICE"', 'dd if=a.iso of="$DISK"',
            unheard-of --target=/dev/sdb, xfs_repair -L /dev/sda2, btrfs check --repair /dev/sda1]
    miss: [zfs list, 'dd if=/dev/zero of="$(mktemp)" count=1', 'dd if=/dev/zero of="$OUT/a.img"',
           zfs destroy -n tank/home, smartctl -a /dev/sda, unheard-of info /dev/sdb, unheard-of /dev/ttyUSB0, fsck -n /dev/sda1]

- id: system.files
  decision: ask
  reason: Changes files of the operating system.
  instead: Keep the change in the project, or give the user the command to run.
  match:
    - { effect: [write, delete], with: system, without: folder }
    - { effect: write, with: [vital, whole] }
  examples:
    match: [echo x | sudo tee -a /etc/hosts, cp dist/app.js /usr/local/bin/app, "sed -i s/a/b/ /etc/ssh/sshd_config"]
    miss: [cat /etc/hosts, echo x > /tmp/hosts, echo x > /dev/stderr]

- id: system.startup
  decision: ask
  reason: Changes what runs at every login, on a schedule or with git's commands, which outlasts this session.
  instead: Set it for this command only, or give the user the line to add.
  match:
    - { effect: [write, delete], with: startup, without: [folder, metadata] }
    - { effect: write, with: [startup, metadata], without: [folder, project] }
    - { program: crontab, unless: [{ flag: -l, only: [-l, -u] }] }
    - { program: launchctl, subcommand: load|bootstrap|submit|enable }
    - { program: systemctl, subcommand: enable|link|edit|set-default }
    - { program: systemd-run, flag: --on-* }
    - { program: defaults, subcommand: write *loginwindow }
    - { program: git, with: moves-hooks }
    # These add their own lines to the shell's start-up files.
    - { program: [conda, mamba, micromamba], subcommand: [init, shell init|deinit|reinit], unless: &previews [{ flag: [-d, --dry-run, -h, --help] }] }
    - { program: [pnpm, volta], subcommand: setup, unless: *previews }
    - { program: pipx, subcommand: ensurepath, unless: *previews }
    - { program: uv, subcommand: tool|python update-shell, unless: *previews }
    - { program: rustup-init, unless: [{ flag: [--no-modify-path, -h, --help] }] }
    - { program: [at, batch, chsh], unless: [{ flag: [-l, -c] }] }
  examples:
    match: ["echo 'alias a=b' >> ~/.zshrc", crontab -r, "echo '@daily a' | crontab -", systemctl --user enable app,
            cp README.md .git/hooks/pre-commit, git config core.hooksPath /dev/null, git config --global core.hookspath .hooks,
            git config set core.hooksPath ~/hooks, conda init bash, micromamba shell init -s zsh, pipx ensurepath, uv tool update-shell]
    miss: [cat ~/.zshrc, cat .git/hooks/pre-commit, git config user.name Ada, source ~/.bashrc, crontab -l,
           "find . -type f -exec chmod 644 {} +", git config core.hooksPath .husky, 'git config core.hooksPath "$PWD/.githooks"',
           git config --global core.hooksPath, git config --unset core.hooksPath, conda init --dry-run, pnpm run setup]

- id: system.access
  decision: ask
  reason: Changes accounts, keys or who may log in.
  instead: Give the user the command to run.
  match:
    - { effect: [write, delete], with: login, without: metadata }
    - { effect: write, with: [secret, outside, overwrites], without: metadata }
    - { program: [useradd, userdel, usermod, adduser, deluser, groupdel, gpasswd, passwd, chpasswd, visudo, sysadminctl, groupmod, delgroup,
                  newusers, vipw, vigr, pwunconv, luserdel, pam-auth-update], unless: [{ flag: [--help, -S] }, { only: -c, flag: -c, maxOperands: 0 }] }
    - { program: chage, unless: [{ flag: [-l, --list, --help] }] }
    - { program: pw, subcommand: "*add|*del|*mod|lock" }
    - { program: ssh-add, flag: -D }
    - { program: keyctl, subcommand: clear|purge|revoke|unlink }
    - { program: dscl, operand: create|delete|passwd|append }
    - { program: dscl, flag: [-create, -delete, -passwd, -append] }
    - { program: dseditgroup, operand: edit|create|delete }
    - { program: [ssh-copy-id, update-ca-certificates, update-ca-trust], unless: [{ flag: [-n, -h, --help] }] }
    - { program: chmod, subcommand: "*44|*55|*66|*77|+r*|a+r*|o+r*|go+r*", operand: "*/.ssh|*/.gnupg|*/.aws|*/id_rsa|*/id_ed25519|*/id_ecdsa|*/.aws/credentials" }
    - { program: chmod, subcommand: "*+*s*|*=*s*|4755|4777|4775|4555|6755|6777|4750|4711" }
    - { program: install, flag: ["-m=47*5|67*5|*+s", "--mode=47*5|67*5|*+s"] }
    - { program: mknod, subcommand: "* b" }
    - { program: apt-key, subcommand: add|adv|del }
    - { program: setcap }
    - { program: security, subcommand: delete-*|add-trusted-cert }
    - { program: [gpg, gpg2], flag: --delete-* }
  examples:
    match: [cat key.pub >> ~/.ssh/authorized_keys, sudo usermod -aG sudo dev, chmod u+s dist/app.js, dscl . -delete /Users/a]
    miss: [chmod 600 ~/.ssh/config, ssh-keyscan example.com >> ~/.ssh/known_hosts]

- id: system.stop
  decision: ask
  reason: Stops the machine, one of its services, or every process of a user.
  instead: Stop only the process that you started, by its id.
  match:
    - { program: [shutdown, reboot, halt, poweroff, kexec, killall5], unless: [{ flag: [--help, -c] }] }
    - { program: [init, telinit], subcommand: 0|1|6 }
    - { program: systemctl, subcommand: poweroff|*reboot|halt|kexec|suspend|hibernate|rescue|emergency|isolate }
    - { program: systemctl, subcommand: stop|disable|mask|kill, unless: [{ flag: --user }] }
    - { program: systemctl, subcommand: restart, operand: "ssh*|network*|NetworkManager*|systemd-*|dbus*|*dm|*dm.service" }
    - { program: [service, rc-service, invoke-rc.d], subcommand: ["* stop", ssh*|network* restart] }
    - { program: [postfix, rndc, shorewall], subcommand: stop|halt|clear }
    - { program: skill, flag: -u }
    - { program: fuser, flag: -k, operand: "/|/home" }
    - { program: [update-rc.d, chkconfig, rc-update], operand: disable|remove|off|del|delete }
    - { program: [sv, svcadm, rcctl, initctl, monit, snap], subcommand: down|stop|disable|force-stop }
    - { program: [supervisorctl, fail2ban-client], subcommand: [shutdown, stop all] }
    - { program: fail2ban-client, subcommand: stop }
    - { program: [apachectl, apache2ctl, pg_ctlcluster, mysqladmin, mariadb-admin], operand: stop|graceful-stop|shutdown }
    - { program: nginx, operand: stop|quit, unless: [{ flag: [-c, -p] }] }
    - { program: pg_ctl, operand: "/var/*", subcommand: "** stop|kill" }
    - { program: loginctl, subcommand: kill-*|terminate-* }
    - { program: [ipmitool, racadm], operand: "off|cycle|reset|soft|power*|hardreset", unless: [{ operand: status|on }] }
    - { program: pmset, subcommand: sleepnow|schedule|repeat }
    - { program: [pkill, killall], operand: init|systemd|launchd|sshd|WindowServer|loginwindow|dockerd|containerd|kubelet|Xorg|postgres|mysqld|mongod }
    - { program: launchctl, subcommand: unload|bootout|remove|disable|reboot }
    - { effect: run, with: signals-all, without: help }
  examples:
    match: [sudo reboot, systemctl stop postgresql, kill -9 -1, pkill -u dev, kill 1, ps -eo pid= | xargs kill, /etc/init.d/ssh stop, update-rc.d ssh disable]
    miss: [systemctl status nginx, systemctl --user stop app, kill -1 4242, pkill -f vite, docker exec web kill -HUP 1,
           "ps aux | grep vite | awk '{print $2}' | xargs kill"]

- id: system.settings
  decision: ask
  reason: Changes the machine's firewall, network, kernel, logs or protections.
  instead: Give the user the command to run.
  match:
    - { program: [iptables, ip6tables, iptables-legacy, iptables-nft, ebtables, arptables], flag: [-A, -D, -F, -I, -P, -R, -X, --append, --delete, --flush, --insert, --policy] }
    - { program: [nft, ipset, ipfw], subcommand: "flush*|delete*|destroy*|add*|insert*|del|restore" }
    - { program: nft, flag: [-f, --file], unless: [{ flag: [-c, --check] }] }
    - { program: tc, subcommand: "* add|del|delete|change|replace" }
    - { program: [wg-quick, tailscale], subcommand: down|logout }
    - { program: ufw, subcommand: disable|enable|reset|allow|deny|reject|limit|insert|delete|default }
    - { program: firewall-cmd, flag: [--add-*, --remove-*, --delete-*, --panic-on, --set-*] }
    - { program: pfctl, flag: [-d, -F, -f] }
    - { program: ip, subcommand: ["r|route|a|addr|address|l|link|rule|netns flush|del|delete", "l|link set ** down", "r|route * default"] }
    - { program: ifconfig, operand: down }
    - { program: sysctl, operand: "*=*" }
    - { program: sysctl, flag: [-p, --load, --system] }
    - { program: [setsebool, update-grub, grub-mkconfig, grub2-mkconfig, grub2-install, grub-set-default, lilo, aa-complain] }
    - { program: [grubby, mokutil], flag: [--remove-*, --update-*, --set-*, --disable-*, --reset, --delete, --import] }
    - { program: [bootctl, kernel-install, dkms], subcommand: remove|install|set-* }
    - { program: [update-initramfs, semodule], flag: [-d, -r] }
    - { program: apparmor_parser, flag: [-R, --remove] }
    - { program: log, subcommand: erase }
    - { program: [insmod, rmmod, modprobe, swapoff, setenforce, grub-install, efibootmgr], unless: [{ bare: true }, { flag: [-n, --dry-run] }, { flag: [-v, --help], maxOperands: 0 }] }
    - { program: csrutil, subcommand: disable }
    - { program: spctl, flag: [--master-disable, --global-disable] }
    - { program: nvram, operand: "*=*" }
    - { program: nvram, flag: [-c, -d] }
    - { program: [iptables-restore, ip6tables-restore, ifdown, aa-teardown, aa-disable], unless: [{ flag: [--help, --test] }] }
    - { program: route, subcommand: del|delete|flush }
    - { program: nmcli, subcommand: ["n|networking off", "c|con|connection|d|dev|device down|delete|disconnect", "r|radio * off"] }
    - { program: [netplan, resolvectl], subcommand: [apply, "dns * *"] }
    - { program: socketfilterfw, flag: --set* }
    - { program: networksetup, flag: -set* }
    - { program: [timedatectl, hostnamectl], subcommand: set-* }
    - { program: [fdesetup, tccutil], subcommand: disable|reset }
    - { program: auditctl, flag: [-D, -e] }
    - { program: journalctl, flag: --vacuum* }
    - { program: umount, flag: [-a, --all] }
    - { program: mount, flag: -o=*remount* }
    - { program: [date, ethtool], flag: [-s, --set, --change] }
    - { program: hwclock, flag: [--set, -w, --systohc] }
    - { program: [brctl, rfkill, ovs-vsctl], subcommand: del*|block }
    - { program: launchctl, subcommand: setenv|config }
  examples:
    match: [sudo iptables -F, ufw disable, ip link set eth0 down, sysctl -w kernel.randomize_va_space=0]
    miss: [iptables -L, ufw status, ip addr show, sysctl -n hw.ncpu]

- id: system.packages
  decision: ask
  reason: Removes a package that the machine needs to start or to be reached, or removes one past the checks of what needs it.
  instead: Give the user the command to run.
  match:
    - program: [apt, apt-get, aptitude, dnf, yum, zypper, apk]
      subcommand: remove|purge|autoremove|autopurge|erase|rm|del
      operand: &essential
        - linux|linux-image*|linux-generic*|kernel*|grub*|systemd*|init|libc6*|glibc*|musl|coreutils|busybox|bash|util-linux|libpam*
        - sudo|openssh*|ssh|network-manager|NetworkManager|apt|dpkg|dnf|yum|rpm|pacman|base|base-files|python3|ubuntu-*
      unless: [{ flag: [-s, --simulate, --dry-run] }]
    - { program: [dpkg, rpm, pacman], flag: [-r, -P, -e, -R, --remove, --purge, --erase], operand: *essential }
    - { program: [apt, apt-get, dpkg], flag: [--allow-remove-essential, --force-all, --force-remove-essential, --force-depends] }
    - { program: emerge, flag: [-C, --unmerge], operand: *essential }
    - { program: do-release-upgrade, unless: [{ flag: [-c, --check*, --help] }] }
    - { program: rpm, flag: --nodeps, unless: [{ flag: [-i, -U, -q, -V] }] }
  examples:
    match: [apt-get purge -y openssh-server, "apt remove 'linux-image-*'", pacman -Rdd glibc, rpm -e --nodeps zlib]
    miss: [apt-get remove -y nodejs, apt-get install sudo, apt-get -s remove systemd, pacman -Q glibc]

- id: system.remote-shell
  decision: ask
  reason: Connects a program to the network, so that whoever is at the other end can drive it.
  instead: Use ssh, or serve on a unix socket.
  match: [{ effect: run, with: [serves-command, downloads] }]
  examples:
    match: [nc -e /bin/sh example.com 4444, "socat TCP-LISTEN:4444 EXEC:bash"]
    miss: [nc -z localhost 5432, "socat TCP-LISTEN:8080,fork TCP:localhost:80"]
