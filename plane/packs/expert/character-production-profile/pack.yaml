name: character-production-profile
summary: Take a character from its concept to a rigged prefab, in a studio's own stages.
