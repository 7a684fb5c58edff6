package user

import (
	"strings"
	"testing"
	"time"
)

func TestMoments(t *testing.T) {
	now := time.Date(2030, 6, 30, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"24h": "2030-06-29T12:00:00.000Z", "1h30m": "2030-06-30T10:30:00.000Z", "7 days ago": "2030-06-23T12:00:00.000Z",
		"now": "2030-06-30T12:00:00.000Z", "99999w": "0113-12-24T12:00:00.000Z",
		"2030-06-01": "2030-06-01T00:00:00.000Z, whole", " 1 June 2030 ": "2030-06-01T00:00:00.000Z, whole",
		"2030-06-01T09:00:00.25+02:00": "2030-06-01T07:00:00.250Z", "2030-06-01T00:00:00-05:00": "2030-06-01T05:00:00.000Z",
		"2030-06-01 09:30": "2030-06-01T09:30:00.000Z", "1970-01-01T00:00:00Z": "1970-01-01T00:00:00.001Z",
		"01/06/2030": "ambiguous", "2030-02-30": "not a date", "-24h": "not a date", "24": "not a date", "": "not a date",
	} {
		at, whole, err := ParseMoment(text, now)
		got := at.String()
		if whole {
			got += ", whole"
		}
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %s, error %v; want %s", text, got, err, want)
		}
	}
}
