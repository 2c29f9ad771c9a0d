package dev.chartermcp.embedded.ignitionrag.assist;

/** A judge's opinion, scored from 0 (worst) to 1. */
public record Verdict(double score, String reason) {}
