package main

import (
	"log/slog"
	"math"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"sluice/internal/core/inflight"
)

const (
	// heapShare is the part of the memory limit at which Go begins to collect harder. The rest is for the program's code,
	// the kernel's buffers and child processes, such as the embedded engine.
	heapShare = 0.5
	// heapPerByteInFlight allows for the copies that are made of a reply as it is sealed, stored and encoded.
	heapPerByteInFlight = 8
	// unconfinedInFlight suits a process that has 1 GiB. Sluice assumes no more of a machine that it may be sharing.
	unconfinedInFlight = 64 << 20
	maxInFlightMiB     = 1 << 20
)

// memory bounds what requests and replies may hold.
type memory struct {
	InFlightMiB int64         `name:"in-flight-mib" env:"SLUICE_IN_FLIGHT_MIB" help:"MiB of replies that may be in memory at once. By default a sixteenth of the memory limit, or 64 without a limit."`
	SendTimeout time.Duration `env:"SLUICE_SEND_TIMEOUT" default:"1m" help:"How long a client may take none of its reply before it is dropped."`
}

// apply sets Go's soft memory limit, unless GOMEMLIMIT has, and returns budgets that fit.
func (m memory) apply(log *slog.Logger) inflight.Budgets {
	softLimit, err := memlimit.Set(memlimit.WithProvider(memoryLimit), memlimit.WithRatio(heapShare))
	if err != nil {
		log.Warn("Go's soft memory limit could not be set", "error", err)
	}
	machine, _ := memlimit.FromSystem() // It is zero if it is unknown.
	replyBytes := m.replyBytes(softLimit, machine)
	log.Debug("memory is bounded", "soft_limit_mib", softLimit>>20, "in_flight_mib", replyBytes>>20)
	return inflight.NewBudgets(replyBytes)
}

func (m memory) replyBytes(softLimit int64, machine uint64) int64 {
	if m.InFlightMiB > 0 {
		return m.InFlightMiB << 20
	}
	fitting := softLimit / heapPerByteInFlight
	confined := softLimit < int64(float64(machine)*heapShare)
	if confined {
		return fitting
	}
	return min(fitting, unconfinedInFlight)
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
