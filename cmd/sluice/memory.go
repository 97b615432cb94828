package main

import (
	"log/slog"
	"math"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"sluice/internal/app"
)

const (
	// heapShare is the part of the memory limit at which Go begins to collect harder. The rest is for the program's code,
	// the kernel's buffers and child processes, such as the embedded engine.
	heapShare = 0.5
	// heapPerByteInFlight allows for the copies that are made of a reply as it is sealed, stored and encoded.
	heapPerByteInFlight = 8
)

// limitMemory sets Go's soft memory limit, unless GOMEMLIMIT has, and returns how many bytes of replies fit under it.
func limitMemory(settings app.Memory, log *slog.Logger) int64 {
	softLimit, err := memlimit.Set(memlimit.WithProvider(memoryLimit), memlimit.WithRatio(heapShare))
	if err != nil {
		log.Warn("Go's soft memory limit could not be set", "error", err)
	}
	machine, _ := memlimit.FromSystem() // It is zero if it is unknown.
	bytes := replyBytes(settings, softLimit, machine)
	log.Debug("memory is bounded", "soft_limit_mib", softLimit>>20, "in_flight_mib", bytes>>20)
	return bytes
}

func replyBytes(settings app.Memory, softLimit int64, machine uint64) int64 {
	if settings.InFlightMiB > 0 {
		return settings.InFlightMiB << 20
	}
	fitting := softLimit / heapPerByteInFlight
	confined := softLimit < int64(float64(machine)*heapShare)
	if confined {
		return fitting
	}
	return min(fitting, app.DefaultReplyBytes)
}

// memoryLimit is the lowest of the container's limit, the process's own and the machine's memory.
func memoryLimit() (uint64, error) {
	lowest := uint64(math.MaxInt64)
	for _, read := range []memlimit.Provider{memlimit.FromCgroup, dataLimit, memlimit.FromSystem} {
		// An error means that this system has no such limit.
		if limit, err := read(); err == nil && limit > 0 {
			lowest = min(lowest, limit)
		}
	}
	return lowest, nil
}

// dataLimit is what ulimit -d and systemd's LimitDATA set.
func dataLimit() (uint64, error) {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit)
	return limit.Cur, err
}
