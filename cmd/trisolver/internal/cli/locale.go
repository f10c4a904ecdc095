package cli

import (
	"cmp"
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/trisolver/trisolver/internal/i18n"
)

// localeFlag is the value of --locale.
type localeFlag struct{ i18n.Locale }

func (l *localeFlag) Set(name string) error {
	locale, ok := i18n.Parse(name)
	if !ok {
		return i18n.F("it must be en or ko")
	}
	l.Locale = locale
	return nil
}

func (*localeFlag) String() string { return "" }
func (*localeFlag) Type() string   { return "language" }

// withLocale gives a command the --locale flag, and translates its errors.
func withLocale(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Var(new(localeFlag), "locale", "en or ko (default the system's language, but en for JSON)")
	_ = cmd.RegisterFlagCompletionFunc("locale", cobra.FixedCompletions([]string{"en", "ko"}, cobra.ShellCompDirectiveNoFileComp))
	translating := func(step func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			err := step(cmd, args)
			if err == nil {
				return nil
			}
			return translated{err, localeOf(cmd)}
		}
	}
	cmd.RunE = translating(cmd.RunE)
	if cmd.Args != nil {
		cmd.Args = translating(cmd.Args)
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return translated{i18n.F("%v\nRun '%s --help' for usage", flagError(err), cmd.CommandPath()), localeOf(cmd)}
	})
	return cmd
}

// flagError says again what the flag library says, in words that can be translated.
func flagError(err error) i18n.Text {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			return i18n.F("unknown flag %q; a flag's name comes after two dashes", "-"+letters)
		}
		return i18n.F("unknown flag %q", "--"+unknown.GetSpecifiedName())
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return i18n.F("--%s needs a value", missing.GetFlag().Name)
	}
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return i18n.Of(err)
	}
	return i18n.F("--%s cannot be %q: %v", invalid.GetFlag().Name, invalid.GetValue(), whyInvalid(invalid))
}

func whyInvalid(invalid *pflag.InvalidValueError) i18n.Text {
	if reason, ok := errors.AsType[i18n.Text](invalid); ok {
		return reason
	}
	switch kind := invalid.GetFlag().Value.Type(); {
	case errors.Is(invalid, strconv.ErrRange):
		return i18n.F("the number is out of range")
	case kind == "bool":
		return i18n.F("it must be true or false")
	case kind == "duration":
		return i18n.F("write a time such as 500ms, 2s or 1m")
	case errors.Is(invalid, strconv.ErrSyntax):
		return i18n.F("it must be a whole number")
	}
	return i18n.Of(invalid.Unwrap())
}

// translated is an error that is worded in a language.
type translated struct {
	err    error
	locale i18n.Locale
}

func (t translated) Error() string { return i18n.Of(t.err).In(t.locale) }
func (t translated) Unwrap() error { return t.err }

// localeOf returns the language in which a command speaks.
func localeOf(cmd *cobra.Command) i18n.Locale {
	if flag := cmd.Flags().Lookup("locale"); flag != nil && flag.Changed {
		return flag.Value.(*localeFlag).Locale
	}
	// What programs read must not depend on the machine that it runs on.
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		return i18n.English
	}
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), displayLanguage())
	// A name is like ko_KR.UTF-8, and any language but Korean gets English.
	name, _, _ = strings.Cut(name, ".")
	locale, _ := i18n.Parse(name)
	return locale
}
