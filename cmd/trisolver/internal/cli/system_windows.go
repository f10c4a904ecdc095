package cli

import (
	"golang.org/x/sys/windows"
)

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
