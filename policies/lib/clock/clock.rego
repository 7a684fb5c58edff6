# METADATA
# description: Times, in nanoseconds. One that does not parse is an error, and so denies.
package lib.clock

now := time.parse_rfc3339_ns(input.now)

# The time has not come yet.
before(moment) if now < time.parse_rfc3339_ns(moment)

reached(moment) if now >= time.parse_rfc3339_ns(moment)

# The moment was less than so many seconds ago.
within(moment, seconds) if now < time.parse_rfc3339_ns(moment) + (seconds * 1000000000)

# The moment is exactly so many seconds from now.
ahead(moment, seconds) if time.parse_rfc3339_ns(moment) == now + (seconds * 1000000000)

# The moment is at least so many seconds after the other.
after(moment, other, seconds) if time.parse_rfc3339_ns(moment) >= time.parse_rfc3339_ns(other) + (seconds * 1000000000)
