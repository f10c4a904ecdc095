// Package worksheet reads the grading sheet of Moodle or Canvas, and writes a copy with marks that the site imports.
package worksheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/lazy"
	"github.com/trisolver/trisolver/internal/text"
	"github.com/trisolver/trisolver/internal/text/cp949"
)

// Sheet is a site's worksheet.
type Sheet struct {
	// Site is "Moodle" or "Canvas".
	Site     string
	Students []*Student

	// rows has the titles first. All are as long as that.
	rows [][]string
}

// Student is one row of a sheet.
type Student struct {
	ID, Name string
	// Group is set if the work was handed in by groups.
	Group string
	Late  bool

	maximum float64
	// These point into the row. comment is nil if the sheet has no such column.
	mark, comment *string
}

// Read reads a sheet as the site made it, or as Excel saved it again.
// column names one of Canvas's assignments, and may be empty.
func Read(content []byte, column string) (*Sheet, error) {
	if bytes.HasPrefix(content, []byte("PK")) {
		return nil, i18n.F("it is an Excel workbook or a zip: save it as CSV")
	}
	decoded := text.WithLineFeeds(cp949.Decode(content))
	// Excel's separator depends on the country, and its "Unicode Text" has tabs.
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(decoded))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		s := new(Sheet)
		// The sites take the first row for the titles, so anything above those is left out.
		for range 20 {
			titles, _ := reader.Read() // A row that this separator cannot read is not the titles.
			if s.Site = siteOf(titles); s.Site != "" {
				s.rows = [][]string{titles}
				return s, s.readRows(reader, column)
			}
		}
	}
	return nil, i18n.F("it has neither the Identifier column of Moodle's grading worksheet, " +
		"nor the Student and ID columns of Canvas's gradebook")
}

func siteOf(titles []string) string {
	switch {
	case find(titles, idTitle...) >= 0:
		return "Moodle"
	case find(titles, "ID") >= 0 && find(titles, "Student", "LastName") >= 0:
		return "Canvas"
	}
	return ""
}

// find returns the first column that has one of some titles, or -1.
func find(titles []string, names ...string) int {
	return slices.IndexFunc(titles, func(title string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(title), name) })
	})
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

func (s *Sheet) readRows(reader *csv.Reader, column string) error {
	rows, err := reader.ReadAll()
	if err != nil {
		return err
	}
	width := len(s.rows[0])
	for _, row := range slices.DeleteFunc(rows, isBlank) {
		if len(row) > width && !isBlank(row[width:]) {
			return i18n.F("the row that starts with %q has more cells than there are titles", row[0])
		}
		s.rows = append(s.rows, append(row, make([]string, width)...)[:width])
	}
	switch {
	case s.Site == "Canvas":
		return s.readCanvas(column)
	case column != "":
		return i18n.F("--column is for Canvas, and this is Moodle's worksheet")
	}
	return s.readMoodle()
}

var (
	participant = lazy.Regexp(`^[\pL\pZ]*(\d+)\s*$`)
	late        = lazy.Regexp(`\blate\b|늦`)
	assignment  = lazy.Regexp(`^\s*(.+) \((\d+)\)\s*$`)
	// plainNumber leaves out 1,000 and 1.000, which mean a thousand in one country and one in another.
	plainNumber = lazy.Regexp(`^(\d+)(?:[.,](\d\d?|\d{4,}))?$`)
	// groupedNumber matches 1,000.00 and its forms in other countries, in which the decimals leave no doubt.
	groupedNumber = lazy.Regexp(`^(\d{1,3}(?:[,.'\pZ]\d{3})+)[.,](\d\d?)$`)
	// ownComment is what Fill wrote before.
	ownComment = lazy.Regexp(`(?s)` + commentStart + `.*?</div>`)
)

const commentStart = `<div class="trisolver">`

// These are the titles of Moodle's columns, in English and Korean.
var (
	idTitle      = []string{"Identifier", "식별자"}
	markTitle    = []string{"Grade", "성적"}
	maximumTitle = []string{"Maximum Grade", "최대 성적"}
	commentTitle = []string{"Feedback comments", "피드백 코멘트"}
	statusTitle  = []string{"Status", "상태"}
	groupTitle   = []string{"Group", "그룹"}
)

func (s *Sheet) readMoodle() error {
	column := func(title []string) int { return find(s.rows[0], title...) }
	for _, title := range [][]string{markTitle, maximumTitle} {
		if column(title) < 0 {
			return i18n.F("it has no column %q or %q: download it again, for an assignment that is marked in points",
				title[0], title[1])
		}
	}
	id, mark, maximum := column(idTitle), column(markTitle), column(maximumTitle)
	comment, status, group := column(commentTitle), column(statusTitle), column(groupTitle)
	for _, row := range s.rows[1:] {
		student := &Student{mark: &row[mark], Late: status >= 0 && late().MatchString(row[status])}
		// The name comes after the identifier, unless the marking is anonymous.
		if next := id + 1; next < len(row) && next != status && next != mark {
			student.Name = row[next]
		}
		if group >= 0 {
			student.Group = row[group]
		}
		if comment >= 0 {
			student.comment = &row[comment]
		}
		if err := s.add(student, row[id], row[maximum]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) readCanvas(column string) error {
	mark, err := s.assignmentColumn(column)
	if err != nil {
		return err
	}
	id, name := find(s.rows[0], "ID"), find(s.rows[0], "Student", "LastName")
	points := slices.IndexFunc(s.rows, func(row []string) bool { return strings.Contains(row[name], "Points Possible") })
	if points < 0 {
		return i18n.F("it has no row %q", "Points Possible")
	}
	for i, row := range s.rows {
		// Other rows with no student say such things as "Manual Posting".
		if i > 0 && i != points && !isBlank([]string{row[name], row[id]}) {
			if err := s.add(&Student{Name: row[name], mark: &row[mark]}, row[id], s.rows[points][mark]); err != nil {
				return err
			}
		}
	}
	return nil
}

// assignmentColumn finds an assignment by its title, with or without its number. With no title it finds the only one.
func (s *Sheet) assignmentColumn(wanted string) (int, error) {
	var all []string
	var found []int
	for i, title := range s.rows[0] {
		if parts := assignment().FindStringSubmatch(title); parts != nil {
			all = append(all, strconv.Quote(title))
			if wanted == "" || find(parts, wanted) >= 0 {
				found = append(found, i)
			}
		}
	}
	if len(found) != 1 {
		return 0, i18n.F("give --column with one of its assignments: %s", strings.Join(all, ", "))
	}
	return found[0], nil
}

func (s *Sheet) add(student *Student, id, maximum string) error {
	parts := participant().FindStringSubmatch(id)
	if parts == nil {
		return i18n.F("%q, in the row of %q, is not a student's id", id, student.Name)
	}
	if student.ID = parts[1]; s.Student(student.ID) != nil {
		return i18n.F("%q is in two rows", id)
	}
	var ok bool
	if student.maximum, ok = numberIn(maximum); !ok {
		return i18n.F("the maximum %q is not a plain number, such as 1000 or 12.5", strings.TrimSpace(maximum))
	}
	s.Students = append(s.Students, student)
	return nil
}

// numberIn reads a cell as the sites write a number, in any country.
func numberIn(cell string) (value float64, ok bool) {
	cell = strings.TrimSpace(cell)
	parts := plainNumber().FindStringSubmatch(cell)
	if parts == nil {
		parts = groupedNumber().FindStringSubmatch(cell)
	}
	if parts == nil {
		return 0, false
	}
	groups := strings.FieldsFunc(parts[1], func(char rune) bool { return !unicode.IsDigit(char) })
	value, err := strconv.ParseFloat(strings.Join(groups, "")+"."+parts[2], 64)
	return value, err == nil
}

// Student returns the one with an id, or nil.
func (s *Sheet) Student(id string) *Student {
	if at := slices.IndexFunc(s.Students, func(student *Student) bool { return student.ID == id }); at >= 0 {
		return s.Students[at]
	}
	return nil
}

// asHTML also hides the signs with which a spreadsheet would begin a formula after a semicolon.
var asHTML = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>",
	"=", "&#61;", "+", "&#43;", "-", "&#45;", "@", "&#64;",
)

// IsExcused reports whether the student is to have no mark at all.
func (s *Student) IsExcused() bool { return strings.EqualFold(strings.TrimSpace(*s.mark), "EX") }

// MarkFor returns a share of the student's maximum, as it is written in the sheet.
func (s *Student) MarkFor(share float64) string { return twoDecimals(share * s.maximum) }

func twoDecimals(mark float64) string { return strconv.FormatFloat(mark, 'f', 2, 64) }

// OtherMarkThan returns the mark that the sheet has already, or nothing if it has none or the one given.
func (s *Student) OtherMarkThan(mark string) string {
	if value, ok := numberIn(*s.mark); ok && twoDecimals(value) == mark {
		return ""
	}
	return strings.TrimSpace(*s.mark)
}

// Fill gives a student a mark. Moodle shows a comment as HTML, and replaces
// the old one with it, so what a tutor wrote there is kept.
func (s *Student) Fill(mark, comment string) {
	*s.mark = mark
	if s.comment != nil {
		*s.comment = ownComment().ReplaceAllString(*s.comment, "") + commentStart + asHTML.Replace(comment) + "</div>"
	}
}

// CSV returns the sheet in UTF-8 with commas, which is what both sites read.
func (s *Sheet) CSV() []byte {
	file := new(bytes.Buffer)
	// Excel needs the byte order mark, but Canvas misreads this one title after it.
	if s.rows[0][0] != "LastName" {
		file.WriteString("\ufeff")
	}
	_ = csv.NewWriter(file).WriteAll(s.rows) // Writing to a buffer cannot fail.
	return file.Bytes()
}
