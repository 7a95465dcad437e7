package telemetry

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unsafe"
)

// A library is a loaded plugin.
type library struct {
	handle uintptr
	vtable htPlugin
	path   string
}

// installedPlugin looks where this source was installed, and then where a system keeps libraries,
// since a program may be built on one machine and run on another.
func installedPlugin() string {
	const file = "harness_telemetry.so"
	machine := map[string]string{
		"amd64": "x86_64", "arm64": "aarch64", "loong64": "loongarch64",
		"ppc64le": "powerpc64le", "riscv64": "riscv64", "s390x": "s390x",
	}[runtime.GOARCH]
	dirs := []string{pluginDir}
	for _, prefix := range []string{"/usr/local", "/usr"} {
		for _, lib := range []string{"lib/" + machine + "-linux-gnu", "lib64", "lib"} {
			dirs = append(dirs, filepath.Join(prefix, lib, "harness-telemetry"))
		}
	}
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
			return filepath.Join(dir, file)
		}
	}
	return filepath.Join(pluginDir, file)
}

func load(path string) (*library, error) {
	if path == "" {
		path = installedPlugin()
	}
	l := &library{}
	if err := l.open(path); err != nil {
		reason := strings.TrimPrefix(err.Error(), l.path+": ")
		return nil, &failure{ErrPlugin, fmt.Sprintf("%s: cannot load the plugin: %s", path, reason)}
	}
	return l, nil
}

func (l *library) open(path string) (err error) {
	// An absolute path keeps dlopen from searching.
	if l.path, err = filepath.Abs(path); err != nil {
		return err
	}
	if l.handle, err = dlopen(l.path); err != nil {
		return err
	}
	if err = l.readVtable(); err != nil {
		l.close()
	}
	return err
}

func (l *library) readVtable() error {
	entry := dlsym(l.handle, htPluginSymbol)
	if entry == 0 {
		return fmt.Errorf("it does not export %s", htPluginSymbol)
	}
	address := call(entry)
	theirs := *(**htPlugin)(unsafe.Pointer(&address))
	switch {
	case theirs == nil:
		return fmt.Errorf("%s() returned no vtable", htPluginSymbol)
	case theirs.abiMajor != htAbiMajor:
		return fmt.Errorf("it speaks ABI %d.%d and this host %d.%d: the majors must match",
			theirs.abiMajor, theirs.abiMinor, htAbiMajor, htAbiMinor)
	}
	l.vtable = readSized(theirs)
	if v := &l.vtable; min(v.init, v.onItem, v.reload, v.stats, v.shutdown) == 0 {
		return fmt.Errorf("its vtable lacks one of the five calls of ABI %d", htAbiMajor)
	}
	return nil
}

func (l *library) close() {
	dlclose(l.handle)
}

func (l *library) describe() Plugin {
	return Plugin{
		Path:     l.path,
		Name:     strings.Clone(l.vtable.name),
		Version:  strings.Clone(l.vtable.version),
		ABIMinor: int(l.vtable.abiMinor),
		Exports:  l.vtable.flags&htPluginExports != 0,
	}
}

// readSized brings one of the plugin's structs, which starts with its size, to ours.
func readSized[T any](theirs *T) (ours T) {
	size := min(uintptr(*(*uint32)(unsafe.Pointer(theirs))), unsafe.Sizeof(ours))
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&ours)), size), unsafe.Slice((*byte)(unsafe.Pointer(theirs)), size))
	return ours
}

func sizeOf[T any]() uint32 {
	var value T
	return uint32(unsafe.Sizeof(value))
}

// lend gives a slice as the ABI takes a list.
func lend[T any](list []T) (*T, uint64) {
	return unsafe.SliceData(list), uint64(len(list))
}
