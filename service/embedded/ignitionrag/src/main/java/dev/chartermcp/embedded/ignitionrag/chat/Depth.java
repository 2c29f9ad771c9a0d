package dev.chartermcp.embedded.ignitionrag.chat;

/** A quick answer takes one round of retrieval and tools; a deep one plans, researches each part and synthesises. */
public enum Depth {
    QUICK,
    DEEP
}
