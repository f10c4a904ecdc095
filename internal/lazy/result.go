package lazy

import "sync"

// Result is a value that is made once. A try that fails does not count, since it may have been cancelled.
type Result[T any] struct {
	mu    sync.Mutex
	done  bool
	value T
}

// Get returns the value, and calls create if there is none yet. Other callers wait meanwhile.
func (r *Result[T]) Get(create func() (T, error)) (_ T, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.done {
		r.value, err = create()
		r.done = err == nil
	}
	return r.value, err
}
