package grade

import (
	"slices"
	"strings"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/grade/worksheet"
	"github.com/trisolver/trisolver/internal/i18n"
)

// This file puts the marks into a course site's worksheet.

// ReadSheet reads the worksheet for a class, and notes who it says was late.
func (c *Class) ReadSheet(path, column string) (*worksheet.Sheet, error) {
	content, err := readBytes(path)
	if err != nil {
		return nil, withName(path, err)
	}
	sheet, err := worksheet.Read(content, column)
	if err != nil {
		return nil, withName(path, err)
	}
	// The ids of another site would match some students by chance.
	if string(c.Layout) != sheet.Site {
		return nil, withName(path, i18n.F("students are matched by id, "+
			"so the class's files must be the download from %s, but their layout is %v",
			sheet.Site, c.Layout.text()))
	}
	matches := 0
	for i, student := range c.Students {
		// A group's folder may have the group's number, which is some student's too.
		if slices.ContainsFunc(sheet.Students, func(row *worksheet.Student) bool { return row.Group == student.Name }) {
			return nil, withName(path, i18n.F("%q is a group, and only students can be matched", student.Name))
		}
		if row := sheet.Student(student.ID); row != nil {
			c.Students[i].Late = student.Late || row.Late
			matches++
		}
	}
	if matches == 0 {
		return nil, withName(path, i18n.F("none of its ids is in the class's files, so it may be for another assignment"))
	}
	return sheet, nil
}

// Marking says how a worksheet is filled in.
type Marking struct {
	// Partial marks by the cases passed, and not by the problems accepted.
	Partial bool
	// Replace replaces the marks that the sheet has already, which the tutor may have given by hand.
	Replace bool
}

// Fill marks each student who was judged in full. It returns lines on those whom it left out, and on what to do next.
func (g *Grading) Fill(sheet *worksheet.Sheet, marking Marking) string {
	var kept, notInSheet, notInClass []string
	for i, student := range g.Students {
		row, who := sheet.Student(student.ID), student.Name+" "+student.ID
		marks, note := g.marksOf(student, g.forStudents(g.results[i]))
		if row == nil {
			notInSheet = append(notInSheet, who)
		}
		if row == nil || row.IsExcused() || sumOf(marks) == nil {
			continue
		}
		ours := row.MarkFor(g.shareOf(marks, marking.Partial))
		if theirs := row.OtherMarkThan(ours); theirs != "" && !marking.Replace {
			kept = append(kept, i18n.F("%s (has %s, would get %s)", who, theirs, ours).In(g.Locale))
			continue
		}
		row.Fill(ours, g.comment(marks, note))
	}
	for _, row := range sheet.Students {
		if !slices.ContainsFunc(g.Students, func(s Student) bool { return s.ID == row.ID }) {
			notInClass = append(notInClass, row.Name+" "+row.ID)
		}
	}
	lines := g.listLine(i18n.F("These students already have another mark in the worksheet. "+
		"It is kept unless you give --replace-marks:"), kept) +
		g.listLine(i18n.F("These students handed in work, but are not in the worksheet:"), notInSheet) +
		g.listLine(i18n.F("These students are in the worksheet, but not in the class's files:"), notInClass)
	if sheet.Site == string(Moodle) {
		lines += i18n.F("Upload the worksheet to Moodle before any feedback pages, or Moodle will skip every mark. " +
			"If you have uploaded either before, " +
			"tick \"Allow updating records that have been modified more recently in Moodle\" on the upload " +
			"form.\n").In(g.Locale)
	}
	return lines
}

func (g *Grading) shareOf(marks []mark, partial bool) float64 {
	if partial {
		return float64(*sumOf(marks)) / float64(max(g.allCases(), 1))
	}
	accepted := 0
	for _, m := range marks {
		if m.isAccepted() {
			accepted++
		}
	}
	return float64(accepted) / float64(len(marks))
}

// comment has a line for each problem.
func (g *Grading) comment(marks []mark, note string) string {
	var lines []string
	for i, m := range marks {
		lines = append(lines, oneLine(g.Problems[i].Name+": "+m.verdict.In(g.Locale)+". "+m.cause))
	}
	return strings.TrimSpace(strings.Join(append(lines, oneLine(note)), "\n"))
}
