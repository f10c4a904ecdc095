package folder

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/trisolver/trisolver/services/judge/language"
)

// This file keeps what has been grown for each folder, so that only its first judging waits for that.

const (
	// growthVersion must be raised when growing finds more than it did, so that folders are grown again.
	growthVersion = 1
	// mostCachedBytes bounds all the files together. Those that were used longest ago make room.
	mostCachedBytes = 128 << 20
)

func (s *Shared) growthFile(content string) string {
	return filepath.Join(s.GrownDir, fmt.Sprintf("%s-%d.gob.gz", content, growthVersion))
}

// takeTurnToGrow makes those who come at once wait for the first, so that a class gets one set of inputs.
func (s *Shared) takeTurnToGrow(ctx context.Context, content string) (release func(), err error) {
	stored, _ := s.growing.LoadOrStore(content, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// loadGrowth takes a damaged or half-written file for none, which its checksum shows.
func (s *Shared) loadGrowth(content string) (g growth, ok bool) {
	if s.GrownDir == "" {
		return g, false
	}
	packed, err := os.ReadFile(s.growthFile(content))
	if err != nil {
		return g, false
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil || gob.NewDecoder(reader).Decode(&g) != nil {
		return g, false
	}
	_, err = io.Copy(io.Discard, reader)                           // The checksum is read at the end.
	_ = os.Chtimes(s.growthFile(content), time.Time{}, time.Now()) // If this fails, it is only grown again sooner.
	return g, err == nil && (g.Expires.IsZero() || time.Now().Before(g.Expires))
}

// saveGrowth reports no trouble, since the folder is then only grown again.
func (s *Shared) saveGrowth(content string, g growth) {
	if s.GrownDir == "" || os.MkdirAll(s.GrownDir, 0o700) != nil {
		return
	}
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // It fails only on an unknown level.
	if gob.NewEncoder(writer).Encode(g) == nil && writer.Close() == nil {
		_ = os.WriteFile(s.growthFile(content), packed.Bytes(), 0o600)
		language.TrimCache(s.GrownDir, mostCachedBytes)
	}
}
