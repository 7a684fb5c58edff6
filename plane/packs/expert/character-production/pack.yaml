name: character-production
summary: Take a character from flat art to a reviewed and tested Unity build.
