//go:build dist

package deploy_test

import (
	"debug/buildinfo"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestDistServesEverythingFromAnywhere(t *testing.T) {
	run := func(folder string, command ...string) string {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = folder
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%q: %v\n%s", command, err, output)
		}
		return string(output)
	}
	const dist = "../../dist"
	if checked := run(dist, "shasum", "-c", "SHA256SUMS"); strings.Count(checked, ": OK") != 12 {
		t.Errorf("want two archives for each of six systems:\n%s", checked)
	}
	version, elsewhere := os.Getenv("VERSION"), t.TempDir()
	run(dist, "tar", "-xzf", "trisolver-"+version+"-linux-"+runtime.GOARCH+".tar.gz", "-C", elsewhere, "--strip-components=1")
	binary := filepath.Join(elsewhere, "trisolver")
	testbed.Contains(t, run(elsewhere, binary, "--version"), "trisolver version "+version+"\n")

	cmd := exec.Command(binary, append([]string{"serve"}, testbed.AnyPorts()...)...)
	cmd.Dir = t.TempDir()
	url := "http://" + testbed.Launch(t, cmd).Address(t, "gateway")
	for name := range testbed.Samples {
		if !testbed.Answers(t, url, name) {
			t.Errorf("%s does not answer", name)
		}
	}
	for path, part := range map[string]string{"/": "assets/main.js", "/assets/main.js": "import", "/docs/swagger-ui-bundle.js": "SwaggerUIBundle", "/openapi.json": version} {
		testbed.Contains(t, testbed.Do(t, http.MethodGet, url+path, "").Body, part)
	}
}

// The binaries themselves say what was linked, so this does not trust the list that tools/dist made.
func TestDistCarriesTheManualAndTheNoticesOfAllThatIsLinked(t *testing.T) {
	archives, _ := filepath.Glob("../../dist/trisolver-*")
	if len(archives) == 0 {
		t.Fatal("there are no archives")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			folder := t.TempDir()
			unpack := exec.Command("tar", "-xzf", archive, "-C", folder)
			if strings.HasSuffix(archive, ".zip") {
				unpack = exec.Command("unzip", "-q", archive, "-d", folder)
			}
			if output, err := unpack.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			files, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
			notices, err := os.ReadFile(filepath.Join(filepath.Dir(files[0]), "THIRD-PARTY-NOTICES.txt"))
			if err != nil {
				t.Fatal(err)
			}

			wanted := []string{"Swagger UI 5.", "Apache License", "The Go Authors", "gddo/LICENSE", ": NOTICE"}
			binaries := 0
			for _, file := range files {
				info, err := buildinfo.ReadFile(file)
				if err != nil {
					continue // It is not a binary.
				}
				binaries++
				wanted = append(wanted, "Go "+info.GoVersion+": LICENSE")
				for _, module := range info.Deps {
					wanted = append(wanted, module.Path+" "+module.Version+": ")
				}
			}
			mains, _ := filepath.Glob("../../cmd/*/main.go")
			if strings.Contains(archive, "-students-") {
				mains = []string{"trisolver"}
				readMe, _ := os.ReadFile(filepath.Join(filepath.Dir(files[0]), "README.txt"))
				testbed.Contains(t, string(readMe), "Run anyway", "com.apple.quarantine", "더블클릭")
			} else {
				testbed.CheckLinks(t, filepath.Dir(files[0]))
			}
			if binaries != len(mains) {
				t.Errorf("found %d binaries, want one for each of %q", binaries, mains)
			}
			for _, part := range wanted {
				if !strings.Contains(string(notices), part) {
					t.Errorf("the notices lack %q", part)
				}
			}
		})
	}
}
