//go:build !(((linux && !android) || (darwin && !ios)) && (amd64 || arm64 || loong64 || ppc64le || riscv64 || s390x))

package telemetry

import (
	"errors"
	"runtime"
)

func dlopen(string) (uintptr, error) {
	return 0, errors.New("plugins are not supported on " + runtime.GOOS + "/" + runtime.GOARCH)
}

// Without a library these are never reached.

func dlsym(uintptr, string) uintptr    { panic(errors.ErrUnsupported) }
func dlclose(uintptr)                  { panic(errors.ErrUnsupported) }
func call(uintptr, ...uintptr) uintptr { panic(errors.ErrUnsupported) }
func newCallback(any) uintptr          { panic(errors.ErrUnsupported) }
