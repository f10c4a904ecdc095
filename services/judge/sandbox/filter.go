//go:build linux && (amd64 || arm64)

package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// This file turns the lists of calls into a seccomp filter. The library's own assembler
// works only for the machine that it runs on, so a filter for the other could not be tested.

// What a filter can answer.
const (
	answerAllow  = unix.SECCOMP_RET_ALLOW
	answerEPERM  = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	answerENOSYS = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
)

// A filter is given the kernel's struct seccomp_data, whose fields are at these offsets.
const (
	numberOffset       = 0
	architectureOffset = 4
	argumentsOffset    = 16
)

// rule answers a call if all its conditions hold.
type rule struct {
	call       string
	conditions []condition
	answer     uint32
}

// condition tests 32 bits of a call. The kernel looks at no more of any argument that is tested here.
type condition struct {
	offset uint32
	test   bpf.JumpTest
	value  uint32
}

func refuse(call string, conditions ...condition) rule { return rule{call, conditions, answerEPERM} }

func has(argument, bits uint32) condition {
	return condition{argumentsOffset + 8*argument, bpf.JumpBitsSet, bits}
}

func lacks(argument, bits uint32) condition {
	return condition{argumentsOffset + 8*argument, bpf.JumpBitsNotSet, bits}
}

func isNoneOf(argument uint32, values ...uint32) []condition {
	var conditions []condition
	for _, value := range values {
		conditions = append(conditions, condition{argumentsOffset + 8*argument, bpf.JumpNotEqual, value})
	}
	return conditions
}

// rules returns all the rules of a policy. The first that fits a call decides.
func (p Policy) rules(pid uint32) []rule {
	rules := p.narrowed(pid)
	add := func(calls string, answer uint32) {
		for call := range strings.FieldsSeq(calls) {
			rules = append(rules, rule{call: call, answer: answer})
		}
	}
	add(allowed, answerAllow)
	if p.Compiler {
		add(forCompilers, answerAllow)
	}
	add(refused, answerEPERM)
	return rules
}

// assemble returns the filter for an architecture, as Go names it.
func assemble(rules []rule, goarch string) ([]bpf.Instruction, error) {
	machine, err := arch.GetInfo(goarch)
	if err != nil {
		return nil, err
	}
	// A process can also make the calls of a 32-bit machine, whose numbers mean other things.
	program := answerIf(answerENOSYS, condition{architectureOffset, bpf.JumpNotEqual, uint32(machine.ID)})
	for _, r := range rules {
		if goarch == "arm64" {
			if slices.Contains(strings.Fields(notOnArm64), r.call) {
				continue
			}
			r.call = cmp.Or(namesOnArm64[r.call], r.call)
		}
		number, known := machine.SyscallNames[r.call]
		if !known {
			return nil, fmt.Errorf("%s has no system call named %s", goarch, r.call)
		}
		isCall := []condition{{numberOffset, bpf.JumpEqual, uint32(number)}}
		program = append(program, answerIf(r.answer, append(isCall, r.conditions...)...)...)
	}
	return append(program, bpf.RetConstant{Val: answerENOSYS}), nil
}

// answerIf returns the instructions that answer if all the conditions hold, and otherwise go on to whatever follows.
func answerIf(answer uint32, conditions ...condition) []bpf.Instruction {
	var program []bpf.Instruction
	for i, c := range conditions {
		rest := 2*(len(conditions)-i) - 1
		program = append(program,
			bpf.LoadAbsolute{Off: c.offset, Size: 4},
			bpf.JumpIf{Cond: c.test, Val: c.value, SkipFalse: uint8(rest)})
	}
	return append(program, bpf.RetConstant{Val: answer})
}

// restrictCalls applies seccomp to this thread.
func (p Policy) restrictCalls() error {
	program, err := assemble(p.rules(uint32(os.Getpid())), runtime.GOARCH)
	if err != nil {
		return err
	}
	raw, err := bpf.Assemble(program)
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(raw))
	for i, instruction := range raw {
		filter[i] = unix.SockFilter{Code: instruction.Op, Jt: instruction.Jt, Jf: instruction.Jf, K: instruction.K}
	}
	whole := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(whole)))
	if errno != 0 {
		return errno
	}
	return nil
}
