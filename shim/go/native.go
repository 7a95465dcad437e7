//go:build ((linux && !android) || (darwin && !ios)) && (amd64 || arm64 || loong64 || ppc64le || riscv64 || s390x)

package telemetry

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func dlopen(path string) (uintptr, error) {
	// The reason for a failure is kept for the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func dlsym(library uintptr, name string) uintptr {
	address, _ := purego.Dlsym(library, name)
	return address
}

func dlclose(library uintptr) {
	purego.Dlclose(library)
}

// call keeps each pointer that is converted in its argument list alive, and on the heap, where Go
// does not move it or what it points to.
//
//go:uintptrescapes
func call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}

func newCallback(function any) uintptr {
	return purego.NewCallback(function)
}
