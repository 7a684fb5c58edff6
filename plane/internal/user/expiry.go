package user

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

var (
	span    = regexp.MustCompile(`^(\d{1,5}) ?(?:(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?)$`)
	units   = map[string]time.Duration{"h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}
	ordinal = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	// A date is matched with spaces between its parts, and apart from any time of day.
	separators = regexp.MustCompile(`[\s\p{Z}/.,-]+`)
	timeOfDay  = regexp.MustCompile(`[T\s](\d{1,2}:\d\d.*)$`)

	dateLayouts = []string{
		"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006",
		"Mon 2 Jan 2006", "Monday 2 January 2006", "Mon Jan 2 2006", "Monday January 2 2006",
	}
	clockLayouts = []string{"15:04:05Z07:00", "15:04:05Z0700", "15:04Z07:00", "15:04:05", "15:04", "3:04:05PM", "3:04PM"}
)

// parseExpiry reads a time from now, or a date that can be read in one way only. It is in UTC
// unless it says otherwise, and a date alone means the start of that day.
func parseExpiry(text string, now time.Time) (api.Time, error) {
	text = strings.TrimSpace(text)
	var readings []time.Time
	if m := span.FindStringSubmatch(strings.ToLower(text)); m != nil {
		n, _ := strconv.Atoi(m[1]) // it is digits
		readings = []time.Time{now.Add(time.Duration(n) * units[m[2]+m[3]+m[4]]).Truncate(time.Second)}
	} else {
		readings = dates(text)
	}
	switch {
	case len(readings) == 0:
		return 0, fmt.Errorf("%.60q is not a date with a four-digit year, as in 2030-06-30 or 30 June 2030, or a time such as 12h, 90d or 6w", text)
	case !readings[0].Equal(readings[len(readings)-1]):
		return 0, fmt.Errorf("%q is ambiguous: it could be %s or %s; write it as YYYY-MM-DD", text, readings[0].Format("2 January 2006"), readings[1].Format("2 January 2006"))
	case !readings[0].After(now):
		return 0, fmt.Errorf("%s has passed", readings[0].UTC().Format("2 January 2006, 15:04 UTC"))
	}
	return api.At(readings[0]), nil
}

// dates returns each instant that text could mean.
func dates(text string) (readings []time.Time) {
	clock := "00:00"
	if m := timeOfDay.FindStringSubmatch(text); m != nil {
		text = strings.TrimSuffix(text, m[0])
		clock = strings.Replace(strings.ToUpper(strings.Join(strings.Fields(m[1]), "")), "UTC", "Z", 1)
	}
	date := strings.TrimSpace(separators.ReplaceAllString(ordinal.ReplaceAllString(text, "$1"), " "))
	for _, dateLayout := range dateLayouts {
		for _, clockLayout := range clockLayouts {
			if t, err := time.Parse(dateLayout+" "+clockLayout, date+" "+clock); err == nil {
				readings = append(readings, t)
				break
			}
		}
	}
	return readings
}
