package access

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/text"
)

// TokenVariable holds the token where no file is named.
const TokenVariable = "TRISOLVER_TOKEN"

// TokenSource says where the bearer tokens are. There is no flag for a token
// itself, since other users of a machine can read a command line.
type TokenSource struct {
	File  string
	given string
}

// Flags adds --token-file. use says what is done with the file.
func (s *TokenSource) Flags(flags *pflag.FlagSet, use string) {
	flags.StringVar(&s.File, "token-file", "", use+" (or set $"+TokenVariable+")")
}

// Load returns the tokens, of which a file may hold one on each line. It returns
// none only if none was asked for. An empty file is an error, so that a secret
// that failed to arrive does not leave a server open.
func (s TokenSource) Load() ([]string, error) {
	if s.File == "" {
		token := cmp.Or(s.given, os.Getenv(TokenVariable))
		if token == "" {
			return nil, nil
		}
		token = strings.TrimSpace(token)
		if !text.IsASCIIWord(token) {
			return nil, fmt.Errorf("loading the token: %s must hold one word of visible ASCII characters", TokenVariable)
		}
		return []string{token}, nil
	}

	content, err := os.ReadFile(s.File)
	if err != nil {
		return nil, fmt.Errorf("loading the token: %w", err)
	}
	lines := text.WithLineFeeds(text.Decode(content))
	var tokens []string
	for i, line := range strings.Split(lines, "\n") {
		token := strings.TrimSpace(line)
		if token == "" {
			continue
		}
		if !text.IsASCIIWord(token) {
			return nil, fmt.Errorf("loading the token: line %d of %s must hold one word of visible ASCII characters", i+1, s.File)
		}
		tokens = append(tokens, token)
	}
	if len(tokens) == 0 {
		return nil, fmt.Errorf("loading the token: %s is empty, but must hold one word on each line", s.File)
	}
	return tokens, nil
}

// Gate checks authorization headers. It keeps only hashes of the tokens, which
// also hides their lengths from the timing of a comparison.
type Gate struct {
	source TokenSource
	hashes atomic.Pointer[[][sha256.Size]byte]
}

// NewGate returns a gate for the tokens of source, or nil if there are none.
func NewGate(source TokenSource) (*Gate, error) {
	g := &Gate{source: source}
	if err := g.Reload(); err != nil {
		return nil, err
	}
	if len(*g.hashes.Load()) == 0 {
		return nil, nil
	}
	return g, nil
}

// GateFor returns a gate for one token that the process has made up itself.
func GateFor(token string) *Gate {
	g := &Gate{source: TokenSource{given: token}}
	_ = g.Reload() // There is nothing to read, so it cannot fail.
	return g
}

// Reload reads the tokens again. If that fails, the old ones stay.
func (g *Gate) Reload() error {
	tokens, err := g.source.Load()
	if err != nil {
		return err
	}
	var hashes [][sha256.Size]byte
	for _, token := range tokens {
		hashes = append(hashes, sha256.Sum256([]byte(token)))
	}
	g.hashes.Store(&hashes)
	return nil
}

// Check returns nil if the values of a call's authorization header carry a token.
func (g *Gate) Check(authorization []string) error {
	if len(authorization) == 0 {
		return fault.New(fault.Unauthenticated, "a token is required: send the header Authorization: Bearer TOKEN")
	}
	scheme, token, _ := strings.Cut(authorization[0], " ")
	sent := sha256.Sum256([]byte(strings.TrimSpace(token)))
	matches := 0
	for _, hash := range *g.hashes.Load() {
		matches += subtle.ConstantTimeCompare(sent[:], hash[:])
	}
	if matches == 0 || !strings.EqualFold(scheme, "bearer") {
		return fault.New(fault.Unauthenticated, "the bearer token is wrong")
	}
	return nil
}
