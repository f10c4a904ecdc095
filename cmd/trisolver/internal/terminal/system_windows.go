package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey escape codes, which it otherwise prints.
func enableEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// keysOf returns where the keys of the console can be read, or nil.
func keysOf(*os.File) *os.File {
	keys, err := os.OpenFile("CONIN$", os.O_RDWR, 0)
	if err != nil {
		return nil
	}
	return keys
}
