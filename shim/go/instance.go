package telemetry

import (
	"os"
	"slices"
	"sync/atomic"
	"unsafe"
)

// An instance is a loaded library and the plugin's state. Exporter orders the calls on it.
type instance struct {
	*library
	state           uintptr
	listener        *listener
	reportHarnesses func([]Harness)

	declared []DeclaredHarness
	// A 1.0 plugin knows no declarations, so send opts these harnesses' items out itself.
	optedOut atomic.Pointer[map[string]bool]
}

func start(options *Options, flags uint64) (*instance, error) {
	library, err := load(options.Plugin)
	if err != nil {
		return nil, err
	}
	if options.Acknowledge != nil && library.vtable.abiMinor == 0 {
		library.close()
		return nil, &failure{ErrPlugin, library.path + ": the plugin speaks ABI 1.0, and Acknowledge needs 1.1"}
	}

	args := initArgs(options, flags)
	i := &instance{library: library, listener: listen(options, args), reportHarnesses: options.ReportHarnesses}
	buffer := newErrorBuffer()
	result := call(i.vtable.init, uintptr(unsafe.Pointer(args)), uintptr(unsafe.Pointer(&i.state)),
		uintptr(unsafe.Pointer(buffer)))
	if err := errorOf(result, buffer); err != nil {
		i.release()
		return nil, err
	}
	i.declare(options.Declared)
	i.report()
	return i, nil
}

func initArgs(options *Options, flags uint64) *htInitArgs {
	args := &htInitArgs{
		size:        sizeOf[htInitArgs](),
		abiMajor:    htAbiMajor,
		abiMinor:    htAbiMinor,
		flags:       flags,
		configPath:  options.Config,
		hostVersion: options.HostVersion,
	}
	env := options.Env
	if env == nil {
		env = os.Environ()
	}
	args.env, args.nEnv = lend(env)
	args.projectFiles, args.nProjectFiles = lend(options.ProjectFiles)
	args.declared, args.nDeclared = lendDeclared(options.Declared)
	return args
}

func lendDeclared(declared []DeclaredHarness) (*htDeclaredHarness, uint64) {
	list := make([]htDeclaredHarness, len(declared))
	for n, harness := range declared {
		list[n] = htDeclaredHarness{name: harness.Name, flags: flagIf(harness.OptOut, htDeclaredOptOut)}
	}
	return lend(list)
}

func flagIf(isSet bool, flag uint64) uint64 {
	if isSet {
		return flag
	}
	return 0
}

func optOutsOf(declared []DeclaredHarness) *map[string]bool {
	names := map[string]bool{}
	for _, harness := range declared {
		if harness.OptOut {
			names[harness.Name] = true
		}
	}
	return &names
}

// declare records the declarations that are now in force.
func (i *instance) declare(declared []DeclaredHarness) {
	i.declared = slices.Clone(declared)
	if i.vtable.abiMinor == 0 {
		i.optedOut.Store(optOutsOf(declared))
	}
}

func (i *instance) isOptedOut(harness string) bool {
	names := i.optedOut.Load()
	return names != nil && (*names)[harness]
}

// report hands on the harnesses that init or reload has just reported.
func (i *instance) report() {
	harnesses := i.listener.harnesses
	for n := range harnesses {
		harnesses[n].Contributes = harnesses[n].Contributes && !i.isOptedOut(harnesses[n].Name)
	}
	if i.reportHarnesses != nil {
		i.reportHarnesses(harnesses)
	}
}

func (i *instance) reload(projectFiles []string, declared []DeclaredHarness) error {
	args := &htReloadArgs{size: sizeOf[htReloadArgs]()}
	args.projectFiles, args.nProjectFiles = lend(projectFiles)
	args.declared, args.nDeclared = lendDeclared(declared)
	buffer := newErrorBuffer()
	i.listener.harnesses = nil

	// The plugin changes over at some moment within the call, so until then both lists opt out.
	before := i.declared
	i.declare(slices.Concat(before, declared))
	result := call(i.vtable.reload, i.state, uintptr(unsafe.Pointer(args)), uintptr(unsafe.Pointer(buffer)))
	if err := errorOf(result, buffer); err != nil {
		i.declare(before)
		return err
	}
	i.declare(declared)
	i.report()
	return nil
}

func (i *instance) stats() (Stats, error) {
	return i.snapshot(i.vtable.stats)
}

func (i *instance) shutdown() (Stats, error) {
	defer i.release()
	return i.snapshot(i.vtable.shutdown)
}

func (i *instance) release() {
	i.listener.close()
	i.library.close()
}
