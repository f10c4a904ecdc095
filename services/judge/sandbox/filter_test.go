//go:build linux && (amd64 || arm64)

package sandbox

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// answerTo runs a program's filter on one call. The virtual machine reads words with the high byte first.
func answerTo(t *testing.T, goarch string, architecture, number uint32, arguments ...uint32) uint32 {
	program, err := assemble(Policy{}.rules(77), goarch)
	if err != nil {
		t.Fatal(err)
	}
	machine, err := bpf.NewVM(program)
	if err != nil {
		t.Fatal(err)
	}
	call := make([]byte, 64)
	binary.BigEndian.PutUint32(call[numberOffset:], number)
	binary.BigEndian.PutUint32(call[architectureOffset:], architecture)
	for i, argument := range arguments {
		binary.BigEndian.PutUint32(call[argumentsOffset+8*i:], argument)
	}
	answer, err := machine.Run(call)
	if err != nil {
		t.Fatal(err)
	}
	return uint32(answer)
}

// The numbers are the kernel's own, so that a wrong name in the library's table shows.
func TestTheFilterAnswersAlikeOnBothArchitectures(t *testing.T) {
	for name, test := range map[string]struct {
		amd64, arm64 uint32
		arguments    []uint32
		want         uint32
	}{
		"newfstatat":            {262, 79, nil, answerAllow},
		"openat":                {257, 56, []uint32{0, 0, unix.O_WRONLY | unix.O_TRUNC}, answerAllow},
		"openat, only to empty": {257, 56, []uint32{0, 0, unix.O_TRUNC}, answerEPERM},
		"clone, for a thread":   {56, 220, []uint32{unix.CLONE_THREAD | unix.CLONE_FILES}, answerAllow},
		"clone, with own files": {56, 220, []uint32{unix.CLONE_THREAD}, answerEPERM},
		"clone, for a process":  {56, 220, nil, answerEPERM},
		"kill, for itself":      {62, 129, []uint32{77}, answerAllow},
		"kill, for another":     {62, 129, []uint32{78}, answerEPERM},
		"socket":                {41, 198, nil, answerEPERM},
		"clone3":                {435, 435, nil, answerENOSYS},
	} {
		if got := answerTo(t, "amd64", unix.AUDIT_ARCH_X86_64, test.amd64, test.arguments...); got != test.want {
			t.Errorf("%s on amd64: got %#x, want %#x", name, got, test.want)
		}
		if got := answerTo(t, "arm64", unix.AUDIT_ARCH_AARCH64, test.arm64, test.arguments...); got != test.want {
			t.Errorf("%s on arm64: got %#x, want %#x", name, got, test.want)
		}
		if got := answerTo(t, "amd64", unix.AUDIT_ARCH_I386, test.amd64, test.arguments...); got != answerENOSYS {
			t.Errorf("%s as a 32-bit call: got %#x", name, got)
		}
	}
}

func TestNoUnknownNameIsPassedOver(t *testing.T) {
	for _, goarch := range []string{"amd64", "arm64"} {
		if _, err := assemble(Policy{Compiler: true}.rules(77), goarch); err != nil {
			t.Error(err)
		}
		if _, err := assemble([]rule{refuse("misspelt")}, goarch); err == nil {
			t.Errorf("%s takes an unknown name", goarch)
		}
	}
	for call := range strings.FieldsSeq(notOnArm64) {
		if _, exists := arch.AARCH64.SyscallNames[call]; exists {
			t.Errorf("arm64 has %s, and so needs its rule", call)
		}
	}
}
