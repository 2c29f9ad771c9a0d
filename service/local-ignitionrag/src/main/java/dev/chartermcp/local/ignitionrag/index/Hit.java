package dev.chartermcp.local.ignitionrag.index;

import dev.chartermcp.local.ignitionrag.collections.ChunkId;

/** A chunk that matched. Higher scores are better, and compare only within one search. */
public record Hit(ChunkId id, double score) {}
