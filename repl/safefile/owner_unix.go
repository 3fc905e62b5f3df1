//go:build unix

package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// keepOwners gives file the group of old, and its owner too where that is allowed.
func keepOwners(file *os.File, old fs.FileInfo) error {
	const unchanged = -1
	owners := old.Sys().(*syscall.Stat_t)
	_ = file.Chown(int(owners.Uid), unchanged) // only root may give a file away
	_ = file.Chown(unchanged, int(owners.Gid)) // only a member may choose a group
	now, err := file.Stat()
	if err != nil {
		return err
	}
	// Losing the group matters only if its members have other rights than everyone else.
	groupRights, othersRights := old.Mode()>>3&0o7, old.Mode()&0o7
	if now.Sys().(*syscall.Stat_t).Gid != owners.Gid && groupRights != othersRights {
		return fmt.Errorf("you cannot give a file its group (%d), so replacing it would change who may use it", owners.Gid)
	}
	return nil
}
