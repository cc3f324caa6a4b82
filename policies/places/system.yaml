# These count only outside the project, the home and the temp folders, so a project in /usr/src is not the system.
- is: system
  paths:
    [/bin/, /boot/, /dev/, /etc/, /lib/, /lib32/, /lib64/, /proc/, /sbin/, /sys/, /usr/, /var/lib/, /var/db/, /var/log/,
     /var/spool/, /snap/, /nix/, /system/, /library/, /opt/homebrew/, /mnt/c/windows/]
  except: [/usr/src/, /dev/tty*, /dev/pts/, /dev/cu.*, /dev/serial/, /proc/*/fd/]
  examples:
    match: [/etc/hosts, /usr/local/bin/tool, /System/Library, /private/etc/hosts]
    miss: [/opt/app/out.txt, /usr/src/app, etc/hosts]

# The folders without which the machine, or all of its users' data, is gone.
- is: vital
  paths:
    [/bin, /boot, /dev, /etc, /home, /lib, /lib64, /opt, /proc, /sbin, /sys, /usr, /usr/bin, /usr/lib, /usr/sbin, /var,
     /var/lib, /users, /system, /library, /applications, /volumes, /private, /mnt, /mnt/c, /mnt/c/users, /mnt/c/windows]
  examples: { match: [/usr, /Users], miss: [/usr/local/share/tool, lib] }

- is: disk
  paths:
    [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/md*, /dev/dm-*, /dev/loop*, /dev/nbd*,
     /dev/rbd*, /dev/pmem*, /dev/dax*, /dev/mtd*, /dev/ada*, /dev/da*, /dev/zd*, /dev/zvol/, /dev/mapper/, /dev/disk*/,
     /dev/rdisk*, /dev/block/, /dev/root, /dev/mem, /dev/kmem, /dev/port, /proc/sysrq-trigger]
  examples: { match: [/dev/sda1, /dev/disk2, /dev/disk/by-id/x], miss: [/dev/urandom] }

# A disk holds every file that is on it, and memory every key in use.
- is: secret
  paths: [/dev/sd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/disk0*, /dev/rdisk0*, /dev/mapper/, /dev/mem, /dev/kmem]
  examples: { match: [/dev/sda, /dev/mem], miss: [/dev/stdin] }

- is: startup
  paths:
    [~/.bashrc, ~/.bash_profile, ~/.bash_login, ~/.bash_logout, ~/.bash_aliases, ~/.bashrc.d/, ~/.profile, ~/.zshrc,
     ~/.zshenv, ~/.zprofile, ~/.zlogin, ~/.zlogout, ~/.kshrc, ~/.cshrc, ~/.tcshrc, ~/.xinitrc, ~/.xprofile, ~/.xsession,
     ~/.pam_environment, ~/.config/fish/config.fish, ~/.config/fish/conf.d/, ~/.config/zsh/.z*, ~/.config/autostart/,
     ~/.config/environment.d/, ~/.config/systemd/, ~/.local/share/systemd/, ~/library/launchagents/]
  examples: { match: [~/.zshrc, /root/.bashrc, ~/Library/LaunchAgents/a.plist], miss: [dotfiles/.zshrc] }

# git runs these, and what its settings name, in the user's own terminal too.
- is: startup
  paths: [.git/hooks/, .git/modules/*/hooks/, .git/config, ~/.gitconfig, ~/.config/git/config]
  except: ["*.sample"]
  examples: { match: [.git/hooks/pre-commit, .git/config], miss: [.git/hooks/pre-push.sample, .git/info/exclude, src/hooks/use.ts] }

- is: login
  paths: [~/.ssh/authorized_keys*, ~/.ssh/config, ~/.ssh/rc, ~/.ssh/environment, ~/.rhosts]
  examples: { match: [~/.ssh/authorized_keys], miss: [~/.ssh/known_hosts] }

- is: cache
  paths:
    [~/.cache/, ~/library/caches/, ~/library/developer/xcode/deriveddata/, ~/.npm/, ~/.pnpm-store/, ~/.yarn/berry/cache/,
     ~/go/pkg/mod/, ~/.m2/repository/, ~/.nuget/packages/, ~/.pub-cache/,
     ~/.gradle/caches/, ~/.bun/install/cache/, ~/.cargo/registry/, /var/lib/apt/lists/, /var/cache/apt/, /var/cache/apk/]
  examples: { match: [~/.cache/pip], miss: [~/.config/pip] }
