# Each case is sent to a witness that has cosigned the tree in "after", if any.
#
# A tree is a letter for each entry: "abcd" extends "ab", and "abxy" is another history. In a body,
# {checkpoint TREE} is signed by the log, {proof OLD TREE} leads from a size to it, and {hashes N} are any.
# {forged TREE} is signed by another key, and {altered TREE} has the signature of another tree.
# {signed TEXT} is the log's signature on any text, in which "|" ends a line and ROOT is a hash.

- {name: the first, body: "old 0\n\n{checkpoint abc}", status: 200, holds: abc}
- {name: the empty tree, body: "old 0\n\n{checkpoint }", status: 200, holds: ""}
- {name: from the empty tree, after: "", body: "old 0\n\n{checkpoint a}", status: 200, holds: a}
- {name: growth, after: abc, body: "old 3\n{proof 3 abcdefg}\n{checkpoint abcdefg}", status: 200, holds: abcdefg}
- {name: growth from a full tree, after: abcd, body: "old 4\n{proof 4 abcde}\n{checkpoint abcde}", status: 200, holds: abcde}
- {name: the same again, after: abc, body: "old 3\n\n{checkpoint abc}", status: 200, holds: abc}
- {name: a stranger's signature too, body: "old 0\n\n{checkpoint abc}— stranger AAAAAAAAAAAA\n", status: 200, holds: abc}

- {name: an unknown origin, body: "old 0\n\n{signed another/log|3|ROOT|}", status: 404}
- {name: another key, body: "old 0\n\n{forged abc}", status: 403}
- {name: a signature on other text, body: "old 0\n\n{altered abc}", status: 403}
- {name: a forged fork, after: abc, body: "old 3\n\n{forged abx}", status: 403}

- {name: an old size above the new, after: abc, body: "old 3\n\n{checkpoint ab}", status: 400, says: is above}
- {name: nothing, body: "", status: 400}
- {name: no checkpoint, body: "old 0\n\n", status: 400}
- {name: no empty line, body: "old 0\n{checkpoint abc}", status: 400}
- {name: no old line, body: "\n\n{checkpoint abc}", status: 400}
- {name: a leading zero, after: abc, body: "old 03\n\n{checkpoint abc}", status: 400}
- {name: a negative size, body: "old -1\n\n{checkpoint abc}", status: 400}
- {name: carriage returns, body: "old 0\r\n\n{checkpoint abc}", status: 400}
- {name: a short hash, after: abc, body: "old 3\nAAAA\n\n{checkpoint abcd}", status: 400, says: line 2}
- {name: 64 hashes, after: abc, body: "old 3\n{hashes 64}\n{checkpoint abcd}", status: 400, says: at most 63}
- {name: a signed note that is no checkpoint, body: "old 0\n\n{signed test/log|three|ROOT|}", status: 400}
- {name: a size that no proof could reach, after: abc, body: "old 3\n{hashes 3}\n{signed test/log|9223372036854775807|ROOT|}", status: 400}
- {name: too long, body: "old 0\n{hashes 2000}\n{checkpoint abc}", status: 413}

- {name: behind the witness, after: abc, body: "old 0\n\n{checkpoint abcd}", status: 409, says: "3\n"}
- {name: ahead of the witness, body: "old 3\n{proof 3 abcd}\n{checkpoint abcd}", status: 409, says: "0\n"}
- {name: a roll-back, after: abc, body: "old 2\n\n{checkpoint ab}", status: 409, says: "3\n"}

- {name: a fork of the same size, after: abc, body: "old 3\n\n{checkpoint abx}", status: 422, keeps: fork}
- {name: a longer fork, after: abc, body: "old 3\n{proof 3 abxde}\n{checkpoint abxde}", status: 422, keeps: unproved}
- {name: a true checkpoint with a false proof, after: abc, body: "old 3\n{hashes 63}\n{checkpoint abcd}", status: 422, keeps: unproved}
- {name: no proof, after: abc, body: "old 3\n\n{checkpoint abcd}", status: 422, keeps: unproved}
- {name: a proof from nothing, body: "old 0\n{hashes 1}\n{checkpoint abc}", status: 422, says: must be empty}
- {name: a proof of no change, after: abc, body: "old 3\n{hashes 1}\n{checkpoint abc}", status: 422, says: must be empty}
- {name: an empty tree with a root, body: "old 0\n\n{signed test/log|0|ROOT|}", status: 422, says: empty tree}
