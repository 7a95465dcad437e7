//go:build !cgo

package telemetry

type instance struct{}

func open(Options) (*instance, error)         { return nil, ErrNoCgo }
func check(Options) ([]Setting, error)        { return nil, ErrNoCgo }
func (*instance) send(*Item) (Outcome, error) { return Dropped, ErrNoCgo }
func (*instance) reload([]string) error       { return ErrNoCgo }
func (*instance) stats() (Stats, error)       { return Stats{}, ErrNoCgo }
func (*instance) metrics() ([]byte, error)    { return nil, ErrNoCgo }
func (*instance) shutdown() (Stats, error)    { return Stats{}, ErrNoCgo }
