// Package confine is imported for its effect: it turns the process into the sandbox's helper, if it was started as one.
//
// With no judge-sandbox beside it, trisolver starts itself for every run of a program. Go prepares a package soon
// after those that it imports, so a helper leaves from here before gRPC, HTTP and the metrics have been prepared.
package confine

import "github.com/trisolver/trisolver/services/judge/sandbox"

func init() { sandbox.Main() }
