# One of the profiles in ../data.yaml.
name: team
