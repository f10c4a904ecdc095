//go:build !windows

package language

// refreshPath has nothing to do, since here installers use the folders that are on the PATH already.
func refreshPath() {}
