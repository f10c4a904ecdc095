package tempdir

import "os"

// lock opens the folder, since Windows lets nobody rename a folder that is open.
func lock(path string) *os.File {
	folder, _ := os.Open(path)
	return folder
}

func removeIfUnlocked(path string) {
	if swept := path + "-swept"; os.Rename(path, swept) == nil {
		_ = os.RemoveAll(swept)
	}
}
