package testbed

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/trisolver/trisolver/internal/serving/access"
)

// WriteFile returns the path of a temporary file with this content.
func WriteFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// NewIdentity makes a CA, and a certificate from it that suits both ends of a loopback connection.
func NewIdentity(t *testing.T) access.ClientTLS { return IdentityUntil(t, time.Now().Add(time.Hour)) }

// IdentityUntil is NewIdentity with an expiry.
func IdentityUntil(t *testing.T, expiry time.Time) access.ClientTLS {
	issue := func(template, parent *x509.Certificate, parentKey *ecdsa.PrivateKey) (string, *ecdsa.PrivateKey) {
		key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		if parentKey == nil {
			parentKey = key
		}
		template.NotAfter = expiry
		der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), parentKey)
		if err != nil {
			t.Fatal(err)
		}
		return WriteFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))), key
	}
	ca := &x509.Certificate{Subject: pkix.Name{CommonName: "test CA"}, IsCA: true, BasicConstraintsValid: true}
	caFile, caKey := issue(ca, ca, nil)
	certFile, key := issue(&x509.Certificate{Subject: pkix.Name{CommonName: "test"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, ca, caKey)
	der, _ := x509.MarshalPKCS8PrivateKey(key)
	return access.ClientTLS{CA: caFile, Cert: certFile,
		Key: WriteFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})))}
}

// LoadTLS reads the files of an identity.
func LoadTLS(t *testing.T, files access.ClientTLS) *tls.Config {
	config, err := files.Load()
	if err != nil {
		t.Fatal(err)
	}
	return config
}
