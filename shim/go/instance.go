package telemetry

// #cgo pkg-config: harness-telemetry
// #include "bridge.h"
import "C"

import (
	"os"
	"runtime/cgo"
	"syscall"
)

// An instance is a loaded library and the plugin's state. Exporter orders the calls on it.
type instance struct {
	library  *C.ht_library
	plugin   *C.ht_plugin
	state    *C.ht_instance
	listener cgo.Handle
}

func open(options Options) (*instance, error) {
	var flags C.uint64_t
	if options.Lossless {
		flags = C.HT_INIT_LOSSLESS
	}
	return start(options, flags, &listener{log: options.Log})
}

func check(options Options) ([]Setting, error) {
	listener := &listener{log: options.Log}
	instance, err := start(options, C.HT_INIT_CHECK_ONLY, listener)
	if err != nil {
		return nil, err
	}
	instance.release()
	return listener.settings, nil
}

func start(options Options, flags C.uint64_t, listener *listener) (*instance, error) {
	library, err := load(options.Plugin)
	if err != nil {
		return nil, err
	}
	i := &instance{
		library:  library,
		plugin:   C.ht_library_plugin(library),
		listener: cgo.NewHandle(listener),
	}

	// Before 8.8, libcurl opens descriptors that the plugin can make close-on-exec only a moment
	// later. So no child starts during init, and the log waits, in case it would start one.
	defer listener.hold()()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()

	if i.state, err = i.init(options, flags); err != nil {
		i.release()
		return nil, err
	}
	return i, nil
}

func load(path string) (library *C.ht_library, err error) {
	var memory arena
	defer memory.free()

	var cPath *C.char
	if path != "" {
		cPath = memory.str(path).data
	}
	buffer := memory.errorBuffer()
	if C.ht_load(cPath, &library, buffer) != C.HT_OK {
		err = &failure{ErrPlugin, C.GoString(buffer.message)}
	}
	return library, err
}

func (i *instance) release() {
	i.listener.Delete()
	C.ht_unload(i.library)
}

func (i *instance) init(options Options, flags C.uint64_t) (state *C.ht_instance, err error) {
	var memory arena
	defer memory.free()

	if options.Env == nil {
		options.Env = os.Environ()
	}
	args := C.ht_init_args{
		size:         C.sizeof_ht_init_args,
		abi_major:    C.HT_ABI_MAJOR,
		abi_minor:    C.HT_ABI_MINOR,
		flags:        flags,
		config_path:  memory.str(options.Config),
		host_version: memory.str(options.HostVersion),
		context:      C.uintptr_t(i.listener),
	}
	args.project_files, args.n_project_files = memory.strs(options.ProjectFiles)
	args.env, args.n_env = memory.strs(options.Env)
	buffer := memory.errorBuffer()
	err = errorOf(C.call_init(i.plugin, args, &state, buffer), buffer)
	return state, err
}

func (i *instance) reload(projectFiles []string) error {
	var memory arena
	defer memory.free()

	args := C.ht_reload_args{size: C.sizeof_ht_reload_args}
	args.project_files, args.n_project_files = memory.strs(projectFiles)
	buffer := memory.errorBuffer()
	return errorOf(C.call_reload(i.plugin, i.state, args, buffer), buffer)
}

func (i *instance) shutdown() (Stats, error) {
	var memory arena
	defer memory.free()
	defer i.release()

	final := memory.statsBuffer()
	err := errorOf(C.call_shutdown(i.plugin, i.state, final), nil)
	return goStats(final), err
}
