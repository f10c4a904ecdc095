// Package access holds what guards a hop: TLS, mutual TLS and the bearer token,
// with the flags that configure them.
package access

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/i18n"
)

// nonEmpty is the value of a TLS flag. An unset shell variable gives an empty one, which must not turn TLS off.
type nonEmpty string

func (n *nonEmpty) String() string { return string(*n) }
func (*nonEmpty) Type() string     { return "string" }

func (n *nonEmpty) Set(value string) error {
	if value == "" {
		return i18n.F("it is empty: give it a value, or leave it out")
	}
	*n = nonEmpty(value)
	return nil
}

// ServerTLS names the files of a listener. With none, it serves plaintext.
type ServerTLS struct{ Cert, Key, ClientCA string }

// Flags adds the --tls-… flags.
func (s *ServerTLS) Flags(flags *pflag.FlagSet) {
	flags.Var((*nonEmpty)(&s.Cert), "tls-cert", "serve TLS with this PEM certificate `file`")
	flags.Var((*nonEmpty)(&s.Key), "tls-key", "PEM `file` with the key of --tls-cert")
	flags.Var((*nonEmpty)(&s.ClientCA), "tls-client-ca", "require client certificates signed by a CA in this PEM `file`")
}

// Load reads the files. The result is nil for plaintext.
func (s ServerTLS) Load() (*tls.Config, error) {
	if s == (ServerTLS{}) {
		return nil, nil
	}
	certificates, err := loadPair(s.Cert, s.Key)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, Certificates: certificates, NextProtos: []string{"h2", "http/1.1"}}
	if s.ClientCA != "" {
		config.ClientAuth = tls.RequireAndVerifyClientCert
		config.ClientCAs, err = loadPool(s.ClientCA)
	}
	return config, err
}

// ClientTLS says how to reach a server. Setting any field turns TLS on.
type ClientTLS struct {
	On                        bool
	CA, Cert, Key, ServerName string
}

// Flags adds the --tls… flags, each name after prefix.
func (c *ClientTLS) Flags(flags *pflag.FlagSet, prefix string) {
	flags.BoolVar(&c.On, prefix+"tls", false, "reach services over TLS; any other --"+prefix+"tls-… flag implies it")
	flags.Var((*nonEmpty)(&c.CA), prefix+"tls-ca", "trust the CAs in this PEM `file` and not the system's")
	flags.Var((*nonEmpty)(&c.Cert), prefix+"tls-cert", "present this PEM certificate `file` to services")
	flags.Var((*nonEmpty)(&c.Key), prefix+"tls-key", "PEM `file` with the key of --"+prefix+"tls-cert")
	flags.Var((*nonEmpty)(&c.ServerName), prefix+"tls-server-name",
		"expect this `name` in a service's certificate, not its host")
}

// Load reads the files. The result is nil for plaintext.
func (c ClientTLS) Load() (*tls.Config, error) {
	if c == (ClientTLS{}) {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: c.ServerName}
	var err error
	if c.Cert != "" || c.Key != "" {
		config.Certificates, err = loadPair(c.Cert, c.Key)
		if err != nil {
			return nil, err
		}
	}
	if c.CA != "" {
		config.RootCAs, err = loadPool(c.CA)
	}
	return config, err
}

// Self returns how a process reaches its own listeners: it trusts their one
// certificate, and presents the same when asked for one.
func Self(server *tls.Config) *tls.Config {
	leaf := server.Certificates[0].Leaf
	config := &tls.Config{MinVersion: tls.VersionTLS12, Certificates: server.Certificates, RootCAs: x509.NewCertPool()}
	config.RootCAs.AddCert(leaf)
	switch {
	case len(leaf.DNSNames) > 0:
		config.ServerName = leaf.DNSNames[0]
	case len(leaf.IPAddresses) > 0:
		config.ServerName = leaf.IPAddresses[0].String()
	}
	return config
}

func loadPair(cert, key string) ([]tls.Certificate, error) {
	if cert == "" || key == "" {
		return nil, errors.New("TLS needs both a certificate file and its key file")
	}
	pair, err := tls.LoadX509KeyPair(cert, key)
	if err != nil {
		return nil, fmt.Errorf("loading the TLS certificate %s and its key %s: %w", cert, key, err)
	}
	return []tls.Certificate{pair}, nil
}

func loadPool(path string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("loading a TLS CA: %w", err)
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("loading a TLS CA: %s holds no PEM certificate", path)
	}
	return pool, nil
}
