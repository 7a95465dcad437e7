package telemetry

// #include <harness_telemetry.h>
// #include <stdlib.h>
import "C"

import (
	"fmt"
	"unsafe"
)

// An arena is the C memory for one call's arguments, since they may hold no Go pointer.
type arena []unsafe.Pointer

func (a *arena) free() {
	for _, block := range *a {
		C.free(block)
	}
}

// allocate returns the first of n zeroed values.
func allocate[T any](a *arena, n int) *T {
	var value T
	block := C.CBytes(make([]byte, n*int(unsafe.Sizeof(value))))
	*a = append(*a, block)
	return (*T)(block)
}

// str's result is also terminated.
func (a *arena) str(text string) C.ht_str {
	data := C.CString(text)
	*a = append(*a, unsafe.Pointer(data))
	return C.ht_str{data: data, len: C.uint64_t(len(text))}
}

func (a *arena) strs(texts []string) (*C.ht_str, C.uint64_t) {
	if len(texts) == 0 {
		return nil, 0
	}
	array := unsafe.Slice(allocate[C.ht_str](a, len(texts)), len(texts))
	for i, text := range texts {
		array[i] = a.str(text)
	}
	return &array[0], C.uint64_t(len(array))
}

func (a *arena) errorBuffer() *C.ht_error {
	const capacity = 8192
	return &C.ht_error{message: allocate[C.char](a, capacity), capacity: capacity}
}

func goString(text C.ht_str) string {
	return C.GoStringN(text.data, C.int(text.len))
}

// A failure reads as the plugin's own message, and matches one of the package's errors, or none.
type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

// errorOf is nil unless the status is a fault. The buffer may be nil.
func errorOf(status C.ht_status, buffer *C.ht_error) error {
	switch {
	case status >= 0:
		return nil
	case buffer == nil || *buffer.message == 0:
		return fmt.Errorf("telemetry: the plugin failed with status %d", status)
	case status == C.HT_ERROR_CONFIG:
		return &failure{ErrConfig, C.GoString(buffer.message)}
	default:
		return &failure{nil, C.GoString(buffer.message)}
	}
}
