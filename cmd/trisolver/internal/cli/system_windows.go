package cli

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

// displayLanguage returns the language of the user's Windows, such as "ko-KR".
func displayLanguage() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}

// showFile opens a file as a double click would. If that fails, the user has the printed address.
func showFile(path string) {
	_ = windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(path), nil, nil, windows.SW_SHOWNORMAL)
}
