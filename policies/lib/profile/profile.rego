# METADATA
# description: The thresholds of the profile in force.
package lib.profile

rules := data.profiles[data.profile.name]
