package telemetry

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

// Test for these with errors.Is. The message of the error itself gives the details.
var (
	ErrPlugin = errors.New("telemetry: the plugin cannot be loaded")
	ErrConfig = errors.New("telemetry: the configuration is wrong")
	ErrClosed = errors.New("telemetry: the exporter is shut down")

	// Deprecated: the package needs no cgo, and no call returns this.
	ErrNoCgo = errors.New("telemetry: built without cgo")
)

// A failure reads as the plugin's own message, and matches one of the package's errors, or none.
type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

func newErrorBuffer() *htError {
	buffer := new(htError)
	buffer.message, buffer.capacity = lend(make([]byte, 8192))
	return buffer
}

// errorOf is nil unless the call's result is a fault. The buffer may be nil.
func errorOf(result uintptr, buffer *htError) error {
	status := int32(result)
	switch {
	case status >= 0:
		return nil
	case buffer == nil || *buffer.message == 0:
		return fmt.Errorf("telemetry: the plugin failed with status %d", status)
	}
	message := untilNul(unsafe.Slice(buffer.message, buffer.capacity))
	if status == htErrorConfig {
		return &failure{ErrConfig, message}
	}
	return &failure{nil, message}
}

func untilNul(buffer []byte) string {
	text, _, _ := bytes.Cut(buffer, []byte{0})
	return string(text)
}
