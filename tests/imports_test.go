package tests

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

const module = "github.com/trisolver/trisolver/"

// packages returns, for each package of the module, the given field of `go list`.
func packages(t *testing.T, field string) map[string][]string {
	if err := testbed.DependOnSources(); err != nil {
		t.Fatal(err)
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(listing), module, "./")) {
		names := strings.Fields(line)
		all[names[0]] = names[1:]
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	dependencies, imports := packages(t, "Deps"), packages(t, "Imports")
	for _, rule := range []struct {
		graph           map[string][]string
		who, mayNotUse  string
		exceptThoseLike string
	}{
		{dependencies, `^\./proto/`, `^\./(internal|client|gateway|services|cmd|tests)`, ""},
		{dependencies, `^\./internal/`, `^\./(client|gateway|services|cmd|tests)`, ""},
		{dependencies, `^\./client$`, `^\./(gateway|services|cmd|tests)|spf13`, ""},
		{dependencies, `^\./gateway`, `^\./(services|cmd|tests)`, ""},
		{dependencies, `^\./services`, `^\./(gateway|cmd|tests)`, ""},
		{dependencies, `^\./services/\w+/(solver|contest)$`, `grpc|protobuf`, ""},
		{dependencies, `^\./cmd/(gateway|\w+-service)$`, `^\./cmd/trisolver`, ""},
		{dependencies, `^\./cmd/(gateway|\w+-service)$`, `^\./services(/judge.*)?$`, `^\./cmd/judge-service$`},
		{imports, `^\./services/judge/(runner|harness|search|diagnosis)$`, `^os(/exec)?$|^\./services/judge/(process|search|diagnosis)$`, ""},
		{dependencies, `^\./services/judge$`, `^\./(client|internal/(serving|problem)|services/judge/(builtin|folder|service))`, ""},
		{imports, `^\./cmd/trisolver/internal/(terminal|grade|export)$`, `spf13|/cli$`, ""},
		{imports, `^\./cmd/trisolver/internal/terminal$`, `/(grade|solver)$|^\./services$|^\./internal/problem$`, ""},
		{dependencies, `^\./internal/finding$`, `^\./internal/(compare|mistake|testcase)`, ""},
		{dependencies, `^\./internal/(compare|mistake)$`, `^\./internal/(compare|mistake|testcase)`, ""},
		{dependencies, `^\./internal/text/excerpt$`, `^\./`, ""},
		{imports, `^\./services/judge/folder/edit$`, `^\./services`, ""},
		{imports, `^\./services/judge/builtin$`, `^\./services/judge/folder$`, ""},
		{imports, `^\./cmd/trisolver/internal/grade$`, `^\./services/judge/folder`, ""},
		{imports, `^\./services/judge`, `^log$|spf13`, ""},
		{imports, `^\./internal/`, `^\./proto/`, `^\./proto/trisolver/(judge|trace)/|^\./internal/api/apijson$`},
	} {
		matched := 0
		for name, used := range rule.graph {
			if !regexp.MustCompile(rule.who).MatchString(name) {
				continue
			}
			matched++
			forbidden, excepted := regexp.MustCompile(rule.mayNotUse), regexp.MustCompile(rule.exceptThoseLike)
			for _, other := range used {
				exception := rule.exceptThoseLike != "" && (excepted.MatchString(name) || excepted.MatchString(other))
				if forbidden.MatchString(other) && !exception {
					t.Errorf("%s depends on %s", name, other)
				}
			}
		}
		if matched == 0 {
			t.Errorf("no package is like %s", rule.who)
		}
	}

	for name, used := range dependencies {
		folder := regexp.MustCompile(`^\./services/\w+`).FindString(name)
		foreign := func(other string) bool {
			return strings.HasPrefix(other, "./services/") && !strings.HasPrefix(other, folder)
		}
		if folder != "" && slices.ContainsFunc(used, foreign) {
			t.Errorf("%s depends on another service", name)
		}
	}
}
