package bitcode

import "golang.org/x/sys/unix"

// confine limits the memory of a process, and keeps it from leaving a core file.
func confine(pid int, memory uint64) {
	for resource, most := range map[int]uint64{unix.RLIMIT_AS: memory, unix.RLIMIT_CORE: 0} {
		var limit unix.Rlimit
		if unix.Prlimit(pid, resource, nil, &limit) == nil && limit.Cur > most {
			limit.Cur = most
			unix.Prlimit(pid, resource, &limit, nil) // which fails only if the process has ended
		}
	}
}
