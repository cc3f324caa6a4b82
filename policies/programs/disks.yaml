# A program with no entry asks when it is given a disk (`names-disk`). These only look at one, or policies/rules/system.yaml
# says which of their uses change it.

- program: diskutil
  uses: [{ subcommand: [list|info, apfs list], is: read-only }]

- program: [zpool, zfs]
  uses: [{ subcommand: status|list|get, only: [-H, -p, -v, -r, -t, -o], is: read-only }]

- program:
    [blkid, smartctl, dumpe2fs, e2freefrag, xfs_info, filefrag, fuser, udevadm, ioping, pvs, vgs, lvs, pvdisplay, vgdisplay,
     lvdisplay, pvscan, lvextend, vgextend, pvresize, xfs_growfs, partprobe, sync, swapon, umount, eject, fstrim, findfs, mountpoint]

- program:
    [fdisk, sfdisk, gdisk, sgdisk, cfdisk, parted, wipefs, cryptsetup, nvme, hdparm, badblocks, mdadm, dmsetup, tune2fs,
     resize2fs, debugfs, btrfs, losetup, blockdev, udisksctl]

- program: [fsck, e2fsck, fsck.ext4, fsck.vfat, xfs_repair, ntfsfix, dosfsck]
  uses: [{ is: names-disk, operand: /dev/*, unless: [{ flag: [-n, -N] }] }]
