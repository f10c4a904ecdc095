package language

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/windows"
)

// refreshPath adds the folders that installers have put on the user's PATH since this process started.
func refreshPath() {
	var token windows.Token
	if windows.OpenProcessToken(windows.CurrentProcess(), windows.TOKEN_QUERY|windows.TOKEN_DUPLICATE, &token) != nil {
		return
	}
	defer token.Close()
	variables, _ := token.Environ(false)
	folders := filepath.SplitList(os.Getenv("PATH"))
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		for _, folder := range filepath.SplitList(value) {
			if strings.EqualFold(name, "PATH") && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	_ = os.Setenv("PATH", strings.Join(folders, ";"))
}
