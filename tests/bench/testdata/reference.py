"""Reads documents and queries as JSON, and prints the positions of the documents that bm25s ranks first for each query."""

import json
import sys

import bm25s
import Stemmer


def tokenize(texts):
    return bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)


asked = json.load(sys.stdin)
index = bm25s.BM25()
index.index(tokenize(asked["documents"]), show_progress=False)
positions, _ = index.retrieve(tokenize(asked["queries"]), k=asked["k"], show_progress=False)
json.dump(positions.tolist(), sys.stdout)
