package dev.chartermcp.embedded.ignitionrag.index;

import dev.chartermcp.embedded.ignitionrag.collections.ChunkId;

/** A chunk that matched. Higher scores are better, and compare only within one search. */
public record Hit(ChunkId id, double score) {}
