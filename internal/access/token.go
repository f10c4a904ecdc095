package access

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/fault"
	"github.com/trisolver/trisolver/internal/text"
)

const tokenVariable = "TRISOLVER_TOKEN"

// TokenSource says where the bearer token is. There is no flag for the token
// itself, since other users of a machine can read a command line.
type TokenSource struct{ File string }

// Flags adds --token-file.
func (s *TokenSource) Flags(flags *pflag.FlagSet, verb string) {
	flags.StringVar(&s.File, "token-file", "", verb+" the bearer token in this `file` (or in $"+tokenVariable+")")
}

// Load returns the token, or "" if there is none. An empty file is an error,
// so that a secret that failed to arrive does not leave a server open.
func (s TokenSource) Load() (string, error) {
	token, where := os.Getenv(tokenVariable), tokenVariable
	if s.File != "" {
		content, err := os.ReadFile(s.File)
		if err != nil {
			return "", fmt.Errorf("loading the token: %w", err)
		}
		token, _ = text.Decode(content) // what is not text fails the check below
		where = s.File
	} else if token == "" {
		return "", nil
	}
	if token = strings.TrimSpace(token); !ValidToken(token) {
		return "", fmt.Errorf("loading the token: %s must hold one word of visible ASCII characters", where)
	}
	return token, nil
}

// ValidToken reports whether token can travel in a header.
func ValidToken(token string) bool {
	return token != "" && !strings.ContainsFunc(token, func(char rune) bool { return char <= ' ' || char > '~' })
}

// Gate checks authorization headers. It keeps only a hash of the token, which
// also hides the token's length from the timing of a comparison.
type Gate struct{ hash [sha256.Size]byte }

// NewGate returns a gate for token, or nil if that is empty.
func NewGate(token string) *Gate {
	if token == "" {
		return nil
	}
	return &Gate{sha256.Sum256([]byte(token))}
}

// Check returns nil if the values of a call's authorization header carry the token.
func (g *Gate) Check(authorization []string) error {
	if len(authorization) == 0 {
		return fault.New(fault.Unauthenticated, "a token is required: send the header Authorization: Bearer TOKEN")
	}
	scheme, token, _ := strings.Cut(authorization[0], " ")
	hash := sha256.Sum256([]byte(strings.TrimSpace(token)))
	if subtle.ConstantTimeCompare(hash[:], g.hash[:]) != 1 || !strings.EqualFold(scheme, "bearer") {
		return fault.New(fault.Unauthenticated, "the bearer token is wrong")
	}
	return nil
}
