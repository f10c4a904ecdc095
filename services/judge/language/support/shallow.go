//go:build ignore

// This is built with a student's program so that endless recursion ends quickly. Go would let it have a gigabyte.
package main

import "runtime/debug"

func init() { debug.SetMaxStack(64 << 20) }
