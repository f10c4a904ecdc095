package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/services/judge"
	"github.com/trisolver/trisolver/services/judge/language"
)

// judgeFlags are the flags of the commands that run programs.
type judgeFlags struct {
	remote
	language              string
	timeLimit, shrinkTime seconds
	memoryMiB, jobs       int
	thorough              bool
}

// add adds the flags. defaultSeed says what the seed is if none is given.
func (f *judgeFlags) add(cmd *cobra.Command, defaultSeed string) {
	addSeedFlag(cmd, defaultSeed)
	f.shrinkTime = seconds(judge.DefaultShrinkTime)
	flags := cmd.Flags()
	f.flags(flags)
	flags.StringVar(&f.language, "language", "", "the source's `language`, if not its extension's: "+strings.Join(language.Names(), ", "))
	flags.Var(&f.timeLimit, "time-limit", "time allowed for each run, like 2 or 500ms (default the contest's)")
	flags.IntVar(&f.memoryMiB, "memory-limit", 0, "`MiB` allowed for each run (default the contest's)")
	flags.IntVar(&f.jobs, "jobs", min(runtime.GOMAXPROCS(0), judge.MostJobs), "how many runs go at once")
	flags.Var(&f.shrinkTime, "shrink-time", "the most time for shrinking a failure and finding its cause")
	_ = cmd.RegisterFlagCompletionFunc("language", cobra.FixedCompletions(language.Names(), cobra.ShellCompDirectiveNoFileComp))
}

// options checks the flags, and combines them with the problem that word names.
func (f *judgeFlags) options(cmd *cobra.Command, word string, defaultSeed int64) (judge.Options, error) {
	p, number, err := findProblem(word)
	if err != nil {
		return judge.Options{}, err
	}
	// No run is ever left for a day, and holding to that keeps sums of times from overflowing.
	const longest = seconds(24 * time.Hour)
	o := judge.Options{
		Problem:    p.Contest,
		Number:     cmp.Or(number, p.Contest.Numbers[0]),
		Seed:       seedOf(cmd, defaultSeed),
		TimeLimit:  time.Duration(min(f.timeLimit, longest)),
		ShrinkTime: time.Duration(min(f.shrinkTime, longest)),
		MemoryMiB:  f.memoryMiB,
		Jobs:       f.jobs,
		Locale:     localeOf(cmd),
	}
	given := cmd.Flags().Changed
	switch {
	case f.address != "" && slices.ContainsFunc([]string{"time-limit", "memory-limit", "shrink-time", "jobs"}, given):
		err = i18n.F("with --addr the service sets the limits, so leave out --time-limit, --memory-limit, --shrink-time and --jobs")
	case given("time-limit") && f.timeLimit <= 0:
		err = i18n.F("--time-limit must be more than 0s")
	case f.shrinkTime < 0:
		err = i18n.F("--shrink-time must be at least 0s")
	case given("memory-limit") && (f.memoryMiB < 1 || f.memoryMiB > 1<<20):
		err = i18n.F("--memory-limit must be from 1 to %d MiB", 1<<20)
	case f.jobs < 1 || f.jobs > 256:
		err = i18n.F("--jobs must be from 1 to 256")
	case f.language != "":
		o.Language, err = language.Named(f.language)
	}
	return o, err
}

// seconds is a flag's duration, in which a bare number means seconds.
type seconds time.Duration

func (s *seconds) Set(value string) error {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	d, err := time.ParseDuration(value)
	if err != nil {
		return i18n.F("a time is a number of seconds, or is like 500ms or 2m")
	}
	*s = seconds(d)
	return nil
}

func (s *seconds) String() string {
	if *s == 0 {
		return "0" // Help then shows no default.
	}
	return time.Duration(*s).String()
}

func (*seconds) Type() string { return "duration" }

// repeatCommand returns the command line that gives the same report again.
func repeatCommand(cmd *cobra.Command, args []string, seed int64) string {
	words := []string{"trisolver", "judge", args[0]}
	flags := []string{"--seed", fmt.Sprint(seed)}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case flag.Name == "seed" || flag.Name == "json" || flag.Name == "locale":
		case flag.NoOptDefVal != "":
			flags = append(flags, "--"+flag.Name+"="+flag.Value.String())
		default:
			flags = append(flags, "--"+flag.Name, flag.Value.String())
		}
	})
	if cmd.ArgsLenAtDash() < 0 {
		words = append(append(words, args[1]), flags...)
	} else {
		words = append(append(append(words, flags...), "--"), args[1:]...)
	}
	for i, word := range words {
		words[i] = shellWord(grade.Readable(word))
	}
	return strings.Join(words, " ")
}

// shellWord quotes a word so that this system's shells take it as it is.
func shellWord(word string) string {
	plain := "-_./:=+@"
	if runtime.GOOS == "windows" {
		plain += `\`
	}
	special := func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune(plain, char)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, special):
		return word
	case runtime.GOOS != "windows":
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case strings.ContainsAny(word, "$`\""):
		// PowerShell would expand these between double quotes.
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	return `"` + word + `"`
}
