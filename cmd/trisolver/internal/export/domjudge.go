package export

import (
	"archive/zip"
	"bytes"
	"io"

	"github.com/trisolver/trisolver/internal/problem"
)

// DOMjudge returns the package as the zip that DOMjudge imports, with a statement that it can show.
func DOMjudge(p problem.Description, number int) ([]byte, error) {
	files, err := Files(p, number)
	if err != nil {
		return nil, err
	}
	page, err := source{p, number}.page()
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, file := range append(files, page) {
		w, err := archive.Create(file.Path)
		if err == nil {
			_, err = io.WriteString(w, file.Content)
		}
		if err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return content.Bytes(), err
}
