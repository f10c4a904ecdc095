package worksheet_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade/worksheet"
)

// In these, MARK and COMMENT stand for the cells that are filled in.
const (
	moodle = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n" +
		"Participant 7,김철수,MARK,12.50,-,COMMENT\nParticipant 17,김철수,3,12.50,-,\n"
	koreanMoodle = "식별자,성명,성적,최대 성적,마지막 수정됨(성적),피드백 코멘트\n참가자7,김철수,MARK,12.5,-,COMMENT\n"
	canvas       = "Student,ID,Section,Quiz (11),3주차 (12),Final Score\n,,,Manual Posting,,\n" +
		"Points Possible,,,5,12.5,(read only)\n김철수,7,A,4,MARK,80\n"
)

func filled(content, column, comment string) string {
	sheet, err := worksheet.Read([]byte(content), column)
	if err != nil {
		return err.Error()
	}
	if student := sheet.Student("7"); !student.IsExcused() {
		student.Fill(student.MarkFor(0.5), comment)
	}
	return strings.TrimPrefix(string(sheet.CSV()), "\ufeff")
}

func TestHoweverASheetWasSavedOnlyTheMarkAndTheCommentChange(t *testing.T) {
	for sheet, column := range map[string]string{moodle: "", koreanMoodle: "", canvas: "3주차"} {
		blank := strings.NewReplacer("MARK", "", "COMMENT", "").Replace(sheet)
		want := strings.NewReplacer("MARK", "6.25", "COMMENT", `"<div class=""trisolver"">why</div>"`).Replace(sheet)
		cp949, _ := korean.EUCKR.NewEncoder().String(blank)
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(blank, ",", "\t"))
		for name, saved := range map[string]string{
			"as it came":       "\ufeff" + blank,
			"CP949":            strings.ReplaceAll(cp949, "\n", "\r\n"),
			"Unicode text":     utf16,
			"semicolons":       "sep=;\n" + strings.ReplaceAll(blank, ",", ";"),
			"title and blanks": "Week 3,,\n\n" + blank + ",,,,,\n",
			"short rows":       strings.ReplaceAll(blank, ",\n", "\n"),
			"filled before":    strings.Replace(want, "why", "an old cause", 1),
		} {
			if got := filled(saved, column, "why"); got != want {
				t.Errorf("%s gives\n%s", name, got)
			}
		}
	}
}

func TestWhatATutorWroteStaysAndAStudentsTextStaysText(t *testing.T) {
	for _, test := range []struct{ sheet, column, want string }{
		{moodle, "", `"COMMENT<div class=""trisolver"">&lt;b&gt;;&#61;1<br>2</div>"`},
		{strings.Replace(canvas, "MARK", "EX", 1), "12", ",EX,"},
		{strings.ReplaceAll(moodle, "12.50", `"12,50"`), "", ",6.25,"},
		{strings.Replace(canvas, "12.5", `"1,000.00"`, 1), "12", ",500.00,"},
		{strings.Replace(canvas, "12.5", `"1.000,50"`, 1), "12", ",500.25,"},
		{strings.Replace(koreanMoodle, "마지막 수정됨(성적)", "최종 수정 (성적)", 1), "", ",6.25,"},
	} {
		if got := filled(test.sheet, test.column, "<b>;=1\n2"); !strings.Contains(got, test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestASheetThatCannotBeFilledInIsRefusedWithTheCause(t *testing.T) {
	for _, test := range []struct{ sheet, column, want string }{
		{"PK\x03\x04", "", "save it as CSV"},
		{"", "", "neither the Identifier"},
		{strings.Replace(moodle, "Maximum Grade", "Scale", 1), "", "marked in points"},
		{strings.Replace(moodle, "12.50", "1.000", 1), "", `"1.000" is not a plain number`},
		{strings.Replace(moodle, "17", "7", 1), "", "in two rows"},
		{strings.Replace(moodle, "Participant 17", "1.7E+01", 1), "", "not a student's id"},
		{moodle + "a,b,c,d,e,f,g\n", "", "more cells"},
		{moodle + "\"open\n", "", "line 4"},
		{moodle, "Quiz", "is for Canvas"},
		{canvas, "", `"Quiz (11)", "3주차 (12)"`},
		{canvas, "Final Score", "give --column"},
		{strings.Replace(canvas, "Points Possible", "", 1), "Quiz", "no row"},
	} {
		if got := filled(test.sheet, test.column, ""); !strings.Contains(got, test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestAMarkInTheSheetDiffersOnlyIfItsValueDoes(t *testing.T) {
	for cell, want := range map[string]string{"": "", "1250": "", `"1,250.00"`: "", "7": "7", "A+": "A+"} {
		sheet, err := worksheet.Read([]byte(strings.Replace(moodle, "MARK", cell, 1)), "")
		if err != nil {
			t.Fatal(err)
		}
		if got := sheet.Student("7").OtherMarkThan("1250.00"); got != want {
			t.Errorf("%s gives %q", cell, got)
		}
	}
}
