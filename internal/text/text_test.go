package text_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/trisolver/trisolver/internal/api/fault"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/bitgrid"
)

var cells = bitgrid.Alphabet{Off: '.', On: 'O'}

// readGrid and readTable read the two shapes of input, and write them back cleanly.
func readGrid(r *text.Reader) (string, error) {
	header, err := r.Header(cells, text.Field{Symbol: "R", Name: i18n.F("rows"), Min: 1, Max: 300},
		text.Field{Symbol: "C", Name: i18n.F("columns"), Min: 1, Max: 300},
		text.Field{Symbol: "N", Name: i18n.F("second"), Max: math.MaxInt64})
	if err != nil {
		return "", err
	}
	grid, err := r.Grid(int(header[0]), int(header[1]), cells)
	if err != nil {
		return "", err
	}
	return fmt.Sprintln(header[0], header[1], header[2]) + grid.Text(cells), r.End(i18n.F("row"))
}

func readTable(r *text.Reader) (string, error) {
	header, err := r.Header(bitgrid.Alphabet{}, text.Field{Symbol: "N", Name: i18n.F("rooms"), Min: 1, Max: 1e5})
	if err != nil {
		return "", err
	}
	var clean strings.Builder
	fmt.Fprintln(&clean, header[0])
	fields := [3]text.Field{
		{Symbol: "t", Name: i18n.F("kind"), Min: 1, Max: 2},
		{Symbol: "a", Name: i18n.F("attack"), Min: 1, Max: 1e6},
		{Symbol: "h", Name: i18n.F("health"), Min: 1, Max: 1e6},
	}
	err = r.Triples(int(header[0]), i18n.F("rooms"), &fields, func(lines []text.Triple) {
		for _, line := range lines {
			fmt.Fprintln(&clean, line[0], line[1], line[2])
		}
	})
	if err != nil {
		return "", err
	}
	return clean.String(), r.End(i18n.F("room"))
}

type shape func(*text.Reader) (string, error)

// read reads input in blocks and a byte at a time, which rules out the fast
// paths, and requires the same result or the same error of both.
func read(t *testing.T, shape shape, input string) (string, error) {
	t.Helper()
	fast, fastErr := shape(text.NewReader(strings.NewReader(input)))
	slow, slowErr := shape(text.NewReader(iotest.OneByteReader(strings.NewReader(input))))
	if fast != slow || fmt.Sprint(fastErr) != fmt.Sprint(slowErr) {
		t.Fatalf("%.300q:\nin blocks: %.100q, %v\nby bytes:  %.100q, %v", input, fast, fastErr, slow, slowErr)
	}
	if refusal, ok := errors.AsType[*fault.Error](fastErr); fastErr != nil && (!ok || refusal.Line < 1) {
		t.Fatalf("%.300q: the error has no line: %v", input, fastErr)
	}
	return fast, fastErr
}

func encodeUTF16(s string, bigEndian bool) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func replace(old, with string) func(string) string {
	return func(s string) string { return strings.ReplaceAll(s, old, with) }
}

var spellings = map[string]func(string) string{
	"clean":            func(s string) string { return s },
	"CRLF":             replace("\n", "\r\n"),
	"CR":               replace("\n", "\r"),
	"mixed line ends":  func(s string) string { return strings.Replace(strings.Replace(s, "\n", "\r\n", 2), "\r\n", "\r", 1) },
	"no final newline": strings.TrimSpace,
	"BOM":              func(s string) string { return "\ufeff" + s },
	"UTF-16LE":         func(s string) string { return encodeUTF16("예제 입력 1\r\n"+s, false) },
	"UTF-16BE":         func(s string) string { return encodeUTF16(s, true) },
	"blank lines":      func(s string) string { return "\n \n" + strings.ReplaceAll(s, "\n", "\n\t\n") },
	"indented":         replace("\n", " \u00a0\n\t "),
	"tabs":             replace(" ", "\t"),
	"no-break spaces":  replace(" ", "\u00a0"),
	"commas":           replace(" ", ","),
	"commas, blanks":   replace(" ", " , "),
	"semicolons":       replace(" ", ";"),
	"lower case":       strings.ToLower,
	"zero for O":       replace("O", "0"),
	"spaced cells":     func(s string) string { return regexp.MustCompile("[.O]").ReplaceAllString(s, "$0 ") },
	"title":            func(s string) string { return "Sample Input 1:\n\n" + s },
	"long blank line":  func(s string) string { return s + strings.Repeat(" ", 70_000) },
}

// randomTable has numbers of every width, and spans several blocks.
func randomTable(random *rand.Rand, rooms int) string {
	var table strings.Builder
	fmt.Fprintln(&table, rooms)
	value := func() int { return min(1+random.IntN(int(math.Pow10(1+random.IntN(7)))), 1e6) }
	for range rooms {
		fmt.Fprintln(&table, 1+random.IntN(2), value(), value())
	}
	return table.String()
}

func TestSpellingsReadAsCleanInput(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	wide := bitgrid.Build(300, 257, func(int, int) bool { return random.IntN(3) == 0 })
	for clean, shape := range map[string]shape{
		"2 3 9223372036854775807\n.O.\nOO.\n": readGrid,
		"300 257 0\n" + wide.Text(cells):      readGrid,
		"2\n1 1000000 5\n2 20 500\n":          readTable,
		randomTable(random, 9000):             readTable,
	} {
		for name, spell := range spellings {
			if got, err := read(t, shape, spell(clean)); got != clean || err != nil {
				t.Errorf("%s of %.20q: got %.40q, %v", name, clean, got, err)
			}
		}
	}
}

func TestRefusalsSayWhereAndWhy(t *testing.T) {
	tail := strings.Repeat("1 1 1\n", 9) // enough for the fast path to be tried
	for _, test := range []struct {
		shape       shape
		input, want string
	}{
		{readGrid, "", `line 1: the input ends before its header, "R C N"`},
		{readGrid, "Title\n", "line 2: the input ends before its header"},
		{readGrid, "Title\nTwo\n1 1 1\n.\n", "line 2, column 1: expected a whole number for rows"},
		{readGrid, "O.O\n1 1 1\n.\n", "line 1, column 1: expected a whole number"},
		{readGrid, "* 1\n1 1 1\n.\n", "line 1, column 1: expected a whole number"},
		{readGrid, "1 1\n.\n", `line 1: expected "R C N", but found only 2 numbers`},
		{readGrid, "1 1 1 1\n.\n", "line 1, column 7: expected \"R C N\", but the line goes on"},
		{readGrid, "1 1 -1\n.\n", "line 1, column 5: second is -1, but must be at least 0"},
		{readGrid, "1 1 1.5\n.\n", "line 1, column 5: expected a whole number"},
		{readGrid, "1 1 9223372036854775808\n.\n", "line 1, column 5: second is \"9223372036854775808\", but the limits"},
		{readGrid, "999999999 1 1\n.\n", "line 1, column 1: rows is 999999999, but the limit is 300"},
		{readGrid, "1,,1,1\n.\n", "line 1, column 3: expected a whole number"},
		{readGrid, "1,1,1,\n.\n", "line 1, column 6: no number follows"},
		{readGrid, "2 3 1\r\n...\r\n..\r\n", "line 3, column 3: short row: it has 2 cells, but the header promises 3"},
		{readGrid, "1 3 1\n....\n", "line 2, column 4: long row"},
		{readGrid, "1 3 1\n\u00a0.×.\n", "line 2, column 3: unknown cell '×'"},
		{readGrid, "1 1 1\n\x1b\n", `line 2, column 1: unknown cell '\x1b'`},
		{readGrid, "3 1 1\n.\n\n\n", "line 3: missing rows: the header promises 3, but the input ends after 1"},
		{readGrid, "1 1 1\n.\n\n1 1 1\n.\n", "line 4: text after the last row"},
		{readGrid, "\xbf\xb9\n1 1 1\n.\n", "line 1, column 1: byte 0xBF is not UTF-8"},
		{readGrid, "1\x00 \x001\x00", "line 1, column 1: expected a whole number for rows (R in \"R C N\"), but found \"1\\x00\"; if this is UTF-16"},
		{readTable, "10\n1 20,500\n" + tail, "line 2, column 5: this comma is ambiguous"},
		{readTable, "10\n1;20,500\n" + tail, "line 2, column 5: this comma is ambiguous"},
		{readTable, "10\n3 1 1\n" + tail, "line 2, column 1: kind is 3"},
		{readTable, "10\n1 0 1\n" + tail, "line 2, column 3: attack is 0"},
		{readTable, "10\n1 1 1000001\n" + tail, "line 2, column 5: health is 1000001, but the limit is 1000000"},
		{readTable, "10\n1 10000001 1\n" + tail, "line 2, column 3: attack is 10000001"},
		{readTable, "10\n1 1 \n" + tail, "line 2: expected \"t a h\", but found only 2"},
		{readTable, "10\n" + tail, "line 11: missing rooms"},
		{readTable, "2\n" + tail, "line 4: text after the last room"},
	} {
		if _, err := read(t, test.shape, test.input); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%q:\n got %v\nwant %s", test.input, err, test.want)
		}
	}
}

func TestOneChangedByteReadsAlikeOnBothPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	refused := 0
	for range 4000 {
		input := []byte(randomTable(random, 40))
		const strangers = "0123456789 \n\r\t,/:\x00\xb0\xff"
		input[random.IntN(len(input))] = strangers[random.IntN(len(strangers))]
		if _, err := read(t, readTable, string(input)); err != nil {
			refused++
		}
	}
	if refused < 400 || refused > 3600 {
		t.Errorf("%d of 4000 were refused, so one outcome is barely tried", refused)
	}
}

func TestAByteThatIsNotUTF8IsKeptAndPlaced(t *testing.T) {
	decoded := text.Decode([]byte("\ufeff1\r\n2\r가\ufffd\xb0\n"))
	if decoded != "1\r\n2\r가\ufffd\xb0\n" {
		t.Errorf("got %q", decoded)
	}
	if err := text.CheckUTF8(decoded); err == nil || !strings.HasPrefix(err.Error(), "line 3, column 3: byte 0xB0") {
		t.Errorf("got %v", err)
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	if _, err := readGrid(text.NewReader(endless('1'))); err == nil || !strings.Contains(err.Error(), "the limit is 32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedReadIsNotTheEnd(t *testing.T) {
	source := io.MultiReader(strings.NewReader("1\n1 1 1"), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := readTable(text.NewReader(source)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := readTable(text.FromString(ctx, "1\n1 1 1\n")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func fuzz(f *testing.F, shape shape, seed string) {
	for name, spell := range spellings {
		if name != "long blank line" {
			f.Add(spell(seed))
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		clean, err := read(t, shape, input)
		// The gateway decodes first, and must reach the same verdict.
		decoded := text.Decode([]byte(input))
		if decodeErr := text.CheckUTF8(decoded); decodeErr != nil && err == nil {
			t.Fatalf("CheckUTF8 refuses what the reader takes: %v", decodeErr)
		} else if err == nil {
			for _, form := range []string{clean, decoded} {
				if again, err := read(t, shape, form); again != clean || err != nil {
					t.Fatalf("%q reads as %q, %v; want %q", form, again, err, clean)
				}
			}
		}
	})
}

func FuzzGrid(f *testing.F) {
	fuzz(f, readGrid, "2 70 5\n"+strings.Repeat(strings.Repeat(".O", 35)+"\n", 2))
}

func FuzzTable(f *testing.F) { fuzz(f, readTable, randomTable(rand.New(rand.NewPCG(4, 4)), 14)) }
