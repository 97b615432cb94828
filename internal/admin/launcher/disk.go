package launcher

import (
	"fmt"
	"syscall"
)

const (
	// minRoom is one file of Postgres's write-ahead log. With less, the next such file makes Postgres panic.
	minRoom = 16 << 20
	// roomToResume is the free space, in bytes, at which an engine starts again after a full disk. It is more than
	// minRoom, so that the engine's own recovery does not stop it again.
	roomToResume = 2 * minRoom
)

// DiskFullError says that the disk of a data folder has too little room for Postgres. It wraps [syscall.ENOSPC].
type DiskFullError struct {
	Folder string
	// Free is in bytes.
	Free uint64
	// OutOfInodes means that the disk can hold no further file, however many bytes are free.
	OutOfInodes bool
}

func (e *DiskFullError) Error() string {
	if e.OutOfInodes {
		return fmt.Sprintf("the disk of the data folder %s is full: it is out of inodes, so delete other files from it", e.Folder)
	}
	return fmt.Sprintf("the disk of the data folder %s is full: %d MiB are free, and Sluice needs %d",
		e.Folder, e.Free>>20, roomToResume>>20)
}

func (*DiskFullError) Unwrap() error { return syscall.ENOSPC }

// CheckDisk returns a [DiskFullError] if the disk of a data folder is full.
func CheckDisk(dataDir string) error { return checkRoom(dataDir, minRoom) }

func checkRoom(dataDir string, needed uint64) error {
	var disk syscall.Statfs_t
	isMeasured := syscall.Statfs(dataDir, &disk) == nil && disk.Blocks > 0
	if !isMeasured {
		// The folder may not exist yet. If it cannot be used, the engine says why.
		return nil
	}
	// The blocks that are reserved for root do not count, since Postgres never runs as root.
	free := disk.Bavail * uint64(disk.Bsize) //nolint:gosec // A block's size is positive.
	outOfInodes := disk.Files > 0 && disk.Ffree == 0
	if free >= needed && !outOfInodes {
		return nil
	}
	return &DiskFullError{Folder: dataDir, Free: free, OutOfInodes: outOfInodes}
}
