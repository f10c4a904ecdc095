package testbed

import "os"

// lock does nothing, since Windows cannot lock a folder. Run the tests there with -p 1.
func lock(*os.File) error { return nil }
